import { figuresOf } from '../calibration/figures.ts';
import { startChromium } from '../calibration/in-chromium.ts';
import { runInLab } from '../calibration/in-lab.ts';
import type { Outcome, Trial } from '../calibration/traffic.ts';
import { CALIBRATION } from '../calibration/trials.ts';
import { figure, table } from '../markdown.ts';
import { definePart } from '../part.ts';

const LAB_SEEDS = 20;
/** A busy page sends late, which spoils a trial. */
const TRIALS_AT_ONCE = 5;

type Figures = ReturnType<typeof figuresOf>;

/** A transfer or a thin uplink burdens only the first end's messages. */
const summarise = (trial: Trial, outcomes: Outcome[]) =>
  figuresOf(outcomes, trial.transfers || trial.link.uplinkKbit ? [0] : [0, 1]);

/** Chromium's first, and in bold. What neither has is left blank. */
const both = (read: (figures: Figures) => number) => (row: { chromium: Figures; lab: Figures }) => {
  const [chromium, lab] = [read(row.chromium), read(row.lab)];
  return chromium || lab ? `**${figure(chromium)}** / ${figure(lab)}` : '';
};

export default definePart({
  title: 'The model beside Chromium',
  needs: ['chromium', 'namespaces'],
  async measure({ host, pick, quick, runs }) {
    const seconds = quick ? 15 : 90;
    const trials = pick(Object.fromEntries(CALIBRATION.map((trial) => [trial.name, trial]))).map(
      ([, trial]) => trial,
    );
    const { run, version } = await startChromium(await host());
    const measured: Outcome[] = [];
    for (let at = 0; at < trials.length; at += TRIALS_AT_ONCE) {
      const batch = trials.slice(at, at + TRIALS_AT_ONCE);
      measured.push(...(await Promise.all(batch.map((trial) => run(trial, 1000 * seconds)))));
    }
    const rows = trials.map((trial, at) => {
      const modelled = Array.from({ length: runs(LAB_SEEDS) }, (_, seed) =>
        runInLab(trial, 1000 * seconds, seed),
      );
      return [
        trial.name,
        { chromium: summarise(trial, [measured[at]]), lab: summarise(trial, modelled) },
      ] as const;
    });
    return { version, seconds, links: Object.fromEntries(rows) };
  },
  describe: ({ version, seconds, links }) => [
    `The same traffic goes through Chromium's data channels, whose datagrams are delayed, dropped and queued below SCTP, and
    through the lab's model. Each end sends 60 lossy messages of 60 bytes a second, unless 2 kB are waiting. The round trip is
    150 ms where no other is given. It is stale while the newest message to have arrived is over a second old. Each cell has
    **${version}** from one run of ${seconds} s, and then the model, from ${LAB_SEEDS} seeds. Blank is none in either.`,
    table('link', links, {
      'arrive, %': both((it) => 100 * it.arrivedShare),
      'age at p95, ms': both((it) => it.p95AgeMs),
      'stale, %': both((it) => 100 * it.staleShare),
      'longest silence, s': both((it) => it.longestSilenceMs / 1000),
      'fresh after a cut, ms': both((it) => it.recoveryMs),
      'transfer, kB/s': both((it) => it.transferBytesPerSecond / 1000),
      'wire, kB/s': both((it) => it.wireBytesPerSecond / 1000),
    }),
  ],
});

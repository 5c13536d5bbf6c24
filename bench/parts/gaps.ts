import { startShapedMatch } from '../../tests/support/shaped-match.ts';
import { percent, table } from '../markdown.ts';
import { definePart, measureRows } from '../part.ts';
import { sumOf } from '../timing.ts';

const AFTER_GAP_MS = 7000;
const FAULTS = {
  ...Object.fromEntries(
    [1, 2, 3, 4].map((gap) => [
      `a gap of ${gap} s`,
      { durationMs: 1000 * gap + AFTER_GAP_MS, fault: { gapMs: 1000 * gap } },
    ]),
  ),
  '20% loss for a minute': { durationMs: 60_000, fault: { lossPercent: 20 } },
};

export default definePart({
  title: 'Gaps in Chromium',
  needs: ['chromium', 'namespaces'],
  async measure({ host, pick, runs }) {
    const { play, version } = await startShapedMatch(await host(), { roundTripMs: 300, jitterMs: 20 });
    await play(3000);
    const faults = await measureRows(pick(FAULTS), async ({ durationMs, fault }) => {
      const seen = [];
      while (seen.length < runs(3)) seen.push(await play(durationMs, fault));
      return seen;
    });
    return { version, faults };
  },
  describe: ({ version, faults }) => [
    `A match of two in ${version}, at a 300 ms round trip, whose datagrams are dropped below SCTP.`,
    table('fault', faults, {
      times: (seen) => seen.length,
      'a bot has a seat': (seen) => percent(sumOf(seen.map((each) => each.botShare)) / seen.length),
      snapshots: (seen) => sumOf(seen.map((each) => each.rewrites)),
      'changes of host': (seen) => sumOf(seen.map((each) => each.hostChanges)),
      'most ticks unconfirmed': (seen) => Math.max(...seen.map((each) => each.mostUnconfirmedTicks)),
      'longest pause of a page, ms': (seen) => Math.max(...seen.map((each) => each.longestPauseMs)),
    }),
  ],
});

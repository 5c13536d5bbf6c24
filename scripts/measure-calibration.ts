// Sends the same traffic through the lab's model of SCTP and through Chromium's data channels, whose datagrams
// are delayed and dropped below SCTP, and prints the two side by side. It needs Linux, as root.

import { Command } from 'commander';
import { figuresOf } from '../bench/calibration/figures.ts';
import { startChromium } from '../bench/calibration/in-chromium.ts';
import { runInLab } from '../bench/calibration/in-lab.ts';
import type { Outcome, Trial } from '../bench/calibration/traffic.ts';
import { CALIBRATION, REMEDIES } from '../bench/calibration/trials.ts';
import { integerFlag } from '../src/cli/flags.ts';
import { lacks } from '../tests/support/index.ts';
import { printHeading, printRow } from './table.ts';

const LAB_SEEDS = 20;
const COLUMNS = [
  'link',
  'in',
  'arrive',
  'age, median and p95 (ms)',
  'over 1 s behind',
  'silences a minute over 1, 3, 5 s',
  'longest (s)',
  'fresh after a cut (ms)',
  'transfer (kB/s)',
  'wire (kB/s, packets/s)',
];

const options = new Command('measure-calibration')
  .option('--seconds <n>', 'of each trial', integerFlag(15, 3600), 90)
  .option('--at-once <n>', 'trials that Chromium runs together', integerFlag(1, 32), 6)
  .option('--only <pattern>', 'the trials whose name matches', (text) => new RegExp(text), /./)
  .option('--remedies', 'try other ways to send, on two bad links')
  .option('--lab', 'leave Chromium out')
  .parse()
  .opts<{ seconds: number; atOnce: number; only: RegExp; remedies?: boolean; lab?: boolean }>();

function printFigures(trial: Trial, source: string, outcomes: Outcome[]): void {
  // A transfer or a thin uplink burdens only the first end's messages.
  const it = figuresOf(outcomes, trial.transfers || trial.link.uplinkKbit ? [0] : [0, 1]);
  printRow([
    trial.name,
    source,
    `${Math.round(100 * it.arrivedShare)}%`,
    `${Math.round(it.medianAgeMs)}, ${Math.round(it.p95AgeMs)}`,
    `${(100 * it.staleShare).toFixed(1)}%`,
    it.silencesPerMinute.map((rate) => rate.toFixed(1)).join(', '),
    (it.longestSilenceMs / 1000).toFixed(1),
    trial.cutMs ? it.recoveryMs.toFixed(0) : '',
    trial.transfers ? (it.transferBytesPerSecond / 1000).toFixed(0) : '',
    `${(it.wireBytesPerSecond / 1000).toFixed(1)}, ${Math.round(it.wirePacketsPerSecond)}`,
  ]);
}

if (!options.lab && lacks('chromium', 'namespaces')) process.exit(2);
const durationMs = 1000 * options.seconds;
const trials = (options.remedies ? REMEDIES : CALIBRATION).filter(({ name }) => options.only.test(name));
const chromium = options.lab ? null : await startChromium();
const measured: Outcome[] = [];
try {
  for (let at = 0; chromium && at < trials.length; at += options.atOnce) {
    const batch = trials.slice(at, at + options.atOnce);
    measured.push(...(await Promise.all(batch.map((trial) => chromium.run(trial, durationMs)))));
  }
} finally {
  await chromium?.close();
}

if (chromium) console.log(`${chromium.version}, ${options.seconds} s of each.\n`);
printHeading(COLUMNS);
for (const [index, trial] of trials.entries()) {
  if (chromium) printFigures(trial, 'Chromium', [measured[index]]);
  if (!trial.channel)
    printFigures(
      trial,
      'lab',
      Array.from({ length: LAB_SEEDS }, (_, seed) => runInLab(trial, durationMs, seed)),
    );
}

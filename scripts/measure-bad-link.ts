// A match of two in Chromium, whose datagrams are delayed and dropped below SCTP. It needs Linux, as root.

import { Command } from 'commander';
import { integerFlag } from '../src/cli/flags.ts';
import { Host, lacks } from '../tests/support/index.ts';
import { startShapedMatch } from '../tests/support/shaped-match.ts';
import { printHeading, printRow } from './table.ts';

const AFTER_GAP_MS = 7000;

const { rtt, loss, seconds, gaps, repeats } = new Command('measure-bad-link')
  .option('--rtt <ms>', 'round trip, with 20 ms of jitter', integerFlag(0, 1000), 300)
  .option('--loss <percent>', 'in each direction, after the gaps', integerFlag(0, 100), 20)
  .option('--seconds <n>', 'of that loss', integerFlag(0, 3600), 180)
  .option(
    '--gaps <seconds,...>',
    'their lengths',
    (list) => list.split(',').map(integerFlag(1, 60)),
    [1, 2, 3, 4],
  )
  .option('--repeats <n>', 'of each gap', integerFlag(0, 100), 3)
  .parse()
  .opts<{ rtt: number; loss: number; seconds: number; gaps: number[]; repeats: number }>();

if (lacks('chromium', 'namespaces')) process.exit(2);
const host = await Host.open();
try {
  const { play, version } = await startShapedMatch(host, { roundTripMs: rtt, jitterMs: 20 });
  const measure = async (name: string, ...how: Parameters<typeof play>) => {
    const { botShare, rewrites, hostChanges, mostUnconfirmedTicks, wireBytesPerSecond, longestPauseMs } =
      await play(...how);
    const [bot, wire] = [100 * botShare, wireBytesPerSecond / 1000].map((value) => value.toFixed(1));
    printRow([
      name,
      `${bot}%`,
      rewrites,
      hostChanges,
      mostUnconfirmedTicks,
      wire,
      Math.round(longestPauseMs),
    ]);
  };
  console.log(`${version}, a round trip of ${rtt} ms.\n`);
  printHeading([
    'fault',
    'a bot has a seat',
    'snapshots',
    'changes of host',
    'most ticks unconfirmed',
    'kB/s on the wire',
    'longest pause of a page (ms)',
  ]);
  await play(3000);
  for (const gap of gaps) {
    for (let count = 0; count < repeats; count++)
      await measure(`a gap of ${gap} s`, 1000 * gap + AFTER_GAP_MS, { gapMs: 1000 * gap });
  }
  if (seconds > 0) await measure(`${loss}% loss for ${seconds} s`, 1000 * seconds, { lossPercent: loss });
} finally {
  await host.close();
}

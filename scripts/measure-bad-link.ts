// A match of two in Chromium, whose datagrams are delayed and dropped below SCTP. It needs Linux, as root.

import { Command } from 'commander';
import { integerFlag } from '../src/cli/flags.ts';
import { Host, lacks } from '../tests/support/index.ts';
import { startShapedMatch } from '../tests/support/shaped-match.ts';
import { printHeading, printRow } from './table.ts';

const LOSSY_LINK = { roundTripMs: 300, jitterMs: 20, lossPercent: 20 };
const GOOD_LINK = { roundTripMs: 150 };
const AFTER_GAP_MS = 7000;

const { seconds, gaps, repeats } = new Command('measure-bad-link')
  .option('--seconds <n>', 'at 300 ms and 20% loss', integerFlag(0, 3600), 180)
  .option('--gaps <seconds...>', 'the lengths of gap to try', ['1', '2', '3', '4'])
  .option('--repeats <n>', 'of each gap', integerFlag(0, 100), 3)
  .parse()
  .opts<{ seconds: number; gaps: string[]; repeats: number }>();
const gapSeconds = gaps.map(integerFlag(1, 60));

if (lacks('chromium', 'namespaces')) process.exit(2);
const host = await Host.open();
try {
  const { play, version } = await startShapedMatch(host);
  const measure = async (name: string, ...how: Parameters<typeof play>) => {
    const { botShare, rewrites, hostChanges, mostUnconfirmedTicks, wireBytesPerSecond } = await play(...how);
    const [bot, wire] = [100 * botShare, wireBytesPerSecond / 1000].map((value) => value.toFixed(1));
    printRow([name, `${bot}%`, rewrites, hostChanges, mostUnconfirmedTicks, wire]);
  };
  console.log(`${version}\n`);
  printHeading([
    'link',
    'a bot has a seat',
    'snapshots',
    'changes of host',
    'most ticks unconfirmed',
    'kB/s on the wire',
  ]);
  await play(GOOD_LINK, 3000);
  for (const gap of gapSeconds) {
    for (let count = 0; count < repeats; count++)
      await measure(`150 ms, a gap of ${gap} s`, GOOD_LINK, 1000 * gap + AFTER_GAP_MS, 1000 * gap);
  }
  if (seconds > 0) await measure(`300 ms and 20% loss, for ${seconds} s`, LOSSY_LINK, 1000 * seconds);
} finally {
  await host.close();
}

// How a match fares when one player's link is bad, from the lab. The figures are the same on every machine.
// COLDSNAP_TRACES names a folder of Mahimahi traces: NAME.up and NAME.down, gzipped or not.

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { type StressOptions, stress } from '../src/api/net.ts';
import { integerFlag } from '../src/cli/flags.ts';
import { loadTrace } from '../src/cli/load-trace.ts';
import { tinyGame } from '../src/lab/tiny-game.ts';
import { isWeak } from '../src/lab/weak-link.ts';
import type { AnySimulation } from '../src/net/game.ts';
import { printHeading, printRow } from './table.ts';

type Setting = Partial<StressOptions<AnySimulation>>;

const CLEAN_LINK = { roundTripMs: 60, jitterMs: 0, lossPercent: 0 };
const COLUMNS = [
  'link',
  'players',
  'dark',
  'ignored',
  'bot',
  'rejoins',
  'rollback',
  'others ignored',
  "others' rollback",
  'stalled ticks',
  'kB/s on the wire',
];

const { host, runs, only } = new Command('measure-links')
  .option('--host', "the weak link is the host's")
  .option('--runs <n>', 'seeds for each row', integerFlag(1, 1000), 1)
  .option('--only <text>', 'the links whose name has this in it', '')
  .parse()
  .opts<{ host?: boolean; runs: number; only: string }>();

function recordedLinks(folder: string | undefined): [string, Setting][] {
  if (!folder) {
    console.error('COLDSNAP_TRACES is not set, so recorded links are left out.');
    return [];
  }
  const names = new Set(readdirSync(folder).flatMap((file) => /^(.+)\.up(\.gz)?$/.exec(file)?.[1] ?? []));
  return [...names].map((name) => [name, { trace: loadTrace(join(folder, name)) }]);
}

const percent = (share: number) => `${(100 * share).toFixed(1)}%`;

function measure(name: string, setting: Setting, players: number): void {
  const report = stress({
    game: tinyGame,
    seconds: 120,
    peers: players,
    runs,
    weakPeer: host ? 'host' : 'last',
    ...setting,
    link: { ...CLEAN_LINK, ...setting.link },
  });
  const { peers } = report;
  // Where every link is alike, the row is about whoever fared worst.
  const worst = peers.reduce((a, b) => (b.ignoredShare > a.ignoredShare ? b : a));
  const weak = isWeak(setting) ? peers[host ? 0 : peers.length - 1] : worst;
  const others = peers.filter((peer) => peer !== weak);
  printRow([
    name,
    players,
    ...[weak.darkShare, weak.ignoredShare, weak.botShare].map(percent),
    weak.rejoins,
    weak.deepestRollback,
    percent(Math.max(...others.map(({ ignoredShare }) => ignoredShare))),
    Math.max(...others.map(({ deepestRollback }) => deepestRollback)),
    report.stalledTicks,
    (report.wireBytesPerSecondPerLink / 1000).toFixed(1),
  ]);
  for (const { seed, atSeconds, reason } of report.failures) {
    console.error(`The row above was cut short: seed ${seed} failed at ${atSeconds} s: ${reason}`);
    process.exitCode = 1;
  }
}

const links: [string, Setting][] = [
  ...recordedLinks(process.env.COLDSNAP_TRACES),
  ['256 kbit/s up, 2 Mbit/s down', { uplinkKbit: 256, downlinkKbit: 2000 }],
  ['300 ms and 20% loss, for everyone', { link: { roundTripMs: 300, jitterMs: 20, lossPercent: 20 } }],
];
printHeading(COLUMNS);
for (const [name, setting] of links.filter(([name]) => name.includes(only))) {
  for (const players of [2, 8]) measure(name, setting, players);
}

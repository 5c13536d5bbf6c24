// How long a map takes to cross between players, and what that does to a match, in the lab with its model of SCTP.

import { setImmediate } from 'node:timers/promises';
import { Command } from 'commander';
import { integerFlag } from '../src/cli/flags.ts';
import { Lab } from '../src/lab/lab.ts';
import type { Page } from '../src/lab/page.ts';
import type { LinkModel } from '../src/lab/path.ts';
import { tinyGame } from '../src/lab/tiny-game.ts';
import type { AnySimulation } from '../src/net/game.ts';
import { printHeading, printRow } from './table.ts';

const MAP = new Uint8Array(4_000_000);
const LIMIT_MS = 600_000;
const STEP_MS = 100;
/** From the start of the download until the owner's tab reloads, and from then until it has the map again. */
const RELOAD = { atMs: 3000, takesMs: 4000 };

interface Scene {
  readonly name: string;
  readonly link: Partial<LinkModel>;
  readonly owners: number;
  readonly guests: number;
  /** Each owner's. */
  readonly uplinkKbit?: number;
  /** The owners are playing. */
  readonly inMatch?: boolean;
  readonly reloads?: boolean;
}

const CLEAN = { roundTripMs: 60, jitterMs: 0, lossPercent: 0 };
const LOSSY = { roundTripMs: 150, jitterMs: 0, lossPercent: 1 };
const SCENES: Scene[] = [
  { name: 'lobby, 60 ms', link: CLEAN, owners: 1, guests: 1 },
  { name: 'lobby, 150 ms and 1% loss', link: LOSSY, owners: 1, guests: 1 },
  { name: 'lobby, 150 ms and 1% loss', link: LOSSY, owners: 3, guests: 1 },
  { name: 'lobby, 150 ms and 1% loss', link: LOSSY, owners: 1, guests: 7 },
  { name: 'lobby, 4 Mbit/s up', link: CLEAN, uplinkKbit: 4000, owners: 1, guests: 7 },
  {
    name: 'lobby, 4 Mbit/s up, and the owner reloads',
    link: CLEAN,
    uplinkKbit: 4000,
    owners: 1,
    guests: 1,
    reloads: true,
  },
  { name: 'match, 4 Mbit/s up', link: CLEAN, uplinkKbit: 4000, owners: 3, guests: 1, inMatch: true },
  { name: 'match, 1 Mbit/s up', link: CLEAN, uplinkKbit: 1000, owners: 3, guests: 1, inMatch: true },
  { name: 'match, 150 ms and 1% loss', link: LOSSY, owners: 3, guests: 1, inMatch: true },
  { name: 'match, the reference link', link: {}, owners: 3, guests: 1, inMatch: true },
];

/** Resolves to the seconds until the last guest has the map, or Infinity, and the owners' pings meanwhile. */
async function transfer(scene: Scene, seed: number) {
  const lab = new Lab({ game: tinyGame, seed, link: scene.link });
  const holders = new Set(Array.from({ length: scene.owners }, (_, machine) => machine));
  const open = (machine: number, loadGame: () => typeof tinyGame | Promise<never>): Page<AnySimulation> => {
    const page = lab.open({ provideBlob: () => (holders.has(machine) ? MAP : undefined), loadGame });
    lab.runUntil(() => (page.room.me ? null : `${page.name} did not get in`), 30_000);
    return page;
  };
  const owners = [...holders].map((machine) => open(machine, () => tinyGame));
  if (scene.inMatch) owners[0].room.start(null);
  const guests = Array.from({ length: scene.guests }, (_, at) =>
    open(scene.owners + at, () => new Promise(() => {})),
  );
  for (const machine of scene.uplinkKbit ? holders : [])
    lab.network.access(machine).up.thin(scene.uplinkKbit ?? 0, LIMIT_MS);
  lab.clock.run(3000);
  if (scene.reloads) {
    lab.clock.after(RELOAD.atMs, () => {
      owners[0].transport.unload();
      holders.delete(0);
      lab.reopen(owners[0]);
    });
    lab.clock.after(RELOAD.atMs + RELOAD.takesMs, () => holders.add(0));
  }
  const startMs = lab.clock.nowMs;
  let seconds = 0;
  const fetches = guests.map(({ room, machine }) => room.fetchBlob('map').then(() => holders.add(machine)));
  Promise.all(fetches).then(
    () => (seconds = (lab.clock.nowMs - startMs) / 1000),
    () => (seconds = Infinity),
  );
  const pings: number[] = [];
  while (seconds === 0 && lab.clock.nowMs < startMs + LIMIT_MS) {
    lab.clock.run(STEP_MS);
    const others = owners[0].room.members.filter(({ isMe }) => !isMe).slice(0, scene.owners - 1);
    if (scene.inMatch) pings.push(...others.map(({ pingMs }) => pingMs ?? Infinity));
    await setImmediate();
  }
  return { seconds: seconds || Infinity, pings };
}

const { runs, only } = new Command('measure-transfers')
  .option('--runs <n>', 'seeds for each row, of which the median is given', integerFlag(1, 1000), 3)
  .option('--only <text>', 'the rows whose name has this in it', '')
  .parse()
  .opts<{ runs: number; only: string }>();

const percentile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];

printHeading(['4 MB', 'have it', 'want it', 'until all have it (s)', "the host's ping to players, p95 (ms)"]);
for (const scene of SCENES.filter(({ name }) => name.includes(only))) {
  const results = [];
  for (let seed = 1; seed <= runs; seed++) results.push(await transfer(scene, seed));
  const seconds = percentile(
    results.map((result) => result.seconds),
    0.5,
  );
  const pingMs =
    percentile(
      results.flatMap((result) => result.pings),
      0.95,
    ) ?? '';
  printRow([
    scene.name,
    scene.owners,
    scene.guests,
    seconds < Infinity ? seconds.toFixed(1) : 'fails',
    pingMs === Infinity ? 'silent' : pingMs,
  ]);
}

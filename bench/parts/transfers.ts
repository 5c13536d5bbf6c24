import { setImmediate } from 'node:timers/promises';
import { Lab } from '../../src/lab/lab.ts';
import type { Page } from '../../src/lab/page.ts';
import type { LinkModel } from '../../src/lab/path.ts';
import { tinyGame } from '../../src/lab/tiny-game.ts';
import type { Simulation } from '../../src/net/game.ts';
import { figure, table } from '../markdown.ts';
import { definePart, measureRows } from '../part.ts';
import { medianOf, percentileOf } from '../timing.ts';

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
  const open = (machine: number, loadGame: () => typeof tinyGame | Promise<never>): Page<Simulation> => {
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

const ROWS = Object.fromEntries(
  SCENES.map((scene) => [`${scene.owners} to ${scene.guests}: ${scene.name}`, scene]),
);

export default definePart({
  title: 'Transfers',
  measure: ({ pick, runs }) =>
    measureRows(pick(ROWS), async (scene) => {
      const results = [];
      for (let seed = 1; seed <= runs(3); seed++) results.push(await transfer(scene, seed));
      const pings = results.flatMap((result) => result.pings);
      return { seconds: medianOf(results.map(({ seconds }) => seconds)), pingMs: percentileOf(pings, 0.95) };
    }),
  describe: (figures) => [
    `A map of 4 MB goes from those who have it to those who want it. Each time is the median of three seeds. The round trip is 60 ms
    where no other is given, and a reload takes 4 s.`,
    table('', figures, {
      'until all have it, s': ({ seconds }) => (seconds < Infinity ? seconds : 'fails'),
      "the host's ping at p95, ms": ({ pingMs }) => (Number.isNaN(pingMs) ? '' : figure(pingMs)),
    }),
  ],
});

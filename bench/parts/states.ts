import { Lab } from '../../src/lab/lab.ts';
import type { LinkModel } from '../../src/lab/path.ts';
import { Random } from '../../src/lab/random.ts';
import { OPEN } from '../../src/net/rollback/seat-spans.ts';
import { RollbackSession } from '../../src/net/rollback/session.ts';
import { copyState, saveState } from '../../src/net/state/saved-state.ts';
import { fleet, noisyEngine } from '../../tests/net/any-game.ts';
import { table } from '../markdown.ts';
import { liveMemory } from '../memory.ts';
import { definePart, measureRows } from '../part.ts';

const MEGABYTE = 1024 * 1024;

function cpuMs(work: () => void, times: number): number {
  for (let warmUp = 0; warmUp < times; warmUp++) work();
  const before = process.cpuUsage();
  for (let done = 0; done < times; done++) work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000 / times;
}

function measureSaving([extra, times]: [() => object, number]) {
  const simulation = fleet({ extra }).create();
  const other = fleet().create();
  // On this tick, each save searches the usual share of the objects.
  simulation.step(new Int32Array(16), 0);
  const save = cpuMs(() => saveState(simulation), times);
  const copy = cpuMs(() => copyState(other, simulation), times);
  return { bytes: simulation.save().length, save, copy };
}

function measureMemory(): number {
  const held = () => liveMemory().arrayBuffers / MEGABYTE;
  const game = { ...noisyEngine(4 * MEGABYTE), tickRate: 60 };
  const before = held();
  const session = new RollbackSession(game, { predicted() {}, confirmed() {} });
  for (let tick = 0; tick < 300; tick++) {
    session.advance();
    session.confirm(OPEN);
  }
  while (session.advance());
  const megabytes = held() - before;
  // This also keeps the session alive until it has been weighed.
  if (session.tick - session.confirmedTick < session.windowTicks) throw new Error('The window is not full.');
  return megabytes;
}

/** The wait is in the lab's time, so its checksum need not read the noise. */
function cheapToCheck(game: ReturnType<typeof noisyEngine>) {
  const checksum = (saved: Uint8Array) => new Int32Array(saved.buffer)[0] ^ new Int32Array(saved.buffer)[1];
  return { ...game, create: () => ({ ...game.create(), checksum }) };
}

function measureJoin([bytes, link]: [number, Partial<LinkModel>]): number {
  const lab = new Lab({ game: cheapToCheck(noisyEngine(bytes)), link });
  lab.startMatch(2);
  const { room } = lab.open();
  const startMs = lab.clock.nowMs;
  lab.runUntil(() => (typeof room.match?.seat === 'number' ? null : 'the latecomer is not playing'), 600_000);
  return (lab.clock.nowMs - startMs) / 1000;
}

function bodies(count: number): [() => object, number] {
  const { next } = new Random(1);
  const all = Array.from({ length: count }, (_, id) => ({
    id,
    x: next(),
    y: next(),
    vx: next(),
    vy: next(),
  }));
  return [() => ({ bodies: all }), 200_000 / count];
}

const STATES: Record<string, [extra: () => object, times: number]> = {
  '100 objects of five numbers': bodies(100),
  '1,000 of them': bodies(1000),
  '10,000 of them': bodies(10_000),
  'one `Int32Array` of a million': [() => ({ cells: new Int32Array(1_000_000) }), 50],
};
const JOINS: Record<string, [bytes: number, link: Partial<LinkModel>]> = {
  '100 kB, the reference link': [100_000, {}],
  '1 MB, the reference link': [1_000_000, {}],
  '4 MB, 150 ms with no jitter or loss': [4 * MEGABYTE, { jitterMs: 0, lossPercent: 0 }],
};

export default definePart({
  title: 'Large states',
  measure: async ({ pick }) => ({
    saving: await measureRows(pick(STATES), measureSaving),
    heldMegabytes: measureMemory(),
    joinSeconds: await measureRows(pick(JOINS), measureJoin),
  }),
  describe: ({ saving, heldMegabytes, joinSeconds }) => [
    table('processor time', saving, {
      'saved, kB': (row) => row.bytes / 1000,
      'save, ms': (row) => row.save,
      'copy, ms': (row) => row.copy,
    }),
    `With a state of 4 MB and its whole window unconfirmed, a peer holds ${Math.round(heldMegabytes)} MB. A latecomer's wait is **from the
    lab's model,** for a state that does not compress:`,
    table('state', joinSeconds, { 'until it plays, s': (seconds) => seconds }),
  ],
});

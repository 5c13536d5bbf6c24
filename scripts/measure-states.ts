// What a large state costs: processor time to save and copy, memory in a long match, and a latecomer's wait.

import { Lab } from '../src/lab/lab.ts';
import type { LinkModel } from '../src/lab/path.ts';
import { Random } from '../src/lab/random.ts';
import { OPEN } from '../src/net/rollback/seat-spans.ts';
import { RollbackSession } from '../src/net/rollback/session.ts';
import { copyState, saveState } from '../src/net/state/saved-state.ts';
import { fleet, noisyEngine } from '../tests/net/any-game.ts';

const MEGABYTE = 1024 * 1024;

function cpuMs(work: () => void, times: number): string {
  for (let warmUp = 0; warmUp < times; warmUp++) work();
  const before = process.cpuUsage();
  for (let done = 0; done < times; done++) work();
  const { user, system } = process.cpuUsage(before);
  return `${((user + system) / 1000 / times).toFixed(3)} ms`;
}

function measureSaving(name: string, extra: () => object, times: number): void {
  const simulation = fleet({ extra }).create();
  const other = fleet().create();
  // On this tick, each save searches the usual share of the objects.
  simulation.step(new Int32Array(16), 0);
  const save = cpuMs(() => saveState(simulation), times);
  const copy = cpuMs(() => copyState(other, simulation), times);
  console.log(`${name}, ${Math.round(simulation.save().length / 1000)} kB: save ${save}, copy ${copy}`);
}

function measureMemory(): void {
  const held = () => {
    // The second collection waits for the first to have freed its buffers.
    gc?.();
    gc?.();
    return process.memoryUsage().arrayBuffers / MEGABYTE;
  };
  const game = { ...noisyEngine(4 * MEGABYTE), tickRate: 60 };
  const before = held();
  const session = new RollbackSession(game, { predicted() {}, confirmed() {} });
  for (let tick = 0; tick < 300; tick++) {
    session.advance();
    session.confirm(OPEN);
  }
  while (session.advance());
  console.log(
    `4 MB, ${session.tick - session.confirmedTick} ticks unconfirmed: ${Math.round(held() - before)} MB held`,
  );
}

/** The wait is in the lab's time, so its checksum need not read the noise. */
function cheapToCheck(game: ReturnType<typeof noisyEngine>) {
  const checksum = (saved: Uint8Array) => new Int32Array(saved.buffer)[0] ^ new Int32Array(saved.buffer)[1];
  return { ...game, create: () => ({ ...game.create(), checksum }) };
}

function measureJoin(bytes: number, name: string, link: Partial<LinkModel>): void {
  const lab = new Lab({ game: cheapToCheck(noisyEngine(bytes)), link });
  lab.startMatch(2);
  const { room } = lab.open();
  const startMs = lab.clock.nowMs;
  lab.runUntil(() => (typeof room.match?.seat === 'number' ? null : 'the latecomer is not playing'), 600_000);
  console.log(
    `${Math.round(bytes / 1000)} kB of noise, ${name}: playing after ${((lab.clock.nowMs - startMs) / 1000).toFixed(1)} s`,
  );
}

const { next } = new Random(1);
for (const count of [100, 1000, 10_000]) {
  const bodies = Array.from({ length: count }, (_, id) => ({
    id,
    x: next(),
    y: next(),
    vx: next(),
    vy: next(),
  }));
  measureSaving(`${count} objects of 5 numbers`, () => ({ bodies }), 200_000 / count);
}
measureSaving('one typed array', () => ({ cells: new Int32Array(1_000_000) }), 50);
measureMemory();
measureJoin(4 * MEGABYTE, '150 ms, no jitter or loss', { jitterMs: 0, lossPercent: 0 });
for (const bytes of [100_000, 1_000_000]) measureJoin(bytes, 'the reference link', {});

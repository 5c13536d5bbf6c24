import { TICK_MS } from '../../src/net/game.ts';
import { microsToRun, spreadOf } from '../timing.ts';
import { coldsnap } from './coldsnap.ts';
import { netplayjs } from './netplayjs.ts';
import { rollbackNetcode } from './rollback-netcode.ts';
import { type Contender, SEATS } from './track.ts';

const CONTENDERS: Record<string, Contender> = {
  Coldsnap: coldsnap('auto'),
  'Coldsnap, no input delay': coldsnap(0),
  'rollback-netcode': rollbackNetcode,
  netplayjs,
};
const RUNS = 10;
const SETTLE_MS = 3000;
const TICKS = 3600;

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

async function measure(start: Contender) {
  const depths: number[] = [];
  const micros: number[] = [];
  const totals = { missedTicks: 0, bytes: 0, packets: 0, wireBytes: 0 };
  // Seed 0 only warms the engine up.
  (await start(0, () => {})).clock.run(TICKS * TICK_MS);
  for (let seed = 1; seed <= RUNS; seed++) {
    let isMeasuring = false;
    const { clock, paths, ticks } = await start(seed, (depth) => isMeasuring && depths.push(depth));
    clock.run(SETTLE_MS);
    isMeasuring = true;
    for (const path of paths) path.resetCounts();
    const before = ticks();
    for (let tick = 0; tick < TICKS; tick++)
      micros.push(microsToRun(() => clock.run(TICK_MS)) / SEATS.length);
    totals.missedTicks += sum(ticks().map((tick, seat) => Math.max(0, TICKS - (tick - before[seat]))));
    totals.bytes += sum(paths.map((path) => path.sentBytes));
    totals.wireBytes += sum(paths.map((path) => path.wireBytes));
    totals.packets += sum(paths.map((path) => path.sentPackets));
  }
  const peerTicks = RUNS * TICKS * SEATS.length;
  const linkSeconds = (peerTicks * TICK_MS) / 1000;
  return {
    missedTicksPercent: (100 * totals.missedTicks) / peerTicks,
    rollbackDepth: spreadOf(depths),
    resimulatedPerTick: sum(depths) / peerTicks,
    bytesPerSecondPerLink: totals.bytes / linkSeconds,
    wireBytesPerSecondPerLink: totals.wireBytes / linkSeconds,
    packetsPerSecondPerLink: totals.packets / linkSeconds,
    tickMicros: spreadOf(micros),
  };
}

export type NetcodeFigures = Awaited<ReturnType<typeof measure>>;

export async function compareNetcode(): Promise<Record<string, NetcodeFigures>> {
  const figures: Record<string, NetcodeFigures> = {};
  for (const [name, start] of Object.entries(CONTENDERS)) figures[name] = await measure(start);
  return figures;
}

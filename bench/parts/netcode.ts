import { TICK_MS } from '../../src/net/game.ts';
import { percent, spread, table } from '../markdown.ts';
import { coldsnap } from '../netcode/coldsnap.ts';
import { netplayjs } from '../netcode/netplayjs.ts';
import { rollbackNetcode } from '../netcode/rollback-netcode.ts';
import { type Contender, SEATS } from '../netcode/track.ts';
import { definePart, measureRows } from '../part.ts';
import { microsToRun, spreadOf, sumOf } from '../timing.ts';

const CONTENDERS: Record<string, Contender> = {
  Coldsnap: coldsnap('auto'),
  'Coldsnap, no input delay': coldsnap(0),
  'rollback-netcode': rollbackNetcode,
  netplayjs,
};
const RUNS = 10;
const SETTLE_MS = 3000;
const TICKS = 3600;

async function measure(start: Contender, runs: number) {
  const depths: number[] = [];
  const micros: number[] = [];
  const totals = { missedTicks: 0, bytes: 0, packets: 0, wireBytes: 0 };
  // Seed 0 only warms the engine up.
  (await start(0, () => {})).clock.run(TICKS * TICK_MS);
  for (let seed = 1; seed <= runs; seed++) {
    let isMeasuring = false;
    const { clock, paths, ticks } = await start(seed, (depth) => isMeasuring && depths.push(depth));
    clock.run(SETTLE_MS);
    isMeasuring = true;
    for (const path of paths) path.resetCounts();
    const before = ticks();
    for (let tick = 0; tick < TICKS; tick++)
      micros.push(microsToRun(() => clock.run(TICK_MS)) / SEATS.length);
    totals.missedTicks += sumOf(ticks().map((tick, seat) => Math.max(0, TICKS - (tick - before[seat]))));
    totals.bytes += sumOf(paths.map((path) => path.sentBytes));
    totals.wireBytes += sumOf(paths.map((path) => path.wireBytes));
    totals.packets += sumOf(paths.map((path) => path.sentPackets));
  }
  const peerTicks = runs * TICKS * SEATS.length;
  const linkSeconds = (peerTicks * TICK_MS) / 1000;
  return {
    missedTicksPercent: (100 * totals.missedTicks) / peerTicks,
    rollbackDepth: spreadOf(depths),
    resimulatedPerTick: sumOf(depths) / peerTicks,
    bytesPerSecondPerLink: totals.bytes / linkSeconds,
    wireBytesPerSecondPerLink: totals.wireBytes / linkSeconds,
    packetsPerSecondPerLink: totals.packets / linkSeconds,
    tickMicros: spreadOf(micros),
  };
}

export default definePart({
  title: 'Beside two libraries',
  measure: ({ runs }) => measureRows(Object.entries(CONTENDERS), (start) => measure(start, runs(RUNS))),
  describe: (figures) => [
    `Two peers play the tiny game with restless input on the reference link, for ${RUNS} seeds of a minute. **The link is the lab's
    model,** and only the time is the machine's: it is for one peer, and includes that link. Traffic is in one direction.`,
    table('', figures, {
      'rollback depth': (row) => spread(row.rollbackDepth),
      'ticks redone a tick': (row) => row.resimulatedPerTick,
      'B/s': (row) => row.bytesPerSecondPerLink,
      'on the wire': (row) => row.wireBytesPerSecondPerLink,
      'packets/s': (row) => row.packetsPerSecondPerLink,
      'µs a tick': (row) => spread(row.tickMicros),
      'ticks missed': (row) => percent(row.missedTicksPercent / 100, 2),
    }),
    `Each is set up at its best, and may predict 600 ticks. Only Coldsnap offers input delay, and it also syncs clocks, keeps
    membership and compares checksums. A tick is missed if a peer stalled or stretched its clock. \`rollback-netcode\` 0.0.6 has
    \`inputRedundancy: 8\`, and its peers start together. \`netplayjs\` 0.4.1 needs an ordered channel, also sends the state, and
    rolls back for every message.`,
  ],
});

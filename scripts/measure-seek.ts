// Times seeks in a replay, in processor time: `npm run measure:seek -- FILE`.
import { readFileSync } from 'node:fs';
import { Playback, readReplay } from '../src/api/replay.ts';
import { randomBelow } from '../src/sim/math/hash.ts';

const SEEKS = 1000;

function costMs(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

if (process.argv.length !== 3) {
  console.error('Give one replay: npm run measure:seek -- FILE');
  process.exit(2);
}
const playback = new Playback(readReplay(readFileSync(process.argv[2])));
const indexMs = costMs(() => playback.seek(playback.lastTick));
const dice = { random: 1 };
const seeksMs = Array.from({ length: SEEKS }, () =>
  costMs(() => playback.seek(randomBelow(dice, playback.lastTick))),
);
seeksMs.sort((a, b) => a - b);
console.table({ indexMs, medianSeekMs: seeksMs[SEEKS / 2], worstSeekMs: seeksMs[SEEKS - 1] });

// Two peers fight for an hour on the reference link, and one of them records it.

import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { loadArena } from '../src/level/arenas/index.ts';
import { TICK_MS } from '../src/net/game.ts';
import { Recorder } from '../src/replay/freeze-tag/recorder.ts';
import { createAutopilot, freezeTag } from '../src/sim/match.ts';
import { seconds } from '../src/sim/math/fixed.ts';
import { startRooms } from './netcode/coldsnap.ts';
import { FIGHT_RULES } from './sim/fight.ts';
import { microsToRun, spreadOf } from './timing.ts';

const WINDOW_MINUTES = 6;
const MATCH_MINUTES = 60;
const SEED = 1;

function liveBytes(): number {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  // The second pass frees the buffers of what the first one found dead.
  collect();
  collect();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

export function measureLongMatch() {
  const level = loadArena('station');
  const rules = FIGHT_RULES;
  let replayBytes = 0;
  const recorder = new Recorder({ level, rules, seed: SEED }, (chunk) => {
    replayBytes += chunk.length;
  });
  const setup = {
    game: freezeTag(level.physics, rules, SEED),
    input: (seat: number) => {
      const pilot = createAutopilot(level.physics, rules, seat);
      return (command: Int32Array, predicted: Parameters<typeof pilot>[0]) => pilot(predicted, command);
    },
  };
  const { clock, pages } = startRooms(setup, SEED, ([{ room }]) => {
    room.on('confirmed', (match) => recorder.recordTick(match.world, match.commands));
  });
  const micros = new Float64Array(seconds(60 * WINDOW_MINUTES));
  const playWindow = () => {
    for (let tick = 0; tick < micros.length; tick++)
      micros[tick] = microsToRun(() => clock.run(TICK_MS)) / pages.length;
    return {
      tickMicros: spreadOf(micros),
      recordedTicks: recorder.tick,
      replayBytes,
      liveBytes: liveBytes(),
    };
  };
  const windows = Array.from({ length: MATCH_MINUTES / WINDOW_MINUTES }, playWindow);
  return { first: windows[0], last: windows[windows.length - 1] };
}

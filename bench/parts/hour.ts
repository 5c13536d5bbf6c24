import { loadArena } from '../../src/level/arenas/index.ts';
import { TICK_MS } from '../../src/net/game.ts';
import { Recorder } from '../../src/replay/freeze-tag/recorder.ts';
import { createAutopilot, freezeTag } from '../../src/sim/match.ts';
import { seconds } from '../../src/sim/math/fixed.ts';
import { spread, table } from '../markdown.ts';
import { liveMemory } from '../memory.ts';
import { startRooms } from '../netcode/coldsnap.ts';
import { definePart } from '../part.ts';
import { FIGHT_RULES } from '../sim/fight.ts';
import { microsToRun, spreadOf } from '../timing.ts';

const SEED = 1;

function measure(windowMinutes: number, windowCount: number) {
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
  const micros = new Float64Array(seconds(60 * windowMinutes));
  const playWindow = () => {
    for (let tick = 0; tick < micros.length; tick++)
      micros[tick] = microsToRun(() => clock.run(TICK_MS)) / pages.length;
    const { heapUsed, arrayBuffers } = liveMemory();
    return {
      tickMicros: spreadOf(micros),
      recordedTicks: recorder.tick,
      replayBytes,
      liveBytes: heapUsed + arrayBuffers,
    };
  };
  const windows = Array.from({ length: windowCount }, playWindow);
  return { first: windows[0], last: windows[windows.length - 1] };
}

export default definePart({
  title: 'An hour',
  measure: ({ quick }) => (quick ? measure(1, 1) : measure(6, 10)),
  describe: (figures) => [
    `Two scripted peers fight on \`station\`, over the lab's reference link in one process, and one of them records. These are the
    first and the last six minutes. Time is for one peer, with its rollbacks, and memory is the process's.`,
    table('', figures, {
      'µs a tick': (row) => spread(row.tickMicros),
      'replay, MB': (row) => row.replayBytes / 1e6,
      'live memory, MB': (row) => (row.liveBytes / 1e6).toFixed(1),
    }),
  ],
});

// Records the golden replays afresh: `npm run golden`. docs/determinism.md says when that is allowed.
import { writeFileSync } from 'node:fs';
import { ARENA_NAMES, loadArena } from '../../src/level/arenas/index.ts';
import { ROW_WORDS } from '../../src/replay/block.ts';
import { Recorder } from '../../src/replay/index.ts';
import { Button, createCommands } from '../../src/sim/command.ts';
import { Match } from '../../src/sim/match.ts';
import { seconds } from '../../src/sim/math/fixed.ts';
import { createRules } from '../../src/sim/rules.ts';
import { fidget } from '../replay/matches.ts';
import { goldenPath } from './golden.ts';

const TICKS = seconds(90);
const RULES = createRules({ teamSize: 4, warmupTicks: seconds(2), roundTicks: seconds(40) });
/** Two seats fidget for the first half, to press what bots never do. Then bots take over, from a snapshot. */
const PEOPLE = { 0: 'Ada', 1: 'Bo' };

for (const [seed, arena] of ARENA_NAMES.entries()) {
  const level = loadArena(arena);
  const match = new Match(level.physics, RULES, seed);
  const recorder = new Recorder({ level, rules: RULES, seed, names: PEOPLE });
  const words = new Int32Array(ROW_WORDS);
  const people = createCommands(words).slice(0, 2);
  const dice = { random: seed };
  for (let tick = 0; tick < TICKS; tick++) {
    if (tick === TICKS / 2) {
      recorder.setNames({});
      recorder.startSegment(match.world, 'rejoin');
    }
    for (const command of people) fidget(command, dice);
    if (tick === seconds(20)) people[0].buttons = Button.Respawn;
    match.step(words, tick < TICKS / 2 ? 0b11 : 0);
    recorder.recordTick(match.world, words);
  }
  const bytes = recorder.toBytes();
  writeFileSync(goldenPath(arena), bytes);
  console.info(`${arena}: ${bytes.length} bytes, ending on the checksum ${match.world.checksum()}`);
}

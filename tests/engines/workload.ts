// What every engine runs. It is bundled into one plain script, and uses nothing that `jsc` lacks.
import { strToU8 } from 'fflate';
import { readReplay, verifyReplay } from '../../src/api/replay.ts';
import { Random } from '../../src/lab/random.ts';
import { loadArena } from '../../src/level/arenas/index.ts';
import * as maths from '../../src/net/maths.ts';
import { ROW_WORDS } from '../../src/sim/command.ts';
import { Match } from '../../src/sim/match.ts';
import { mix } from '../../src/sim/math/hash.ts';
import { MODES } from '../../src/sim/modes/index.ts';
import { createRules } from '../../src/sim/rules.ts';
import { fleet } from '../net/any-game.ts';

/** A replay's bytes as Latin-1 text, a match for eight bots to play, or a game on the library. */
export type Job =
  { replay: string } | { arena: string; seed: number; ticks: number } | { libraryTicks: number };

const TICKS_PER_SAMPLE = 600;

/** Every tick's checksum goes into `running`. The samples of it show roughly when two engines parted. */
class Tally {
  ticks = 0;
  running = 0;
  samples: number[] = [];

  add(checksum: number) {
    this.running = mix((this.running + checksum) | 0);
    if (++this.ticks % TICKS_PER_SAMPLE === 0) this.samples.push(this.running);
  }
}

function playReplay(bytes: string) {
  const tally = new Tally();
  const verdict = verifyReplay(readReplay(strToU8(bytes, true)), {
    onTick: ({ world }) => tally.add(world.checksum()),
  });
  return { ...tally, verdict };
}

/** The arena and its navigation are built here too, and the checksums cover the bots' memory. */
function playBots(arena: string, seed: number, ticks: number) {
  const tally = new Tally();
  const { physics } = loadArena(arena);
  const rules = createRules({
    mode: seed % MODES.length,
    teamSize: 4,
    botSkill: 3 - (seed % 4),
    warmupTicks: 0,
    countdownTicks: 30,
  });
  const match = new Match(physics, rules, seed);
  const commands = new Int32Array(ROW_WORDS);
  while (tally.ticks < ticks) {
    match.step(commands, 0);
    tally.add(match.checksum());
  }
  return { ...tally, levelHash: physics.hash };
}

/** The library's maths, and its checksum of ordinary data, which is saved and loaded on every tick. */
function playLibrary(ticks: number) {
  const tally = new Tally();
  const simulation = fleet().create();
  const random = new Random(1);
  while (tally.ticks < ticks) {
    simulation.step(
      Int32Array.from({ length: 16 }, () => random.integer(0, 1)),
      0b1111,
    );
    const [x, y] = [random.between(-2, 2), random.between(-40, 40)];
    simulation.state.results = Object.values(maths).flatMap((each) => [each(x, y), each(y, x)]);
    tally.add(simulation.checksum());
    simulation.load(simulation.save());
  }
  return tally;
}

export function run(job: Job): string {
  if ('libraryTicks' in job) return JSON.stringify(playLibrary(job.libraryTicks));
  return JSON.stringify('replay' in job ? playReplay(job.replay) : playBots(job.arena, job.seed, job.ticks));
}

// One seed by default. `COLDSNAP_BOT_SEEDS=20`, which CI also runs, gives enough rounds to judge fairness by.

import { describe, expect, it } from 'vitest';
import { ARENA_NAMES, loadArena } from '../../../src/level/arenas/index.ts';
import { MatchStats } from '../../../src/sim/bots/match-stats.ts';
import { ROW_WORDS } from '../../../src/sim/command.ts';
import { Match } from '../../../src/sim/match.ts';
import { seconds } from '../../../src/sim/math/fixed.ts';
import { createRules } from '../../../src/sim/rules.ts';

const FULL_SET = 20;
const SEEDS = Number(process.env.COLDSNAP_BOT_SEEDS ?? 1);

function play(name, seed) {
  const match = new Match(loadArena(name).physics, createRules({ teamSize: 3 }), seed);
  const stats = new MatchStats();
  const commands = new Int32Array(ROW_WORDS);
  while (match.world.game.tick < seconds(300)) {
    match.step(commands, 0);
    stats.watch(match.world, match.commands);
  }
  return stats;
}

describe.each(ARENA_NAMES)('five minutes of three a side on %s', (name) => {
  // The Rink is made for fewer players, and the full set there would take a quarter as long again.
  const seeds = name === 'rink' ? 1 : SEEDS;
  const wins = [0, 0];
  let rounds = 0;

  it.each(Array.from({ length: seeds }, (_, at) => at + 1))(
    'have freezes, thaws and a finished round, and nobody in solid, outside or stuck, with seed %i',
    (seed) => {
      const stats = play(name, seed);
      for (const team of [0, 1]) wins[team] += stats.wins[team];
      rounds += stats.roundTicks.length;
      expect(Math.min(stats.freezes, stats.thaws, stats.roundTicks.length)).toBeGreaterThan(0);
      expect(stats).toMatchObject({ ticksInSolid: 0, ticksOutside: 0 });
      expect(stats.longestStall).toSatisfy(({ ticks }) => ticks <= seconds(5));
    },
  );

  if (seeds < FULL_SET) return;
  it('give neither team more than 65% of the rounds', () => {
    expect(Math.max(...wins) / rounds).toBeLessThanOrEqual(0.65);
  });
});

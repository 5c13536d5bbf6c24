import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ARENA_NAMES, loadArena } from '../../src/level/arenas/index.ts';
import { fullWarmth } from '../../src/sim/body.ts';
import { COMMAND_WORDS, createCommands } from '../../src/sim/command.ts';
import { isInSolid, isOutside } from '../../src/sim/invariants.ts';
import { units } from '../../src/sim/math/fixed.ts';
import { createRules, RULE_LIMITS } from '../../src/sim/rules.ts';
import { createWorld, step } from '../../src/sim/step.ts';

const EXTREMES = [
  0,
  1,
  -1,
  127,
  -127,
  -128,
  16_384,
  -16_385,
  32_767,
  -32_768,
  65_535,
  2 ** 31 - 1,
  -(2 ** 31),
];
const word = fc.oneof(fc.constantFrom(...EXTREMES), fc.integer({ min: -40_000, max: 40_000 }), fc.integer());
const everySeat = fc.array(word, { minLength: 8 * COMMAND_WORDS, maxLength: 8 * COMMAND_WORDS });
const script = fc.array(fc.tuple(everySeat, fc.integer({ min: 1, max: 60 })), {
  minLength: 40,
  maxLength: 40,
});
const quickStart = { teamSize: 4, warmupTicks: 0, countdownTicks: 0, spawnProtectionTicks: 0 };
const extremeRules = fc.record(
  Object.fromEntries(Object.entries(RULE_LIMITS).map(([name, limits]) => [name, fc.constantFrom(...limits)])),
);

/** Far above any push that the rules allow, and far below what a wrapped integer would be. */
const SANE_SPEED = units(400_000);

function play(world, moves, afterTick) {
  const words = new Int32Array(8 * COMMAND_WORDS);
  const commands = createCommands(words);
  for (const [values, ticks] of moves) {
    words.set(values);
    for (let tick = 0; tick < ticks; tick++) {
      step(world, commands);
      afterTick(commands);
    }
  }
}

function faultOf(world, player) {
  if (isInSolid(world, player)) return 'in solid';
  if (isOutside(world, player)) return 'outside the level';
  if (player.velocity.length() > SANE_SPEED) return 'overflowed';
  return player.warmth < 0 || player.warmth > fullWarmth(world.rules, player.seat)
    ? 'out of warmth range'
    : undefined;
}

test.each(ARENA_NAMES)('on %s no commands and no rules put a body in solid or overflow', (name) => {
  const { physics } = loadArena(name);
  const keepsInvariants = (moves, rules, seed) => {
    const world = createWorld(physics, createRules({ ...rules, ...quickStart }), seed);
    play(world, moves, () => {
      for (const player of world.players) {
        const fault = faultOf(world, player);
        if (fault) throw new Error(`seat ${player.seat} is ${fault} on tick ${world.game.tick}`);
      }
    });
  };
  const rules = fc.oneof(fc.constant({}), extremeRules);
  fc.assert(fc.property(script, rules, fc.integer(), keepsInvariants), {
    seed: 8,
    numRuns: 30,
    endOnFailure: true,
    unbiased: true,
  });
});

test.each(ARENA_NAMES)(
  'on %s a tick depends on the state alone, not on what was simulated before',
  (name) => {
    const { physics } = loadArena(name);
    const rules = createRules(quickStart);
    const [moves] = fc.sample(script, { seed: 9, numRuns: 1, unbiased: true });
    const straight = createWorld(physics, rules, 5);
    const rewound = createWorld(physics, rules, 6);
    const saved = straight.words.slice();
    play(straight, moves, (commands) => {
      step(rewound, commands.toReversed());
      rewound.words.set(saved);
      step(rewound, commands);
      expect(straight.layout.differences(straight.words, rewound.words)).toEqual([]);
      saved.set(straight.words);
    });
  },
);

import { box, spawn } from '../../level/arenas/kit.ts';
import { buildLevel } from '../../level/arenas/plan.ts';
import type { Level } from '../../level/level.ts';
import { RULE_LIMITS } from '../../sim/rules.ts';

/** How far apart duellists try to stay. */
export const DUEL_DISTANCE = 600;
const HALF_WIDTH = 1000;

/** A beam pushes as hard as usual, but it takes 40 to knock someone out, so that the duel goes on and on. */
export const RANGE_RULES = {
  warmupTicks: RULE_LIMITS.warmupTicks[2],
  warmth: 1000,
  beamDamage: 25,
  knockback: 20,
  spawnProtectionTicks: 0,
};

/** An empty field, where nothing but the network makes a good shot miss. */
export function createRange(): Level {
  return buildLevel('range', {
    title: 'Shooting range',
    mood: 'morning',
    reach: [HALF_WIDTH, HALF_WIDTH],
    heights: [-64, 512],
    middle: [box('snow', [-HALF_WIDTH, HALF_WIDTH], [-HALF_WIDTH, HALF_WIDTH], [-64, 0])],
    half: [-75, -25, 25, 75].map((y) => spawn([-DUEL_DISTANCE / 2, y, 0], 0)),
  });
}

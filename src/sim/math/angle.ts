// Yaw 0 faces +X and grows toward +Y. Pitch is positive upward.
// Engines disagree on Math.sin, so the one table here comes from integer arithmetic.

import { type Angle, type Ratio, round } from './fixed.ts';

export const FULL_TURN: Angle = 65_536;
export const HALF_TURN: Angle = 32_768;
export const QUARTER_TURN: Angle = 16_384;

/** Entries are 16 angle steps apart; a straight line between two is within 6 / 2^24 of the curve. */
const STEP_BITS = 4;
const STEP = 1 << STEP_BITS;
const SERIES_BITS = 60n;
const HALF_PI = 1_811_004_864_519_280_711n;

function sineBySeries(angle: Angle): Ratio {
  const radians = (HALF_PI * BigInt(angle)) / BigInt(QUARTER_TURN);
  const squared = (radians * radians) >> SERIES_BITS;
  let sum = 0n;
  for (let term = radians, power = 1n; term !== 0n; power += 2n) {
    sum += term;
    term = -((term * squared) >> SERIES_BITS) / ((power + 1n) * (power + 2n));
  }
  return Number(((sum >> (SERIES_BITS - 25n)) + 1n) >> 1n);
}

const QUARTER_WAVE = Int32Array.from({ length: QUARTER_TURN / STEP + 2 }, (_, at) => sineBySeries(at * STEP));

function quarterSine(angle: Angle): Ratio {
  const below = QUARTER_WAVE[angle >> STEP_BITS];
  const above = QUARTER_WAVE[(angle >> STEP_BITS) + 1];
  return below + (((above - below) * (angle & (STEP - 1))) >> STEP_BITS);
}

export function sine(angle: Angle): Ratio {
  const withinHalf = angle & (HALF_TURN - 1);
  const height = quarterSine(withinHalf > QUARTER_TURN ? HALF_TURN - withinHalf : withinHalf);
  return angle & HALF_TURN ? -height | 0 : height;
}

export function cosine(angle: Angle): Ratio {
  return sine(angle + QUARTER_TURN);
}

/** The same direction, from -32,768 to 32,767. `wrapAngle(to - from)` is the short way round. */
export function wrapAngle(angle: number): Angle {
  return (angle << 16) >> 16;
}

export function degrees(count: number): Angle {
  return round((count * FULL_TURN) / 360);
}

/** Within a step, for slopes up to 1. The series is Abramowitz and Stegun's for the arctangent, scaled to steps. */
function guessAngle(rise: number, run: number): Angle {
  const slope = rise / run;
  const square = slope * slope;
  return (slope * (10_429 + square * (-3445.1 + square * (1878.9 + square * (-888 + square * 217.3))))) | 0;
}

/** The angle of (x, y) from +X, to within one step. Sides must be below 2^29. */
export function angleOf(x: number, y: number): Angle {
  if (y === 0) return x < 0 ? -HALF_TURN : 0;
  const across = Math.abs(x);
  const up = Math.abs(y);
  // Only a first guess: the exact comparisons decide.
  let angle = up < across ? guessAngle(up, across) : QUARTER_TURN - guessAngle(across, up);
  while (angle > 0 && !isAsSteepAs(across, up, angle)) angle--;
  while (angle < QUARTER_TURN && isAsSteepAs(across, up, angle + 1)) angle++;
  if (x < 0) angle = HALF_TURN - angle;
  return wrapAngle(y < 0 ? -angle : angle);
}

function isAsSteepAs(across: number, up: number, angle: Angle): boolean {
  return across * quarterSine(angle) <= up * quarterSine(QUARTER_TURN - angle);
}

// All of the functions of `Math` that engines round differently, built on those of maths.ts. Any program may call
// these, so they also convert their arguments and treat the special values as `Math` does.

import * as exact from './maths.ts';

/** Beyond this, 1 is lost beside a square. */
const HUGE = 1e9;

function log1p(x: number): number {
  const sum = 1 + x;
  if (sum === 1 || x === Infinity) return x;
  // The quotient makes up for the digits that the sum lost.
  return exact.log(sum) * (x / (sum - 1));
}

function expm1(x: number): number {
  const power = exact.exp(x);
  if (power === 1) return x;
  return Math.abs(x) > 1 ? power - 1 : (power - 1) * (x / exact.log(power));
}

/** Half of e to the `x`, which may be in range when the whole is not. */
const halfExp = (x: number) => (exact.exp(x / 2) / 2) * exact.exp(x / 2);

/** Makes an odd function of one that is given for positive numbers. */
const odd = (positive: (x: number) => number) => (x: number) =>
  x === 0 ? x : Math.sign(x) * positive(Math.abs(x));

/** A whole power of the base gives a whole number. */
function logTo(base: number, x: number): number {
  const result = exact.log(x) / exact.log(base);
  return pow(base, Math.round(result)) === x ? Math.round(result) + 0 : result;
}

function cubeRoot(x: number): number {
  if (x === Infinity) return x;
  const guess = exact.exp(exact.log(x) / 3);
  const root = guess - (guess - x / (guess * guess)) / 3;
  const whole = Math.round(root);
  return whole * whole * whole === x ? whole : root;
}

function pow(base: number, exponent: number): number {
  if (Number.isInteger(exponent)) {
    const power = exact.pow(base, exponent);
    // The reciprocal of a power that overflowed may still be in range.
    return power === 0 && exponent < 0 ? exact.pow(1 / base, -exponent) : power;
  }
  const hasNoSign = base === 0 || !Number.isFinite(base) || !Number.isFinite(exponent);
  return exact.pow(hasNoSign ? Math.abs(base) : base, exponent);
}

function hypot(...sides: number[]): number {
  const lengths = sides.map(Math.abs);
  if (lengths.includes(Infinity)) return Infinity;
  const longest = Math.max(0, ...lengths);
  if (longest === 0 || (longest > 1e-150 && longest < 1e150)) return exact.hypot(...lengths);
  return longest * exact.hypot(...lengths.map((length) => length / longest));
}

const OF_ONE_NUMBER = {
  sin: exact.sin,
  cos: exact.cos,
  tan: exact.tan,
  asin: exact.asin,
  acos: exact.acos,
  atan: exact.atan,
  exp: exact.exp,
  log: exact.log,
  expm1,
  log1p,
  log2: (x: number) => logTo(2, x),
  log10: (x: number) => logTo(10, x),
  cbrt: odd(cubeRoot),
  sinh: odd((x) => (x > 20 ? halfExp(x) : (expm1(x) - expm1(-x)) / 2)),
  cosh: (x: number) => (Math.abs(x) > 20 ? halfExp(Math.abs(x)) : (exact.exp(x) + exact.exp(-x)) / 2),
  tanh: odd((x) => (x > 20 ? 1 : expm1(2 * x) / (expm1(2 * x) + 2))),
  asinh: odd((x) => (x > HUGE ? exact.log(x) + Math.LN2 : log1p(x + (x * x) / (1 + Math.sqrt(1 + x * x))))),
  acosh: (x: number) =>
    x < 1 ? NaN : x > HUGE ? exact.log(x) + Math.LN2 : log1p(x - 1 + Math.sqrt((x - 1) * (x + 1))),
  atanh: odd((x) => log1p((2 * x) / (1 - x)) / 2),
};

export const EXACT_MATH: Record<string, (...values: number[]) => number> = {
  ...Object.fromEntries(Object.entries(OF_ONE_NUMBER).map(([name, of]) => [name, (x: number) => of(+x)])),
  atan2: (y, x) => exact.atan2(+y, +x),
  pow: (base, exponent) => pow(+base, +exponent),
  hypot,
};

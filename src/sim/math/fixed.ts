// Fixed-point numbers are whole numbers held in doubles, where sums and products are exact below 2^53.
// Every function here takes and returns 32-bit values, because engines box larger ones between calls,
// and rounds the same way on both sides of zero, so that north is no faster than south.

/** A plain number fits any unit, but one unit does not fit another. */
type InUnit<Name> = number & { readonly unit?: Name };

/** A length in map units, or a speed in units a second, with 10 fractional bits. */
export type Fixed = InUnit<'fixed'>;
/** A share of one, or one part of a direction, with 24 fractional bits. */
export type Ratio = InUnit<'ratio'>;
/** A turn in 65,536 parts. */
export type Angle = InUnit<'angle'>;
/** A number of sixtieths of a second. */
export type Ticks = InUnit<'ticks'>;

/** One map unit. */
export const UNIT: Fixed = 1 << 10;
/** The ratio 1. */
export const WHOLE: Ratio = 1 << 24;
export const TICKS_PER_SECOND = 60;
export const TICK_MS = 1000 / TICKS_PER_SECOND;

const PER_WHOLE = 1 / WHOLE;

/** The nearest whole number, halves away from zero, and never -0. */
export function round(value: number): number {
  return (value < 0 ? value - 0.5 : value + 0.5) | 0;
}

export function units(mapUnits: number): Fixed {
  return round(mapUnits * UNIT);
}

/** For people and for drawing: the result must not return to the simulation. */
export function toUnits(value: Fixed): number {
  return value / UNIT;
}

export function seconds(count: number): Ticks {
  return round(count * TICKS_PER_SECOND);
}

/**
 * `value * times / over`, rounded. Exact while the product is below 2^51 and the result fits 32 bits. It rounds as
 * `round` does, but with no test of the sign, which a processor would often guess wrong.
 */
export function mulDiv(value: number, times: number, over: number): number {
  const quotient = (value * times) / over;
  return (((quotient + quotient) | 0) - (quotient | 0)) | 0;
}

/** `mulDiv(value, ratio, WHOLE)`, without the division. */
export function scale(value: number, ratio: Ratio): number {
  const product = value * PER_WHOLE * ratio;
  return (((product + product) | 0) - (product | 0)) | 0;
}

/** How much of a rate a second falls to one tick. */
export function perTick(rate: number): number {
  return mulDiv(rate, 1, TICKS_PER_SECOND);
}

export function clamp(value: number, lowest: number, highest: number): number {
  return Math.max(lowest, Math.min(value, highest));
}

/** The square root of `a * b`, rounded down. The product must be below 2^52. */
export function rootOfProduct(a: number, b: number): number {
  let root = 0;
  for (let bit = 1 << 25; bit > 0; bit >>= 1) if ((root + bit) * (root + bit) <= a * b) root += bit;
  return root;
}

/** Above this, three squares no longer add up exactly. It is 32,768 map units. */
const LARGEST_EXACT_SIDE = 1 << 25;
const LARGEST_EXACT_SQUARE = LARGEST_EXACT_SIDE * LARGEST_EXACT_SIDE;
const COARSE_STEP = 64;

/** The length of (x, y, z), rounded down; to within 1/4 unit when a side is over 32,768 units. */
export function magnitude(x: number, y: number, z: number): number {
  const square = x * x + y * y + z * z;
  if (square > LARGEST_EXACT_SQUARE && hasLongSide(x, y, z)) return coarseMagnitude(x, y, z);
  // biome-ignore lint/plugin: only a first guess; the exact comparisons decide, so every engine agrees.
  const guess = Math.sqrt(square) | 0;
  if (guess * guess > square) return guess - 1;
  return (guess + 1) * (guess + 1) <= square ? guess + 1 : guess;
}

function hasLongSide(x: number, y: number, z: number): boolean {
  return Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) > LARGEST_EXACT_SIDE;
}

function coarseMagnitude(x: number, y: number, z: number): number {
  return magnitude((x / COARSE_STEP) | 0, (y / COARSE_STEP) | 0, (z / COARSE_STEP) | 0) * COARSE_STEP;
}

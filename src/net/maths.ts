// Engines round Math.sin and its kin differently. These use only + - * / % and the square root, which IEEE 754
// defines to the last bit, so they give the same result everywhere. Replays depend on every one of those bits.

const HALF_PI = Math.PI / 2;
/** A quarter turn and ln 2, each as a sum whose first parts are short enough to be multiplied exactly. */
const HALF_PI_PARTS = [1.5707963267341256, 6.077100506303966e-11, 2.0222662487959506e-21];
const LN2_PARTS = [0.6931471803691238, 1.9082149292705877e-10];
/** Beyond this many radians those products are no longer exact. */
const MAX_EXACT_ANGLE = 1e6;
const SMALLEST_NORMAL = 2.2250738585072014e-308;
const EXPONENT_BIAS = 1023;

const factorial = (count: number): number => (count < 2 ? 1 : count * factorial(count - 1));
const series = (terms: number, term: (index: number) => number) =>
  Array.from({ length: terms }, (_, at) => term(at));
const SINE_SERIES = series(9, (at) => 1 / factorial(2 * at + 1));
const COSINE_SERIES = series(10, (at) => 1 / factorial(2 * at));
const EXP_SERIES = series(15, (at) => 1 / factorial(at));
/** Of both atan and atanh, over their argument. */
const ODD_SERIES = series(13, (at) => 1 / (2 * at + 1));
const bits = new DataView(new ArrayBuffer(8));

function polynomial(coefficients: readonly number[], x: number): number {
  let sum = 0;
  for (let at = coefficients.length - 1; at >= 0; at--) sum = sum * x + coefficients[at];
  return sum;
}

const isNegative = (x: number) => x < 0 || Object.is(x, -0);

/** The sine of `radians` plus some quarter turns. */
function shiftedSine(radians: number, shift: number): number {
  let rest = Math.abs(radians) > MAX_EXACT_ANGLE ? radians % (2 * Math.PI) : radians;
  const quarters = Math.round(rest / HALF_PI);
  if (quarters !== 0) for (const part of HALF_PI_PARTS) rest -= quarters * part;
  const quadrant = (quarters + shift) & 3;
  const height =
    quadrant & 1 ? polynomial(COSINE_SERIES, -rest * rest) : rest * polynomial(SINE_SERIES, -rest * rest);
  return quadrant & 2 ? -height : height;
}

export const sin = (radians: number): number => shiftedSine(radians, 0);
export const cos = (radians: number): number => shiftedSine(radians, 1);
export const tan = (radians: number): number => sin(radians) / cos(radians);

export function atan(slope: number): number {
  if (Math.abs(slope) > 1) return Math.sign(slope) * HALF_PI - atan(1 / slope);
  if (Math.abs(slope) === 1) return (slope * HALF_PI) / 2;
  // The angle is halved until the series converges quickly.
  if (Math.abs(slope) > 0.25) return 2 * atan(slope / (1 + Math.sqrt(1 + slope * slope)));
  return slope * polynomial(ODD_SERIES, -slope * slope);
}

export function atan2(y: number, x: number): number {
  const [up, across] = [Math.abs(y), Math.abs(x)];
  const acute = up !== across ? atan(up / across) : up === 0 ? 0 : HALF_PI / 2;
  const angle = isNegative(x) ? Math.PI - acute : acute;
  return isNegative(y) ? -angle : angle;
}

export const asin = (sine: number): number => atan2(sine, Math.sqrt((1 - sine) * (1 + sine)));
export const acos = (cosine: number): number => atan2(Math.sqrt((1 - cosine) * (1 + cosine)), cosine);

function powerOfTwo(exponent: number): number {
  bits.setFloat64(0, 0);
  bits.setUint16(0, (exponent + EXPONENT_BIAS) << 4);
  return bits.getFloat64(0);
}

export function exp(x: number): number {
  if (Math.abs(x) > 750) return x > 0 ? Infinity : 0;
  const doublings = Math.round(x / Math.LN2);
  const rest = x - doublings * LN2_PARTS[0] - doublings * LN2_PARTS[1];
  // In two halves, since the whole power may be out of range when the result is not.
  return polynomial(EXP_SERIES, rest) * powerOfTwo(doublings >> 1) * powerOfTwo(doublings - (doublings >> 1));
}

export function log(x: number): number {
  if (!(x > 0 && x < Infinity)) return x === 0 ? -Infinity : x === Infinity ? x : NaN;
  if (x < SMALLEST_NORMAL) return log(x * powerOfTwo(64)) - 64 * Math.LN2;
  bits.setFloat64(0, x);
  let doublings = (bits.getUint16(0) >> 4) - EXPONENT_BIAS;
  let rest = x / powerOfTwo(doublings);
  if (rest > Math.SQRT2) [rest, doublings] = [rest / 2, doublings + 1];
  const ratio = (rest - 1) / (rest + 1);
  return (
    doublings * LN2_PARTS[0] + (2 * ratio * polynomial(ODD_SERIES, ratio * ratio) + doublings * LN2_PARTS[1])
  );
}

/** Use it in place of `**` too, which is no more exact than `Math.pow`. */
export function pow(base: number, exponent: number): number {
  if (exponent === 0.5) return Math.sqrt(base);
  if (!Number.isInteger(exponent)) return exp(exponent * log(base));
  let product = 1;
  for (let left = Math.abs(exponent), square = base; left > 0; left = Math.floor(left / 2), square *= square)
    if (left % 2 === 1) product *= square;
  return exponent < 0 ? 1 / product : product;
}

/** For sides below 1e150. */
export function hypot(...sides: number[]): number {
  return Math.sqrt(sides.reduce((sum, side) => sum + side * side, 0));
}

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { angleOf, cosine, FULL_TURN, sine, wrapAngle } from '../../../src/sim/math/angle.ts';
import { magnitude, mulDiv, rootOfProduct, round, scale, WHOLE } from '../../../src/sim/math/fixed.ts';
import { hashData, randomBelow } from '../../../src/sim/math/hash.ts';
import { Vector } from '../../../src/sim/math/vector.ts';

const seeded = { seed: 1, numRuns: 5000 };
const upTo = (bits) => fc.integer({ min: -(2 ** bits), max: 2 ** bits });
const abs = (value) => (value < 0n ? -value : value);

function exactQuotient(top, bottom) {
  const size = (2n * abs(top) + abs(bottom)) / (2n * abs(bottom));
  return Number(top < 0n === bottom < 0n ? size : -size);
}

function isFloorOfRoot(root, square) {
  return BigInt(root) ** 2n <= square && BigInt(root + 1) ** 2n > square;
}

describe('against BigInt', () => {
  test('scale rounds any position times any ratio exactly', () => {
    const agrees = (value, ratio) =>
      Object.is(scale(value, ratio), exactQuotient(BigInt(value) * BigInt(ratio), BigInt(WHOLE)));
    fc.assert(fc.property(upTo(27), upTo(24), agrees), seeded);
  });

  test('mulDiv rounds exactly', () => {
    const agrees = (value, times, over) => {
      const exact = over === 0 ? 2 ** 31 : exactQuotient(BigInt(value) * BigInt(times), BigInt(over));
      fc.pre(Math.abs(exact) < 2 ** 31);
      return Object.is(mulDiv(value, times, over), exact);
    };
    fc.assert(fc.property(upTo(27), upTo(24), upTo(30), agrees), seeded);
  });

  test('along is an exact dot product', () => {
    const agrees = (point, yaw, pitch) => {
      const direction = new Vector().setDirection(yaw, pitch);
      const sum = direction
        .toPoint()
        .reduce((all, part, axis) => all + BigInt(part) * BigInt(point[axis]), 0n);
      return new Vector().setPoint(point).along(direction) === exactQuotient(sum, BigInt(WHOLE));
    };
    fc.assert(fc.property(fc.tuple(upTo(27), upTo(27), upTo(27)), upTo(15), upTo(14), agrees), seeded);
  });

  test('roots are rounded down, also one short of a square', () => {
    const sides = (x, y, z) =>
      isFloorOfRoot(magnitude(x, y, z), BigInt(x) ** 2n + BigInt(y) ** 2n + BigInt(z) ** 2n);
    fc.assert(fc.property(upTo(25), upTo(25), upTo(25), sides), seeded);
    const nearSquare = (n) => rootOfProduct(n - 1, n + 1) === n - 1 && rootOfProduct(n, n) === n;
    fc.assert(fc.property(fc.integer({ min: 1, max: 2 ** 26 - 1 }), nearSquare), seeded);
  });
});

test('lengths across the largest level are within a quarter of a unit', () => {
  const isClose = (x, y, z) => Math.abs(magnitude(x, y, z) - Math.hypot(x, y, z)) < 256;
  fc.assert(fc.property(upTo(28), upTo(28), upTo(28), isClose), seeded);
});

test('rounding is the same on both sides of zero, and never gives -0', () => {
  expect([round(2.5), round(-2.5), round(-0.2), scale(-1, 1), mulDiv(0, -3, 7)]).toEqual([3, -3, 0, 0, 0]);
});

test('every sine is within 7 parts in 2^24, and the compass points are exact', () => {
  let worst = 0;
  for (let angle = 0; angle < FULL_TURN; angle++) {
    worst = Math.max(worst, Math.abs(sine(angle) - Math.sin((angle * 2 * Math.PI) / FULL_TURN) * WHOLE));
  }
  expect(worst).toBeLessThan(7);
  expect([0, 16_384, 32_768, -16_384].map(sine)).toEqual([0, WHOLE, 0, -WHOLE]);
});

test('angleOf undoes sine and cosine at every angle', () => {
  const angles = Array.from({ length: FULL_TURN }, (_, angle) => wrapAngle(angle));
  expect(angles.filter((angle) => angleOf(cosine(angle), sine(angle)) !== angle)).toEqual([]);
});

test('the shortest vectors still normalize to unit length', () => {
  const direction = new Vector().set(1, 1, -1);
  direction.normalize();
  expect(Math.abs(direction.length() - WHOLE)).toBeLessThan(3);
});

test('random numbers spread evenly', () => {
  const source = { random: 0 };
  const counts = Array(6).fill(0);
  for (let draw = 0; draw < 60_000; draw++) counts[randomBelow(source, 6)]++;
  for (const count of counts) expect(Math.abs(count - 10_000)).toBeLessThan(300);
});

test('a hash of data ignores key order and the sign of zero, but sees high bits', () => {
  expect(hashData({ a: 0, b: [2] })).toBe(hashData({ b: [2], a: -0 }));
  expect(hashData([2 ** 40])).not.toBe(hashData([2 ** 41]));
  expect(hashData([[1], [2, 3]])).not.toBe(hashData([[1, 2], [3]]));
});

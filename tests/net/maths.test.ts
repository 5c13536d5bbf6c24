import { expect, test } from 'vitest';
import { Random } from '../../src/lab/random.ts';
import * as exported from '../../src/net/maths.ts';

const maths = { ...exported };
const SPECIALS = [0, -0, 1, -1, Infinity, -Infinity, NaN];

test.each([
  ['sin', [-1e5, 1e5]],
  ['cos', [-7, 7]],
  ['tan', [-1.5, 1.5]],
  ['asin', [-1, 1]],
  ['acos', [-1, 1]],
  ['atan', [-5, 5]],
  ['atan2', [-9, 9], [-9, 9]],
  ['exp', [-700, 700]],
  ['log', [0, 3]],
  ['log', [0, 1e-310]],
  ['pow', [0, 9], [-3, 3]],
  ['hypot', [-9, 9], [-9, 9]],
])("%s is within 4 parts in 10^15 of the engine's", (name, ...ranges) => {
  const random = new Random(1);
  let worst = 0;
  for (let trial = 0; trial < 5000; trial++) {
    const values = ranges.map(([min, max]) => random.between(min, max));
    worst = Math.max(worst, Math.abs(maths[name](...values) / Math[name](...values) - 1));
  }
  expect(worst).toBeLessThan(4e-15);
});

test('zeros, infinities and NaN are treated as Math treats them', () => {
  const rounded = (value) => Number(value.toPrecision(14)) || value;
  for (const x of SPECIALS) {
    for (const name of ['sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'exp', 'log'])
      expect(rounded(maths[name](x)), `${name}(${x})`).toBe(rounded(Math[name](x)));
    for (const y of SPECIALS)
      expect(rounded(maths.atan2(y, x)), `atan2(${y}, ${x})`).toBe(rounded(Math.atan2(y, x)));
  }
  expect([maths.pow(-2, 3), maths.pow(2, -2), maths.pow(0, 0), maths.pow(-1, 1.5)]).toEqual([
    -8,
    0.25,
    1,
    NaN,
  ]);
});

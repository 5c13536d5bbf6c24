import fc from 'fast-check';
import { expect, test } from 'vitest';
import { defineGame, fromWord, toWord } from '../../src/api/net.ts';
import { fitCommand, fitField, wordRangeOf } from '../../src/net/command-fields.ts';
import { InputQueue } from '../../src/net/rollback/input-queue.ts';

const value = (bits, min, max) => ({ name: 'x', kind: 'value', bits, min, max });
const through = (field, given) => fromWord(field, toWord(field, given));

test('a stick keeps its ends and its middle, is clamped, and is within a step of what was given', () => {
  const stick = value(12, -1, 1);
  expect([-1, 0, 1, 2, -Infinity, NaN].map((given) => through(stick, given))).toEqual([-1, 0, 1, 1, -1, 0]);
  expect(through(stick, 0.7)).toBeCloseTo(0.7, 3);
  expect(through(value(5, -0.3, 0.3), 0)).toBe(0);
});

test('whole numbers stay whole where the bits hold them all', () => {
  for (const field of [value(10), value(4, 0, 12), value(10, -300, 500), value(8, 10, 20)]) {
    const { min = 0, max = 1023 } = field;
    for (let given = min; given <= max; given++) expect(through(field, given)).toBe(given);
  }
});

test('every word of any field comes back from its value, and from its low bits', () => {
  const bound = fc.oneof(
    fc.integer({ min: -999, max: 999 }),
    fc.integer({ min: -999, max: 999 }).map((n) => n / 7),
  );
  const agrees = fc.property(
    fc.integer({ min: 1, max: 16 }),
    bound,
    bound,
    fc.nat(),
    (bits, one, other, at) => {
      fc.pre(one !== other);
      const field = value(bits, Math.min(one, other), Math.max(one, other));
      const { lowest, highest } = wordRangeOf(field);
      const word = lowest + (at % (highest - lowest + 1));
      expect([toWord(field, fromWord(field, word)), fitField(field, word & 0xffff)]).toEqual([word, word]);
      expect(fromWord(field, fitField(field, at))).toBeLessThanOrEqual(field.max);
    },
  );
  fc.assert(agrees, { seed: 1, numRuns: 500 });
});

test('input clamps an axis; a raw word is clamped for a value and wraps for an axis', () => {
  const axis = { name: 'x', kind: 'axis', bits: 2 };
  expect([2, 99, -99, -0.2].map((given) => toWord(axis, given))).toEqual([1, 1, -2, 0]);
  const command = Int32Array.of(2000, -5, 2);
  fitCommand([value(10), value(10), axis], command);
  expect([...command]).toEqual([1023, 0, -2]);
});

test('a value is held however late the next command is', () => {
  const queue = new InputQueue([value(10), { name: 'y', kind: 'axis', bits: 4 }], 0);
  queue.push([700, 3]);
  const guess = new Int32Array(2);
  queue.read(500, Infinity, guess, 0);
  expect([...guess]).toEqual([700, 0]);
});

test.each([
  [value(4, 1, 1), 'a min below its max'],
  [value(4, 0, NaN), 'a min below its max'],
  [{ name: 'x', kind: 'axis', bits: 4, max: 3 }, 'its kind must be value'],
])('bounds that make no sense are refused: %#', (field, message) => {
  expect(() => defineGame({ commandFields: [field], init: () => ({}), step() {} })).toThrow(message);
});

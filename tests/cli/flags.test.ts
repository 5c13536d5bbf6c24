import { expect, test } from 'vitest';
import { integerFlag, numberFlag } from '../../src/cli/flags.ts';

test.each(['', ' ', 'ten', '1.5', '1e1', '0x5', '-1', '11', 'NaN', '5 '])(
  '"%s" is no whole number to 10',
  (text) => {
    expect(() => integerFlag(0, 10)(text)).toThrow('Expected a whole number from 0 to 10.');
  },
);

test('flags take both ends of their range, and fractions where they are allowed', () => {
  expect(['0', '10'].map(integerFlag(0, 10))).toEqual([0, 10]);
  expect(['.5', '2.25', '10'].map(numberFlag(0, 10))).toEqual([0.5, 2.25, 10]);
});

import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { integerFlag, numberFlag, readInputFile, terminalSafe, UnusableInput } from '../../src/cli/output.ts';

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

test('terminal controls are spelled out, other text is kept, and JSON stays JSON', () => {
  const name = 'Ünï 🐧\u001b[2J\n\u009b\u202e';
  expect(terminalSafe(name)).toBe('Ünï 🐧\\u001b[2J\\u000a\\u009b\\u202e');
  expect(JSON.parse(terminalSafe(JSON.stringify({ name })))).toEqual({ name });
});

test.each([
  ['absent.bin', 'no such file'],
  ['.', 'it is a folder'],
  ['output.test.ts', 'larger than the limit'],
])('reading %s is refused: %s', (name, cause) => {
  const read = () => readInputFile(fileURLToPath(new URL(name, import.meta.url)), 16);
  expect(read).toThrow(UnusableInput);
  expect(read).toThrow(cause);
});

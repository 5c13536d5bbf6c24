import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { inputPieces } from '../../src/cli/files.ts';
import { UnusableInput } from '../../src/cli/output.ts';

test.each([
  ['absent.bin', 'no such file'],
  ['.', 'it is a folder'],
  ['files.test.ts', 'larger than the limit'],
])('reading %s is refused: %s', (name, cause) => {
  const read = () => [...inputPieces(fileURLToPath(new URL(name, import.meta.url)), 16)];
  expect(read).toThrow(UnusableInput);
  expect(read).toThrow(cause);
});

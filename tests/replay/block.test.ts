import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BlockWriter, unpackBlock } from '../../src/replay/block.ts';
import { ReplayError } from '../../src/replay/format.ts';
import { formatVersion, layoutOf } from '../../src/replay/freeze-tag/versions.ts';
import { ROW_WORDS } from '../../src/sim/command.ts';

const layout = layoutOf(formatVersion());

function pack(rows) {
  const writer = new BlockWriter(layout);
  for (const row of rows) writer.add(row);
  return writer.take(rows.length);
}

test('any 32-bit commands come back as they went in', () => {
  const word = fc.oneof(fc.constantFrom(0, 0, 1, -1, 2 ** 31 - 1, -(2 ** 31)), fc.integer());
  const row = fc
    .array(word, { minLength: ROW_WORDS, maxLength: ROW_WORDS })
    .map((words) => Int32Array.from(words));
  fc.assert(
    fc.property(fc.array(row, { minLength: 1, maxLength: 8 }), (rows) => {
      expect([...unpackBlock(pack(rows))]).toEqual(rows.flatMap((words) => [...words]));
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('a column is packed as the example in the format page says', () => {
  const rows = [0, 0, 3, 2, 2].map((forward) =>
    Int32Array.from({ length: ROW_WORDS }, (_, at) => (at === 0 ? forward : 0)),
  );
  const bits = [...pack(rows).packed].map((byte) => byte.toString(2).padStart(8, '0')).join('');
  expect(bits.startsWith('1 0 0000 011 010 00110 1 010 0 0 0'.replaceAll(' ', ''))).toBe(true);
});

test('random bytes unpack or are refused, and never do anything else', () => {
  fc.assert(
    fc.property(
      fc.uint8Array({ maxLength: 400, size: 'max' }),
      fc.integer({ min: 1, max: 1024 }),
      (packed, tickCount) => {
        try {
          return unpackBlock({ firstTick: 0, tickCount, packed, layout }).length === tickCount * ROW_WORDS;
        } catch (error) {
          return error instanceof ReplayError;
        }
      },
    ),
    { seed: 2, numRuns: 500 },
  );
});

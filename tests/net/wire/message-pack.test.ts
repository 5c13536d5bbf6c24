import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MalformedMessage } from '../../../src/net/wire/bits.ts';
import { pack, unpack } from '../../../src/net/wire/message-pack.ts';

const many = (count, value) => Array(count).fill(value);

test.each([
  ['empty maps', many(9000, {})],
  ['empty lists', many(9000, [])],
  ['strings', many(9000, '')],
  ['binary fields', many(9000, new Uint8Array())],
  ['keys', Object.fromEntries(many(9000, 0).entries())],
  ['numbers', many(40_000, 0)],
])('a small message that holds too many %s is refused', (_, value) => {
  expect(() => unpack(pack(value))).toThrow(MalformedMessage);
});

test('plain data comes back, unless it is cut short or has more after it', () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, true, false, 0.5),
      fc.integer(),
      fc.string({ maxLength: 300, size: 'max' }),
      fc.uint8Array().map((bytes) => Buffer.from(bytes)),
      fc.array(tie('value'), { maxLength: 20, size: 'max' }),
      fc.dictionary(fc.stringMatching(/^[a-c]{1,3}$/), tie('value'), { maxKeys: 20, size: 'max' }),
    ),
  }));
  fc.assert(
    fc.property(value, fc.nat(), (data, cut) => {
      const bytes = Buffer.from(pack(data));
      expect(unpack(bytes)).toEqual(data);
      expect(() => unpack(bytes.subarray(0, cut % bytes.length))).toThrow(MalformedMessage);
      expect(() => unpack(Buffer.concat([bytes, Buffer.of(0)]))).toThrow(MalformedMessage);
    }),
    { seed: 1, numRuns: 100 },
  );
});

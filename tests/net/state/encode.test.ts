import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decode } from '../../../src/net/state/decode.ts';
import { checksumOfEncoded, Encoder, encode } from '../../../src/net/state/encode.ts';
import { compareData, listFields } from '../../../src/net/state/fields.ts';
import { NO_CLASSES } from '../../../src/net/state/kinds.ts';

const checksum = (value) => checksumOfEncoded(encode(value));
const SEEDED = { seed: 1, numRuns: 300 };
const anything = fc.anything({
  withMap: true,
  withSet: true,
  withBigInt: true,
  withTypedArray: true,
  withNullPrototype: true,
  stringUnit: 'binary',
});

test('any ordinary data comes back as it was, and encodes to the same bytes again', () => {
  fc.assert(
    fc.property(anything, (value) => {
      const bytes = encode(value);
      expect(compareData(decode(bytes), value, 1)).toEqual([]);
      expect(encode(decode(bytes))).toEqual(bytes);
    }),
    SEEDED,
  );
});

test('what JSON would lose is kept', () => {
  const ship = { x: -0 };
  const holes = Object.assign([1], { 3: undefined });
  const state = { ships: [ship], target: ship, holes, text: '\ud800', odd: JSON.parse('{"__proto__": 1}') };
  state.self = state;
  const copy = decode(encode(state));
  expect([copy.target === copy.ships[0], copy.self === copy, copy.target === ship]).toEqual([
    true,
    true,
    false,
  ]);
  expect([copy.target.x, Object.keys(copy.holes), copy.text]).toEqual([-0, ['0', '3'], '\ud800']);
  expect(Object.keys(copy.odd)).toEqual(['__proto__']);
});

test('the bytes and the checksum, which replays store, never change', () => {
  const bytes = encode({ a: [1, -0.5, 'a'], b: new Map([[true, Int16Array.of(-2)]]) });
  expect(Buffer.from(bytes).toString('hex')).toMatchInlineSnapshot(
    `"623223990b020701610903040205000000000000e0bf08010701620d01031202feff"`,
  );
});

test('every NaN is one NaN, whatever bits the processor gave it', () => {
  const odd = new Float32Array(Uint32Array.of(0xffc0_0001).buffer);
  const wide = new Float64Array(Uint32Array.of(1, 0xfff8_0000).buffer);
  expect(encode([odd, wide, wide[0]])).toEqual(encode([Float32Array.of(NaN), Float64Array.of(NaN), NaN]));
});

test('the checksum tells values and orders apart, but not a constant from its copy', () => {
  const values = [
    0,
    -0,
    1,
    '1',
    1n,
    true,
    null,
    undefined,
    [],
    {},
    [[]],
    [0],
    [0, 0],
    { a: 1, b: 2 },
    { b: 2, a: 1 },
  ];
  const more = [
    new Set([1, 2]),
    new Set([2, 1]),
    new Map([[1, 2]]),
    Uint8Array.of(1),
    Int8Array.of(1),
    1 + 2 ** -52,
  ];
  expect(new Set([...values, ...more].map(checksum)).size).toBe(values.length + more.length);
  const red = [255, 0, 0];
  expect(checksum([red, red])).toBe(checksum([red, [...red]]));
});

test.each([
  [{ ships: [{}, new (class Ship {})()] }, 'ships[1] is a Ship'],
  [{ timers: new Map([['a', () => {}]]) }, 'timers.get("a") is a function'],
  [{ born: new Date(0) }, 'born is a Date'],
  [{ big: new Uint8Array(4 * 1024 * 1024 + 9) }, 'limit of 4 MB'],
])('what cannot be saved is named: %#', (state, message) => {
  expect(() => encode(state)).toThrow(message);
});

test('damaged bytes throw nothing but a RangeError', () => {
  const bytes = encode({ a: [1, 0.5, 'text', 7n], b: new Map([[1, new Set([Float64Array.of(1)])]]) });
  fc.assert(
    fc.property(fc.nat(bytes.length - 1), fc.nat(255), (at, byte) => {
      try {
        decode(bytes.with(at, byte));
      } catch (error) {
        expect(error).toBeInstanceOf(RangeError);
      }
    }),
    SEEDED,
  );
  for (let length = 0; length < bytes.length; length++)
    expect(() => decode(bytes.slice(0, length))).toThrow(RangeError);
});

test('fields are named by their paths', () => {
  const left = { ships: [{ vx: 1 }], scores: new Map([['Ada', NaN]]), keys: { a: 1, b: 2 }, gone: 0 };
  const right = { ships: [{ vx: 2 }, {}], scores: new Map([['Ada', 1]]), keys: { b: 2, a: 1 } };
  expect(compareData(left, right, 64).map(Object.values)).toEqual([
    ['ships.length', 1, 2],
    ['ships[0].vx', 1, 2],
    ['scores.get("Ada")', 'NaN', 1],
    ['keys (order of keys)', '.a .b', '.b .a'],
    ['gone', 0, '(absent)'],
  ]);
  expect(listFields({ ships: left.ships, target: left.ships[0] })).toEqual({
    'ships.length': 1,
    'ships[0].vx': 1,
    target: '(the same as ships[0])',
  });
});

test('an encoder that is kept gives the bytes of a new one, and copies exactly, however the state changes', () => {
  const index = fc.nat(8);
  const key = fc.constantFrom('a', 'b', '', '__proto__', 0, 2);
  const edits = fc.array(
    fc.tuple(index, key, fc.oneof(index, fc.constantFrom('a', '', -0, 0.5, NaN, 99, null))),
    {
      maxLength: 40,
    },
  );
  fc.assert(
    fc.property(edits, fc.constantFrom(0, 198, 300), (list, depth) => {
      const parts = [
        {},
        {},
        {},
        { a: 1, b: 2.5 },
        Object.create(null),
        [],
        new Map(),
        new Set(),
        Int8Array.of(1),
      ];
      const state = Array.from({ length: depth }).reduce((inner) => ({ inner }), parts);
      const encoder = new Encoder(NO_CLASSES);
      for (const [turn, [from, key, to]] of list.entries()) {
        edit(parts[from], key, parts[to] ?? to);
        const bytes = encoder.encode(state, turn).slice();
        const copy = encoder.copy();
        for (const same of [state, copy, decode(bytes)]) expect(encode(same).join()).toBe(bytes.join());
        // Any part that the two shared would be written as a reference, and so be shorter.
        expect(encode([state, copy]).join()).toBe(encode([state, decode(bytes)]).join());
      }
    }),
    { ...SEEDED, numRuns: 100 },
  );
});

function edit(part, key, value) {
  if (part instanceof Map) value === null ? part.delete(key) : part.set(value, part.get(key) ?? value);
  else if (part instanceof Set) part.delete(value) || part.add(value);
  else if (ArrayBuffer.isView(part)) part[0]++;
  else if (Array.isArray(part) && typeof key === 'string') part.unshift(value);
  else if (value === null) delete part[key];
  else Object.defineProperty(part, key, { value, writable: true, enumerable: true, configurable: true });
}

test('a chain too deep for recursion has the checksum that release 2 gave it', () => {
  const root = { name: 'root' };
  const link = (next, at) =>
    [{ at, next, root }, [next, 'x'], new Map([[at, next]]), new Set([next])][at % 4];
  root.chain = Array.from({ length: 900 }, (_, at) => at).reduce(link, Float32Array.of(0.5));
  expect(checksum(root)).toBe(1152789247);
});

test('a chain of 100,000 links is saved, loaded, compared and named', () => {
  const chain = (last) => Array.from({ length: 100_000 }).reduce((next) => ({ next }), { last });
  const copy = decode(encode(chain(1)));
  expect(compareData(copy, chain(2), 9)).toEqual([
    { field: expect.stringMatching(/^next\.next.*next\.last$/), left: 1, right: 2 },
  ]);
  expect(Object.values(listFields(copy))).toEqual([1]);
  expect(() => encode(chain(new Date()))).toThrow('next.last is a Date');
});

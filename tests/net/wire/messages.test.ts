import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MalformedMessage } from '../../../src/net/wire/bits.ts';
import { pack, unpack } from '../../../src/net/wire/message-pack.ts';
import { decodeMessage } from '../../../src/net/wire/messages.ts';
import { encodePacket } from '../../../src/net/wire/packet.ts';

const status = {
  branch: 77,
  revisionTerm: 8,
  revision: 2,
  configId: 5,
  term: 9,
  vote: 1234,
  needsLeader: true,
  flags: 1,
  heard: 3,
  ready: 1,
  late: 0x8000_0001,
  held: 390,
};
const timing = { ackDelayMs: 7, paceMs: 33, clock: 400, confirmed: 88, checksum: 0xffff_ffff };
const packet = encodePacket({
  sequence: 65_535,
  ack: -1,
  commands: Uint8Array.of(1, 2),
  held: 390,
  timing,
  status,
});
const chat = pack({ type: 'chat', from: 'a', serial: 1, text: 'héllo 🐧' });

function decodesOrRefuses(bytes) {
  try {
    expect(decodeMessage(bytes).type).toBeTypeOf('string');
  } catch (error) {
    expect(error).toBeInstanceOf(MalformedMessage);
  }
}

test('a packet is a standard MessagePack array', () => {
  const short = encodePacket({
    sequence: 1,
    ack: 300,
    commands: Uint8Array.of(7),
    held: 390,
    timing: null,
    status,
  });
  expect([...short]).toEqual([0x94, 1, 0xcd, 1, 44, 0xc4, 1, 7, 390 % 128]);
  expect(decodeMessage(packet)).toMatchObject({ sequence: 65_535, ack: -1, timing, status });
});

test('every truncation of a message is refused, and so is a trailing byte', () => {
  for (const whole of [packet, chat]) {
    for (let length = 0; length < whole.length; length++) {
      expect(() => decodeMessage(whole.subarray(0, length))).toThrow(MalformedMessage);
    }
    expect(() => decodeMessage(Uint8Array.of(...whole, 0))).toThrow(MalformedMessage);
  }
});

test.each([
  ['an array that claims 30 million items', [0xdd, 1, 0xff, 0xff, 0xff]],
  ['a record definition', [0xd4, 0x72, 0x40, 0x91, 0xa1, 0x61, 1]],
  ['a date', [0xd6, 0xff, 0, 0, 0, 1]],
  ['arrays nested 90,000 deep', [...Array(90_000).fill(0x91), 0]],
])('%s is refused', (_name, bytes) => {
  expect(() => unpack(Uint8Array.from(bytes))).toThrow(MalformedMessage);
});

test.each([
  [[1.5, 0, new Uint8Array()]],
  [[70_000, 0, new Uint8Array()]],
  [[0, 0, 'commands']],
  [[0, 0, new Uint8Array(), 1, 2]],
  [[0, 0, new Uint8Array(6000)]],
  [
    {
      type: 'requests',
      after: 0,
      list: [{ serial: 1, request: { type: 'chooseSeat', seat: 16, local: 0 } }],
    },
  ],
  [{ type: 'chat', from: 'a', serial: 1, text: 'x'.repeat(401) }],
  [{ type: 'evidence', tick: 1, checksum: 1, state: [0.5] }],
  [{ type: 'toString' }],
  [null],
])('wrong shape %# is refused', (value) => {
  expect(() => decodeMessage(pack(value))).toThrow(MalformedMessage);
});

test('plain data passes the scan that guards the decoder', () => {
  const property = fc.property(fc.jsonValue(), (value) => {
    fc.pre(!JSON.stringify(value).includes('__proto__'));
    expect(JSON.stringify(unpack(pack(value)))).toBe(JSON.stringify(value));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('random bytes, random values and damaged messages throw nothing but MalformedMessage', () => {
  const damaged = fc
    .tuple(fc.constantFrom(packet, chat), fc.nat(), fc.nat(255))
    .map(([whole, at, byte]) => Uint8Array.from(whole).with(at % whole.length, byte));
  const input = fc.oneof(fc.uint8Array({ maxLength: 64 }), fc.jsonValue().map(pack), damaged);
  fc.assert(fc.property(input, decodesOrRefuses), { seed: 1, numRuns: 5000 });
});

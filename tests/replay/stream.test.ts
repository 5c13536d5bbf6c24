import fc from 'fast-check';
import { expect, test } from 'vitest';
import { REPLAY_LIMITS } from '../../src/api/replay.ts';
import { MEGABYTE } from '../../src/level/bytes.ts';
import { SIGNATURE } from '../../src/replay/chunk.ts';
import { freezeTagCodec } from '../../src/replay/freeze-tag/codec.ts';
import { genericCodec } from '../../src/replay/generic/codec.ts';
import { LogReader } from '../../src/replay/read.ts';
import { LineSplitter } from '../../src/replay/text-lines.ts';
import { HEADER, logOf, refusalOf, startPeer, textOf } from './matches.ts';

const peer = startPeer({ names: { 0: 'Zoë 🐧' } }).play(20);
const text = peer.text();

test.each([
  ['the binary form', peer.bytes()],
  ['UTF-8', Buffer.from(`\ufeff${text}`)],
  ['UTF-16 with CRLF', Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le')],
])('%s reads the same in pieces of any size, from one buffer that is reused', (_, bytes) => {
  for (const size of [1, 5, 13, 1000]) {
    const reader = new LogReader(() => freezeTagCodec);
    const buffer = new Uint8Array(size);
    for (let at = 0; at < bytes.length; at += size) {
      buffer.set(bytes.subarray(at, at + size));
      reader.push(buffer.subarray(0, bytes.length - at));
    }
    expect(textOf(reader.finish())).toBe(text);
  }
});

test('lines and their numbers do not depend on where the pieces end', () => {
  const piece = fc.string({ unit: fc.constantFrom('a', '\r', '\n'), maxLength: 4 });
  const linesOf = (pieces) => {
    const lines = [];
    const splitter = new LineSplitter((line, hasEnding) => lines.push([splitter.number, line, hasEnding]));
    for (const each of pieces) splitter.push(each);
    splitter.finish();
    return lines;
  };
  const same = fc.property(
    fc.array(piece),
    (pieces) => void expect(linesOf(pieces)).toEqual(linesOf([pieces.join('')])),
  );
  fc.assert(same, { seed: 1, numRuns: 300 });
});

test.each([
  ['zeros', '', '\0', 1, 'not a Coldsnap replay'],
  ['a signature and zeros', Buffer.from(SIGNATURE), '\0', 1, 'fails its CRC'],
  ['a line without an end', `${logOf(HEADER)}\n{`, 'x', 17, 'line 2 is longer than the limit'],
  ['comments', '', `#${'.'.repeat(1022)}\n`, 33, 'without a new tick'],
])('an endless stream of %s is refused early', (_, start, filling, megabytes, cause) => {
  const reader = new LogReader(() => freezeTagCodec);
  const piece = Buffer.alloc(MEGABYTE, filling);
  const read = () => {
    reader.push(Buffer.from(start));
    for (let count = 0; count < megabytes; count++) reader.push(piece);
  };
  expect(refusalOf(read).message).toContain(cause);
});

test('only the binary form is refused for the size of its file', () => {
  const read = (bytes) => new LogReader(() => freezeTagCodec, REPLAY_LIMITS.fileBytes + 1).push(bytes);
  expect(refusalOf(() => read(peer.bytes())).problem).toBe('too-large');
  expect(() => read(Buffer.from(text))).not.toThrow();
});

test('the quick check of a plain line agrees with the schema', () => {
  const value = fc.oneof(fc.integer(), fc.constantFrom(2 ** 31, 0.5, -1, null, '1', ['jump'], {}));
  const command = fc.dictionary(fc.constantFrom('yaw', 'buttons', 'claimSeat', 'wind'), value, {
    maxKeys: 2,
  });
  const seat = fc.constantFrom('0', '1', '7', '8', '01', '-1', '');
  const line = fc.record({
    tick: fc.oneof(fc.nat(), value),
    commands: fc.dictionary(seat, fc.oneof({ arbitrary: command, weight: 9 }, value), { maxKeys: 2 }),
  });
  const outcome = (given, parseLine) => {
    try {
      return JSON.parse(JSON.stringify({ ...parseLine(given), comment: undefined }));
    } catch (error) {
      return error.message;
    }
  };
  const game = { seats: 2, commandFields: [{ name: 'yaw', kind: 'axis', bits: 16 }] };
  const parsers = [1, 2].map((version) => freezeTagCodec.lineParser({ version }));
  parsers.push(genericCodec.lineParser({ game }));
  // A comment sends a line to the schema.
  const agrees = fc.property(line, fc.constantFrom(...parsers), (given, parseLine) => {
    expect(outcome(given, parseLine)).toEqual(outcome({ ...given, comment: '' }, parseLine));
  });
  fc.assert(agrees, { seed: 2, numRuns: 1000 });
});

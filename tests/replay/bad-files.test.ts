import fc from 'fast-check';
import { deflateSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { REPLAY_LIMITS, ReplayError, readReplay, verifyReplay } from '../../src/api/replay.ts';
import { arenaAsOf, loadArena } from '../../src/level/arenas/index.ts';
import { joinBytes } from '../../src/level/bytes.ts';
import { ChunkKind, frameChunk, jsonChunk, SIGNATURE } from '../../src/replay/chunk.ts';
import { HEADER, logOf, refusalOf, startPeer } from './matches.ts';

const play = (file, options) => verifyReplay(readReplay(file), options);
const binary = (...chunks) => joinBytes([SIGNATURE, ...chunks]);
const withHeader = (changes) => logOf({ ...HEADER, ...changes });

const peer = startPeer({ teamSize: 1 }).play(200);
peer.recorder.finish();
const good = peer.bytes();
const [header, firstTicks, lastTicks, end] = peer.chunks;
const station = loadArena('station').physics;

test.each([
  ['no bytes', new Uint8Array(), 'empty', 'the file is empty'],
  ['only blank lines', '\ufeff\r\n \n', 'empty', 'the file is empty'],
  ['a picture', Buffer.from('\x89PNG\r\n\x1a\n\0\0\0\rIHDR', 'latin1'), 'foreign', 'not a Coldsnap replay'],
  ['other JSON', '{"name":"coldsnap"}', 'foreign', 'not a Coldsnap replay'],
  ['a desync report', '{\n"format": "coldsnap-desync"\n}', 'foreign', 'it is a desync report'],
  ['a header over several lines', JSON.stringify(HEADER, null, 2), 'invalid', 'line 1: it is not JSON'],
  ['a newer format', binary(jsonChunk({ ...HEADER, version: 99, level: 5 })), 'newer', 'format version 99'],
  [
    'a newer simulation',
    withHeader({ simulation: 99, rules: { wind: 1 } }),
    'newer',
    'simulation version 99',
  ],
  ['an unknown rule', withHeader({ rules: { wind: 1 } }), 'invalid', 'line 1: there is no rule "wind"'],
  ['a rule out of range', withHeader({ rules: { teamSize: 9 } }), 'invalid', 'teamSize must be'],
  ['a missing map', withHeader({ level: 'q3dm17' }), 'needs-map', 'it needs the map "q3dm17"'],
  [
    'a changed arena',
    withHeader({ level: { name: 'station', hash: '0'.repeat(16) } }),
    'needs-map',
    arenaAsOf('station', 1).physics.hash,
  ],
  [
    'a shapeless level',
    withHeader({ level: { name: 'x', data: { brushes: [1] } } }),
    'invalid',
    'level.data.brushes.0',
  ],
  [
    'a level without spawns',
    withHeader({ level: { name: 'x', data: { ...station.data, spawns: [] } } }),
    'invalid',
    'its level: ',
  ],
  ['a year of ticks', logOf(HEADER, { tick: 2e9 }), 'too-large', 'limit of 5184000 ticks'],
  ['a missing chunk', joinBytes([header, lastTicks, end]), 'invalid', 'for tick 180, where 0 is due'],
  ['a missing last chunk', joinBytes([header, firstTicks, end]), 'invalid', 'for tick 200, where 180 is due'],
  ['bytes after the end', joinBytes([good, Uint8Array.of(0)]), 'damaged', 'goes on after its end'],
  ['an unknown chunk', joinBytes([header, frameChunk(1, end)]), 'invalid', 'its kind, 1, is not known'],
  [
    'changed line endings',
    Buffer.from(Buffer.from(good).toString('latin1').replaceAll('\r\n', '\n'), 'latin1'),
    'damaged',
    'damaged',
  ],
  [
    'an unknown field',
    logOf(HEADER, { tick: 0, segment: 'join', snapshot: { wind: 1 } }),
    'invalid',
    'unknown field "wind"',
  ],
  [
    'a misplaced snapshot',
    logOf(HEADER, { tick: 9, segment: 'join', snapshot: {} }),
    'invalid',
    '"game.tick"',
  ],
])('%s gets its own message', (_, file, problem, words) => {
  expect(refusalOf(() => play(file))).toEqual({ problem, message: expect.stringContaining(words) });
});

test('a map is accepted by its hash, whatever it is called', () => {
  const log = logOf({ ...HEADER, level: { name: 'imported', hash: station.hash } }, { tick: 5 });
  expect(play(log, { map: station }).ticks).toBe(5);
  expect(refusalOf(() => play(log, { map: loadArena('glacier').physics })).message).toContain(
    'the one given has',
  );
});

test('an embedded arena plays although no such arena is built in', () => {
  const text = startPeer({ embed: true }).play(30).text().replace('"name":"station"', '"name":"retired"');
  expect(play(text)).toMatchObject({ ok: true, checksumsCompared: 2 });
});

test('inflating stops at the limit, for one chunk or for many together', () => {
  const comment = (length) => ({ tick: 0, comment: ' '.repeat(length) });
  const bomb = frameChunk(ChunkKind.Json, deflateSync(new Uint8Array(2 * REPLAY_LIMITS.jsonBytes)));
  const share = jsonChunk(comment(REPLAY_LIMITS.jsonBytes / 8));
  for (const file of [binary(bomb), joinBytes([header, ...Array(9).fill(share)])]) {
    expect(refusalOf(() => readReplay(file))).toEqual({
      problem: 'too-large',
      message: expect.stringContaining('16 MB'),
    });
  }
});

test('any damaged byte is noticed as damage', () => {
  for (let at = 0; at < good.length; at++) {
    const file = good.slice();
    file[at] ^= 1 << (at % 8);
    expect(refusalOf(() => readReplay(file)).problem, `byte ${at}`).toBe('damaged');
  }
});

test('a file cut at any byte is good up to its last whole chunk', () => {
  for (let length = 1; length < good.length; length++) {
    const file = good.subarray(0, length);
    if (length < header.length) {
      expect(refusalOf(() => readReplay(file)).message).toContain('cut short inside its header');
      continue;
    }
    const { cut, segments } = readReplay(file);
    const ticks =
      length < header.length + firstTicks.length ? 0 : length < good.length - end.length ? 180 : 200;
    expect([cut, segments[0].lastTick]).toEqual([true, ticks]);
  }
});

describe('made-up contents are played or refused, and nothing else', () => {
  const extreme = fc.oneof(
    fc.integer(),
    fc.integer({ min: -9, max: 99 }),
    fc.constantFrom(2 ** 31 - 1, -(2 ** 31)),
  );
  const running = {
    commands: Object.fromEntries([0, 1, 2, 3].map((seat) => [seat, { forward: 127, buttons: 13 }])),
  };

  function survives(file) {
    try {
      return play(file).ticks >= 0;
    } catch (error) {
      if (error instanceof ReplayError) return true;
      throw error;
    }
  }

  test('in a snapshot', () => {
    const { world } = startPeer().play(200);
    const changes = fc.dictionary(fc.constantFrom(...world.layout.names.slice(1)), extreme, {
      maxKeys: 120,
      size: 'max',
    });
    const property = fc.property(changes, (changed) => {
      const snapshot = { ...world.layout.save(world.words), ...changed };
      return survives(logOf(HEADER, { tick: 200, segment: 'join', snapshot, ...running }, { tick: 220 }));
    });
    fc.assert(property, { seed: 4, numRuns: 200 });
  });

  test('in a level', () => {
    const { brushes, ...rest } = loadArena('floes').physics.data;
    const small = JSON.stringify({ ...rest, brushes: brushes.slice(0, 5), facets: [], terrains: [] });
    const changes = fc.array(fc.tuple(fc.nat(small.match(/-?\d+/g).length), extreme), {
      minLength: 1,
      maxLength: 4,
    });
    const property = fc.property(changes, (pairs) => {
      const changed = new Map(pairs);
      let at = 0;
      const data = JSON.parse(small.replace(/-?\d+/g, (number) => `${changed.get(at++) ?? number}`));
      return survives(
        logOf({ ...HEADER, level: { name: 'x', data } }, { tick: 0, ...running }, { tick: 20 }),
      );
    });
    fc.assert(property, { seed: 5, numRuns: 100 });
  });

  test('in a chunk whose CRC is right', () => {
    const body = firstTicks.subarray(13);
    const place = fc.oneof(fc.nat(16), fc.nat(body.length - 1));
    const property = fc.property(
      place,
      fc.nat(255),
      fc.option(place),
      fc.constantFrom(ChunkKind.Ticks, ChunkKind.Json),
      (at, byte, length, kind) =>
        survives(joinBytes([header, frameChunk(kind, body.with(at, byte).subarray(0, length ?? undefined))])),
    );
    fc.assert(property, { seed: 6, numRuns: 300 });
  });
});

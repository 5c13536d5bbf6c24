// Each parser gets a good text with pieces changed. It must read the result or refuse it, and never crash.
// Maps, binary replays, settings and the messages between peers are fuzzed beside their other tests.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { REPLAY_LIMITS, ReplayError, readGameReplay, readReplay } from '../src/api/replay.ts';
import { loadTrace } from '../src/cli/load-trace.ts';
import { UnusableInput } from '../src/cli/output.ts';
import { traceProblem } from '../src/lab/trace.ts';
import { parseEntities } from '../src/level/quake/entities.ts';
import { MapError } from '../src/level/quake/limits.ts';
import { readPk3, sourceOf, unpack } from '../src/level/quake/pk3.ts';
import { RelayStream } from '../src/net/peerjs/relay-stream.ts';
import { parseRoomCode } from '../src/net/room-code.ts';
import { MalformedMessage } from '../src/net/wire/bits.ts';
import { pack } from '../src/net/wire/message-pack.ts';
import { readDesyncReport } from '../src/replay/desync-report.ts';
import { tryJson } from '../src/replay/json.ts';
import { parseSignalMessage } from '../src/server/signal-message.ts';
import { buildZip64 } from './level/quake/build-zip.ts';
import { offerTo } from './support/signalling-client.ts';

const folder = mkdtempSync(join(tmpdir(), 'coldsnap-parsers-'));
afterAll(() => rmSync(folder, { recursive: true }));
writeFileSync(join(folder, 'link.down'), '1\n');

const PIECES = ['', ...'{}[]",:\\\n\r#-.e09\0\xff', 'null', '1e999', '99999999999', '"__proto__"', '\n\n'];
const bytesOf = (text) => Buffer.from(text, 'latin1');
const textOf = (bytes) => Buffer.from(bytes).toString('latin1');
const released = (name) => readFileSync(new URL(`release/${name}`, import.meta.url), 'latin1');

const zip64 = buildZip64({ 'maps/a.bsp': Buffer.from('brr') });

function changed(good) {
  const edit = fc.tuple(fc.nat(good.length), fc.nat(4), fc.constantFrom(...PIECES));
  return fc
    .array(edit, { minLength: 1, maxLength: 3 })
    .map((edits) =>
      edits.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), good),
    );
}

function readTrace(text) {
  writeFileSync(join(folder, 'link.up'), bytesOf(text));
  expect(traceProblem(loadTrace(join(folder, 'link')).up)).toBeNull();
}

function readArchive(text) {
  for (const entry of readPk3(sourceOf('a.pk3', bytesOf(text)))) unpack(entry, 1 << 20);
}

test.each([
  ['a text log', released('1/loose.jsonl'), (text) => readReplay(bytesOf(text)), ReplayError],
  [
    "another game's text log",
    released('2/data.jsonl').split('\n', 12).join('\n'),
    readGameReplay,
    ReplayError,
  ],
  ['a desync report', released('2/desync.json'), readDesyncReport, ReplayError],
  ['a trace', '# A tunnel\n0\n"7",\n7.0\n1.2e+03\n1300\n', readTrace, UnusableInput],
  ['a Zip64 archive', textOf(zip64.read(0, zip64.size)), readArchive, MapError],
  [
    "a map's entities",
    '{\n"classname" "worldspawn"\n}\n// A comment\n{\n"a" "1 2 3"\n}\n',
    parseEntities,
    MapError,
  ],
  [
    'a relay message',
    textOf(
      pack([
        3,
        [
          [8, 0, Uint8Array.of(1, 2)],
          [9, -2, 'status'],
        ],
      ]),
    ),
    (text) => new RelayStream().read(bytesOf(text), 0),
    MalformedMessage,
  ],
])('%s is read or refused', (_, good, read, Refusal) => {
  read(good);
  const survives = (text) => {
    try {
      read(text);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  };
  fc.assert(fc.property(changed(good), survives), { seed: 1, numRuns: 300 });
});

test('a signalling message is for its own room, or is nothing', () => {
  const staysInRoom = (text) => /^coldsnap-R(-|$)/.test(parseSignalMessage(text, 'R')?.dst ?? 'coldsnap-R');
  fc.assert(fc.property(changed(JSON.stringify(offerTo('coldsnap-R-a'))), staysInRoom), {
    seed: 1,
    numRuns: 500,
  });
});

test('a room code that is read from a link reads as itself', () => {
  const isSettled = (code) => code === null || parseRoomCode(code) === code;
  fc.assert(fc.property(changed('http://a/?room=k7m-2qx&b').map(parseRoomCode), isSettled), { seed: 1 });
});

test("JSON's limit on nesting is exact, whatever its strings hold", () => {
  const text = fc.string({ unit: fc.constantFrom(...'[]{}"\\,a') });
  const nest = (inner, depth) => `${`[${JSON.stringify(inner)},`.repeat(depth)}0${']'.repeat(depth)}`;
  const property = fc.property(text, (inner) => {
    expect(tryJson(nest(inner, REPLAY_LIMITS.jsonDepth))[0]).toBe(inner);
    expect(() => tryJson(nest(inner, REPLAY_LIMITS.jsonDepth + 1))).toThrow('nested deeper');
  });
  fc.assert(property, { seed: 1 });
});

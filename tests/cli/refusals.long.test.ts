// Small files that would take seconds and a gigabyte to read. Each must meet the limit that makes it cheap to refuse.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deflateRawSync, gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { afterAll, expect, test } from 'vitest';
import { UnusableInput } from '../../src/cli/output.ts';
import { joinBytes, MEGABYTE } from '../../src/level/bytes.ts';
import { loadWorkingMap } from '../../src/level/quake/load.ts';
import { ChunkKind, frameChunk, SIGNATURE } from '../../src/replay/chunk.ts';
import { buildBsp, libraryOf } from '../level/quake/build-map.ts';
import { HEADER, logOf } from '../replay/matches.ts';
import { callColdsnap } from './run.ts';

const folder = mkdtempSync(join(tmpdir(), 'coldsnap-refusals-'));
afterAll(() => rmSync(folder, { recursive: true }));
writeFileSync(join(folder, 'file.down'), '1\n');

const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
const header = `${logOf(HEADER)}\n`;
const GAME =
  '{"format":"coldsnap-replay","version":2,"game":{"commandFields":[{"name":"p","kind":"axis","bits":2}]}';
const REPORT =
  '{"format":"coldsnap-desync","version":1,"tick":5,"peers":{"local":"a","remote":"b"},"fields":[]';
const named = (count, ending, value) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [at + ending, value]));
const stored = (files) => zipSync(files, { level: 0 });

function run(line, contents) {
  for (const name of ['file', 'file.up']) writeFileSync(join(folder, name), contents);
  return callColdsnap([...line.split(' '), join(folder, 'file')]);
}

test.each([
  [
    'replay info',
    'nested deeper than the limit',
    () => joinBytes([SIGNATURE, frameChunk(ChunkKind.Json, deflateRawSync(nested(1e6)))]),
  ],
  ['replay export', 'nested deeper than the limit', () => `${GAME},"setup":${nested(1e5)}}\n{"tick":5}\n`],
  [
    'replay verify',
    'limit of 100000 values',
    () => `${header}{"tick":0,"commands":[${'{},'.repeat(1e6)}{}]}`,
  ],
  ['replay verify', 'tick 0 has more than the limit', () => header + '{"tick":0}\n'.repeat(1e5)],
  [
    'replay info',
    'at most 2048 fields',
    () => logOf(HEADER, { tick: 0, segment: 'join', snapshot: named(3000, 'x', 0) }),
  ],
  ['replay diff', 'nested deeper than the limit', () => `${REPORT},"more":${nested(1e5)}}`],
  ['replay diff', 'limit of 1 MB for a desync report', () => `${REPORT}}${' '.repeat(MEGABYTE)}`],
  ['replay diff', 'the desync report: it is not JSON: look for a trailing comma', () => `${REPORT},}`],
  ['replay diff', 'the desync report: it is not JSON', () => REPORT],
  ['stress --game tiny --trace', 'more than the limit of 1000 times', () => gzipSync('1\n'.repeat(1e6))],
  ['stress --game tiny --trace', 'limit of 8000000 lines', () => gzipSync('\n'.repeat(9e6))],
  ['map check', 'may have 20 times its size', () => zipSync({ 'in.pk3': new Uint8Array(16 * MEGABYTE) })],
  ['map check', '50 times its packed size', () => zipSync({ 'a.bsp': new Uint8Array(16 * MEGABYTE) })],
  ['map check', 'limit of 4000 maps', () => stored(named(4001, '.bsp', new Uint8Array()))],
  [
    'map check',
    'the archive holds more than the limit',
    () => zipSync({ 'in.pk3': stored(named(64_000, '', new Uint8Array())) }),
  ],
])('%s refuses file %#: %s', async (line, cause, contents) => {
  const error = await run(line, contents()).catch((thrown) => thrown);
  expect([error instanceof UnusableInput, error.message]).toEqual([true, expect.stringContaining(cause)]);
});

test('broken versions of a map are read only up to a limit', () => {
  const withBroken = (megabytes) =>
    stored({
      'a.pk3': stored({ 'maps/a.bsp': buildBsp({}) }),
      'b.pk3': stored({ 'maps/a.bsp': new Uint8Array(megabytes * MEGABYTE) }),
    });
  const load = (megabytes) => loadWorkingMap(libraryOf({ 'all.zip': withBroken(megabytes) }), 'a');
  expect(load(1).level.name).toBe('a');
  expect(() => load(48)).toThrow('neither a Quake 3 map');
});

test.each([
  ['in the fence of a bug report', `\`\`\`json\r\n${REPORT}}\r\n\`\`\`\r\n`],
  ['from PowerShell', Buffer.from(`\ufeff${REPORT}}`, 'utf16le')],
])('a desync report %s is read', async (_, contents) => {
  expect((await run('replay diff', contents)).stdout).toContain('They first differ at tick 5');
});

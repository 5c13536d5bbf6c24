import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { arenaAsOf } from '../../src/level/arenas/index.ts';
import { readReplay, replayToLines } from '../../src/replay/index.ts';
import { callColdsnap } from '../cli/run.ts';
import { EXPECTED, pathOf } from './files.ts';

const RULE_NAMES = Object.keys(JSON.parse(readFileSync(pathOf('floes.jsonl'), 'utf8').split('\n')[0]).rules);

const json = async (...words) => JSON.parse((await callColdsnap(['replay', ...words, '--json'])).stdout);

test('every replay of release 1 has its expected results', () => {
  const files = readdirSync(pathOf('')).filter((file) => /\.(coldsnap|jsonl)$/.test(file));
  expect(Object.keys(EXPECTED.replays).sort()).toEqual(files.sort());
});

test.each(Object.entries(EXPECTED.arenaHashes))('%s is as it was, for simulation 1', (name, hash) => {
  const advice = "put the change behind a test of the version that the arena's plan is given";
  expect(arenaAsOf(name, 1).physics.hash, advice).toBe(hash);
});

describe.each(Object.entries(EXPECTED.replays))(
  "release 1's %s",
  (file, { map, info, verify, exportSha256 }) => {
    test('holds what it held, and ends on the same checksum', async () => {
      expect(await json('info', pathOf(file))).toMatchObject(info);
      expect(await json('verify', pathOf(file), ...(map ? ['--map', pathOf(map)] : []))).toMatchObject(
        verify,
      );
    });

    test('exports the same lines, in format 1', async () => {
      const { stdout } = await callColdsnap(['replay', 'export', pathOf(file)]);
      const headerEnd = stdout.indexOf('\n');
      const { version, simulation, rules } = JSON.parse(stdout.slice(0, headerEnd));
      expect([version, simulation, Object.keys(rules)]).toEqual([1, 1, RULE_NAMES]);
      expect(createHash('sha256').update(stdout.slice(headerEnd)).digest('hex')).toBe(exportSha256);
      expect(`${[...replayToLines(readReplay(stdout))].slice(1).join('\n')}\n`).toBe(
        stdout.slice(headerEnd + 1),
      );
    });
  },
);

test('a bare log still verifies when --map names its arena', async () => {
  const file = 'floes.bare.jsonl';
  expect(await json('verify', pathOf(file), '--map', 'floes')).toMatchObject(EXPECTED.replays[file].verify);
});

test("release 1's desync report is still explained", async () => {
  expect(await json('diff', pathOf('desync.json'))).toMatchObject(EXPECTED.desync);
});

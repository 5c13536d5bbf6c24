import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  gameReplayToLines,
  Playback,
  readGameReplay,
  readReplay,
  replayToLines,
  verifyGameReplay,
} from '../../src/api/replay.ts';
import { loadCourse } from '../../src/level/arenas/courses.ts';
import { arenaAsOf } from '../../src/level/arenas/index.ts';
import { callColdsnap } from '../cli/run.ts';
import { data, engine, flat } from './2/games.ts';
import { tally, towers } from './3/games.ts';
import { RELEASES } from './files.ts';

const GAMES = { data, engine, flat, tally, towers };
const json = async (...words) => JSON.parse((await callColdsnap(['replay', ...words, '--json'])).stdout);

describe.each(RELEASES)('release $number', ({ version, pathOf, expected }) => {
  test('every replay has its expected results', () => {
    const files = readdirSync(pathOf('')).filter((file) => /\.(coldsnap|jsonl)$/.test(file));
    const own = Object.keys(expected.replays).filter((file) => !file.includes('/golden/'));
    expect(own.sort()).toEqual(files.sort());
  });

  test.each(Object.entries(expected.arenaHashes))('%s is as it was, for its simulation', (name, hash) => {
    const advice = "put the change behind a test of the version that the arena's plan is given";
    expect(arenaAsOf(name, version).physics.hash, advice).toBe(hash);
  });

  describe.each(Object.entries(expected.replays))('%s', (file, { map, game, info, verify, exportSha256 }) => {
    const path = pathOf(file);

    test('holds what it held, and ends on the same checksum', async () => {
      expect(await json('info', path)).toMatchObject(info);
      const verdict = game
        ? verifyGameReplay(readGameReplay(readFileSync(path)), GAMES[game])
        : await json('verify', path, ...(map ? ['--map', pathOf(map)] : []));
      expect(verdict).toMatchObject(verify);
    });

    test('exports the same lines, in its own format', async () => {
      const { stdout } = await callColdsnap(['replay', 'export', path]);
      const headerEnd = stdout.indexOf('\n');
      const header = JSON.parse(stdout.slice(0, headerEnd));
      expect(header.version).toBe(version);
      if (!game) expect(header.simulation).toBe(version);
      expect(createHash('sha256').update(stdout.slice(headerEnd)).digest('hex')).toBe(exportSha256);
      const again = game ? gameReplayToLines(readGameReplay(stdout)) : replayToLines(readReplay(stdout));
      expect(`${[...again].slice(1).join('\n')}\n`).toBe(stdout.slice(headerEnd + 1));
    });
  });

  test('its desync report is still explained', async () => {
    expect(await json('diff', pathOf('desync.json'))).toMatchObject(expected.desync);
  });
});

test('a bare log still verifies when --map names its arena', async () => {
  const [{ pathOf, expected }] = RELEASES;
  const file = 'floes.bare.jsonl';
  expect(await json('verify', pathOf(file), '--map', 'floes')).toMatchObject(expected.replays[file].verify);
});

describe('release 3', () => {
  const { pathOf, expected } = RELEASES[2];

  test.each(Object.entries(expected.courseHashes))('the course of %s is as it was', (name, hash) => {
    expect(loadCourse(name).physics.hash, 'the best runs that players have stored would be refused').toBe(
      hash,
    );
  });

  test('a replay knows who held a seat on each tick, also while they were away', () => {
    const playback = new Playback(readReplay(readFileSync(pathOf('instafreeze.coldsnap'))));
    const holders = [0, 130, 216, 700].map((tick) => {
      playback.seek(tick);
      return [playback.players[1]?.name, playback.names[1] ?? 'a bot'];
    });
    expect(holders).toEqual([
      ['Ada', 'Ada'],
      [undefined, 'a bot'],
      ['Bo', 'Bo'],
      ['Bo', 'a bot'],
    ]);
  });
});

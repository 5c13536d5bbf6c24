import { once } from 'node:events';
import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openMapFolder } from '../../src/cli/map-folder.ts';
import { MEGABYTE } from '../../src/level/bytes.ts';
import { buildBsp, buildPk3, buildPng, furnishedMap, loadFiles, STONE } from '../level/quake/build-map.ts';
import { startTestServer } from './fixture.ts';

const POND = buildBsp({});
const YARD = furnishedMap();
const hashOf = (name, file) => loadFiles({ [name]: file }, 'pond').level.physics.hash;
const padded = (bsp, fill) => Buffer.concat([bsp, Buffer.alloc(16 * MEGABYTE, fill)]);

async function serve(files) {
  const folder = mkdtempSync(join(tmpdir(), 'coldsnap-maps-'));
  const put = (name, bytes) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  };
  for (const [name, bytes] of Object.entries(files)) put(name, bytes);
  const printed = [];
  vi.spyOn(process.stderr, 'write').mockImplementation((text) => printed.push(text));
  const maps = openMapFolder(folder);
  const { url, close } = await startTestServer({ maps });
  onTestFinished(async () => {
    vi.restoreAllMocks();
    await close();
    rmSync(folder, { recursive: true, force: true });
  });
  const ask = (path) => fetch(url + path);
  const offered = async () => (await (await ask('config.json')).json()).maps;
  const download = async (path) => new Uint8Array(await (await ask(path)).arrayBuffer());
  return { folder, maps, url, put, printed, ask, offered, download };
}

test('a file that changes is served as it is now', async () => {
  const { put, download } = await serve({ 'pond.pk3': buildPk3({ 'maps/pond.bsp': POND }) });
  expect(hashOf('a.pk3', await download('maps/pond.pk3'))).toBe(hashOf('pond.bsp', POND));
  put('pond.pk3', buildPk3({ 'readme.txt': 'Second edition', 'maps/pond.bsp': YARD }));
  expect(hashOf('a.pk3', await download('maps/pond.pk3'))).toBe(hashOf('pond.bsp', YARD));
});

test('files that are added, renamed and removed are followed, and a half-copied one is reported once', async () => {
  const { folder, put, ask, offered, printed } = await serve({ 'pond.bsp': POND });
  put('лёд.bsp', YARD.subarray(0, 500));
  expect([await offered(), await offered()]).toEqual([['pond'], ['pond']]);
  expect(printed).toEqual([expect.stringMatching(/skipped лёд.bsp: .*cut short/)]);
  put('лёд.bsp', YARD);
  expect((await ask('maps/лёд.pk3')).status).toBe(200);
  renameSync(join(folder, 'pond.bsp'), join(folder, 'pool.bsp'));
  expect([(await ask('maps/pond.pk3')).status, await offered()]).toEqual([404, ['pool', 'лёд']]);
  rmSync(folder, { recursive: true });
  expect(await offered()).toEqual([]);
});

test('a download whose file changes under it breaks off, rather than end as a mixture', async () => {
  const { url, put } = await serve({ 'pond.bsp': padded(POND, 1) });
  const [response] = await once(get(`${url}maps/pond.pk3`), 'response');
  put('pond.bsp', padded(POND, 2));
  await expect(once(response.resume(), 'end')).rejects.toThrow('aborted');
});

test('a large map is read in small pieces, as they are asked for', async () => {
  const { folder, maps } = await serve({ 'pond.bsp': padded(POND, 1) });
  const sizes = Array.from(maps.bundle('pond').chunks(), ({ length }) => length);
  expect(Math.max(...sizes)).toBeLessThan(MEGABYTE);
  const chunks = maps.bundle('pond').chunks()[Symbol.iterator]();
  for (let count = 0; count < 3; count++) chunks.next();
  rmSync(join(folder, 'pond.bsp'));
  expect(() => chunks.next()).toThrow(/^the server cannot read this file just now$/);
});

test('an unpacked folder is offered with its textures, titles and level shots', async () => {
  const shot = buildPng([9, 9, 9]);
  const { ask, download } = await serve({
    'maps/pond.bsp': POND,
    'maps/yard.bsp': YARD,
    [`${STONE.name}.png`]: buildPng([1, 2, 3]),
    'levelshots/pond.png': shot,
    'scripts/pond.arena': '{ map "pond" longname "Duck Pond" }',
  });
  const lines = (await (await ask('maps/index.jsonl')).text()).trim().split('\n');
  expect(lines.map((line) => JSON.parse(line))).toEqual([
    { name: 'pond', title: 'Duck Pond', players: 2, shot: 'pond.shot' },
    { name: 'yard', title: expect.any(String), players: 2 },
  ]);
  expect(await download('maps/pond.shot')).toEqual(new Uint8Array(shot));
  expect((await ask('maps/yard.shot')).status).toBe(404);
  expect(loadFiles({ 'a.pk3': await download('maps/pond.pk3') }, 'pond').level.warnings).toEqual([]);
});

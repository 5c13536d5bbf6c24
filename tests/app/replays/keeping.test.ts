// @vitest-environment happy-dom

import { IDBFactory } from 'fake-indexeddb';
import fc from 'fast-check';
import { unzipSync, zipSync } from 'fflate';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Recorder, readReplay } from '../../../src/api/replay.ts';
import { createRules } from '../../../src/sim/rules.ts';
import { buildPk3, loadFiles } from '../../level/quake/build-map.ts';
import { recordScript, SCRIPTS } from '../../sim/modes/time-trial/script.ts';
import { fileOf, newMap, openPage, TEXTURES, until } from '../maps/page.ts';
import { memoryStorage } from '../support.ts';

/** Loads the page anew, so that it remembers only what the browser has stored. */
async function load({ isAnotherBrowser = false } = {}) {
  vi.resetModules();
  if (isAnotherBrowser)
    vi.stubGlobal('indexedDB', new IDBFactory()).stubGlobal('localStorage', memoryStorage());
  const { ReplayLibrary } = await import('../../../src/app/replays/library.ts');
  const { SettingsStore } = await import('../../../src/app/settings/store.ts');
  const store = await (await import('../../../src/app/replays/store.ts')).replayStore();
  const settings = new SettingsStore({ name: isAnotherBrowser ? 'Puffin' : 'Pebble', reducedMotion: false });
  const scenes = [];
  const library = new ReplayLibrary((scene) => scenes.push(scene), settings);
  const problem = () => library.problem.value?.map((part) => part.user ?? part).join('');
  async function open(file) {
    library.openFiles([file]);
    await until(() => expect(library.isBusy.value).toBe(false));
  }
  /** How many textures the match is drawn with, if it plays. */
  async function watch(match) {
    await library.watch(match);
    return scenes.pop()?.level.scenery.images.length;
  }
  return { store, settings, library, scenes, problem, open, watch };
}

/** A guest's browser after one match, on a map that is only in its cache. */
async function afterMatch(storage?) {
  await openPage();
  vi.stubGlobal('navigator', { storage });
  const downloads = [];
  const spies = [
    vi.spyOn(URL, 'createObjectURL').mockImplementation((blob) => `blob:${downloads.push(blob)}`),
    vi.spyOn(HTMLAnchorElement.prototype, 'click').mockImplementation(() => {}),
  ];
  onTestFinished(() => spies.forEach((spy) => void spy.mockRestore()));
  const bundle = buildPk3({ 'maps/pond.bsp': newMap(), ...TEXTURES });
  const { level } = loadFiles({ 'pond.pk3': bundle }, 'pond');
  const page = await load();
  const cache = await import('../../../src/app/maps/cache.ts');
  const { hashOf } = await import('../../../src/app/maps/jobs.ts');
  await cache.writeCached({ name: 'pond', hash: level.physics.hash, bundleHash: hashOf(bundle) }, bundle, 0);
  const file = new Recorder({ level, rules: createRules(), seed: 1 }).toBytes();
  const match = {
    ...{ id: 'a', startedAtMs: 5, updatedAtMs: 5, levelName: 'pond', levelTitle: 'Duck Pond' },
    ...{ people: ['Zoë'], ticks: 0, scores: [3, 1], bytes: file.length, isFinished: true, isDecided: true },
  };
  await page.store.append(match, 0, file);
  const downloaded = () => fileOf('download', downloads.at(-1));
  return { ...page, cache, match, downloads, downloaded, hash: level.physics.hash };
}

const dropCache = () =>
  new Promise((onsuccess) => Object.assign(indexedDB.deleteDatabase('coldsnap-maps'), { onsuccess }));

test('a kept match plays once the cache has dropped its map, which goes only with the match', async () => {
  const { library, match, hash } = await afterMatch();
  await library.setKept(match, true);
  await dropCache();
  const later = await load();
  expect(await later.watch(match)).toBe(1);
  await later.library.delete(match);
  expect(await later.store.readMap(hash)).toBeUndefined();
});

test('a match that an earlier release kept gets its map when the list is opened', async () => {
  const { store, match } = await afterMatch();
  await store.setKept(match.id, true);
  await load();
  await until(async () => expect(await store.hasMap(match.id)).toBe(true));
});

test("the cache drops a stored match's map last", async () => {
  const { cache } = await afterMatch();
  for (let at = 1; at <= cache.CACHE_LIMITS.maps; at++)
    await cache.writeCached(
      { name: 'other', hash: '', bundleHash: `${at}` },
      Uint8Array.of(0),
      at,
      new Set(['pond']),
    );
  expect((await cache.cachedMaps()).map(({ bundleHash }) => bundleHash)).not.toContain('1');
  expect((await cache.cachedMaps()).at(-1).name).toBe('pond');
});

test('a downloaded match plays in a browser that has never seen its map', async () => {
  const { library, match, downloaded } = await afterMatch();
  await library.download(match);
  const other = await load({ isAnotherBrowser: true });
  await other.open(downloaded());
  expect(other.scenes[0].level.scenery.images).toHaveLength(1);
});

test.each([
  ['is persistent', { persisted: async () => true }, 0],
  [
    'waits on a question to the player',
    { persisted: async () => false, persist: () => new Promise(() => {}) },
    1,
  ],
  ['cannot be asked, as on plain http', undefined, 1],
])('where storage %s, Keep downloads a copy only if it has to', async (_, storage, count) => {
  const { library, match, downloads } = await afterMatch(storage);
  await library.setKept(match, true);
  await library.setKept(match, false);
  expect(downloads).toHaveLength(count);
  for (const copy of downloads)
    expect(readReplay(new Uint8Array(await copy.arrayBuffer())).mapFile).toBeDefined();
});

test.each(['download', 'watch', 'setKept'])(
  '%s of a match that another tab deleted says so',
  async (action) => {
    const { library, match, downloads, problem } = await afterMatch();
    await (await load()).store.delete(match.id);
    await library[action](match, true);
    expect([problem(), downloads, library.matches.value]).toEqual([
      expect.stringContaining('has been deleted'),
      [],
      [],
    ]);
  },
);

async function exported() {
  const page = await afterMatch();
  page.settings.change({ gamma: 2 });
  await page.library.setKept(page.match, true);
  await page.library.exportAll();
  const files = unzipSync(new Uint8Array(await page.downloaded().arrayBuffer()));
  return { ...page, files, other: await load({ isAnotherBrowser: true }) };
}

test('a backup brings matches, marks, maps and settings to another browser, and adds nothing twice', async () => {
  const { match, downloaded, other } = await exported();
  other.settings.change({ volume: 0.2 });
  await other.open(downloaded());
  await other.open(downloaded());
  expect([other.problem(), other.library.matches.value]).toEqual([undefined, [{ ...match, isKept: true }]]);
  expect(other.settings.current).toMatchObject({ name: 'Pebble', gamma: 2, volume: 0.2 });
  expect(await other.watch(match)).toBe(1);
});

test('a damaged match in a backup is named, and blocks no other', async () => {
  const { files, other } = await exported();
  const list = JSON.parse(Buffer.from(files['coldsnap-backup.json']));
  list.matches.unshift({ ...list.matches[0], id: 'b', file: 'bad' });
  const changed = { 'coldsnap-backup.json': Buffer.from(JSON.stringify(list)), bad: Buffer.from('brr') };
  await other.open(fileOf('b', zipSync({ ...files, ...changed })));
  expect(other.problem()).toContain('left out bad: not a Coldsnap replay');
  expect(other.library.matches.value).toMatchObject([{ id: 'a' }]);
});

test('a backup with any byte changed, or cut anywhere, is imported or refused with a cause', async () => {
  const { downloaded, other } = await exported();
  const good = new Uint8Array(await downloaded().arrayBuffer());
  const property = fc.asyncProperty(
    fc.nat(good.length - 1),
    fc.nat(255),
    fc.boolean(),
    async (at, byte, isCut) => {
      await other.open(fileOf('a.coldsnap-backup', isCut ? good.subarray(0, at) : good.with(at, byte)));
      expect(other.problem() ?? '').toMatch(
        /^$|^Cannot open a.coldsnap-backup: (it |the archive |\S+ is missing)|^The import left out /,
      );
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test("a backup holds the best runs, and its import keeps the faster of a course's two", async () => {
  const { library, downloaded } = await afterMatch();
  const keep = async (course, style) =>
    (await import('../../../src/app/time-trial/records.ts')).keepIfBest(
      recordScript(course, SCRIPTS[course][style]),
    );
  expect([await keep('rink', 'hop'), await keep('rink', 'run'), await keep('floes', 'run')]).toEqual([
    true,
    false,
    true,
  ]);
  await library.exportAll();
  const other = await load({ isAnotherBrowser: true });
  await keep('floes', 'strafe');
  await other.open(downloaded());
  expect(other.library.news.value.words).toBe('Imported 1 match, 1 best run and the settings.');
  const { readBest } = await import('../../../src/app/time-trial/bests.ts');
  expect([readBest('rink').medals, readBest('floes').medals]).toEqual([2, 3]);
});

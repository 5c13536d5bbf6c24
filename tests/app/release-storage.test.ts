// Each release's `browser.json` is what its page stored once it had been set up and played in.
import 'fake-indexeddb/auto';
import { readFileSync } from 'node:fs';
import { IDBFactory } from 'fake-indexeddb';
import { openDB } from 'idb';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { SeatKeeper } from '../../src/api/net.ts';
import { loadReplayMap, readReplay, verifyReplay } from '../../src/api/replay.ts';
import { cachedMaps, readCached, writeCached } from '../../src/app/maps/cache.ts';
import { Catalogue } from '../../src/app/maps/catalogue.ts';
import { importBundle } from '../../src/app/maps/jobs.ts';
import { notesOf } from '../../src/app/play/seat-notes.ts';
import { parseChoices } from '../../src/app/play/setup.ts';
import { sceneFor } from '../../src/app/replays/scene.ts';
import { ReplayStore } from '../../src/app/replays/store.ts';
import { keptSuggestion } from '../../src/app/settings/names.ts';
import { SettingsStore } from '../../src/app/settings/store.ts';
import { nextPersona } from '../../src/app/split-screen/personas.ts';
import { readBest } from '../../src/app/time-trial/bests.ts';
import { bestGhost } from '../../src/app/time-trial/records.ts';
import { RELEASES } from '../release/files.ts';
import { finishJobs, stubImportWorker } from './maps/worker.ts';
import { memoryStorage } from './support.ts';

const [FIRST, SECOND, THIRD] = RELEASES;
const BROWSER = FIRST.readJson('browser.json');

const valuesIn = (store, { databases } = BROWSER) =>
  databases
    .flatMap(({ stores }) => stores)
    .find(({ name }) => name === store)
    .records.map(({ value }) => value);

function contentsOf({ value, bytes, blob }) {
  if (blob) return new Blob([Buffer.from(blob, 'base64')]);
  return bytes ? new Uint8Array(Buffer.from(bytes, 'base64')) : value;
}

async function restoreDatabase({ name, version, stores }) {
  const database = await openDB(name, version, {
    upgrade(fresh) {
      for (const { name: storeName, keyPath, records } of stores) {
        const store = fresh.createObjectStore(storeName, { keyPath });
        for (const record of records) store.put(contentsOf(record), keyPath ? undefined : record.key);
      }
    },
  });
  database.close();
}

async function restoreDatabases({ databases }) {
  vi.stubGlobal('indexedDB', new IDBFactory());
  await Promise.all(databases.map(restoreDatabase));
}

function restoreStorage(browser) {
  for (const area of ['localStorage', 'sessionStorage'])
    vi.stubGlobal(area, memoryStorage(new Map(Object.entries(browser[area] ?? {}))));
}

const openSettings = () => new SettingsStore({ name: 'Pebble', reducedMotion: false });

beforeEach(() => restoreDatabases(BROWSER));
afterEach(() => finishJobs().then(() => vi.unstubAllGlobals()));

test.each(RELEASES)("release $number's settings keep their values", ({ readJson, expected }) => {
  restoreStorage(readJson('browser.json'));
  expect(openSettings().current).toMatchObject(expected.settings);
});

test("release 1's cached map is listed, and reads to the hash on its label", async () => {
  const [label] = valuesIn('labels');
  expect(await cachedMaps()).toMatchObject([label]);
  const { level } = importBundle(await readCached(label.bundleHash), label.name, label.bundleHash, 1);
  expect(level.physics.hash).toBe(label.hash);
});

test("release 1's stored matches are listed and verify, even once a later importer has relabelled their map", async () => {
  await stubImportWorker();
  const [label] = valuesIn('labels');
  await writeCached({ ...label, hash: '0123456789abcdef' }, await readCached(label.bundleHash), 0);
  const store = await ReplayStore.open();
  const matches = await store.list();
  expect(matches).toMatchObject(valuesIn('matches').sort((a, b) => b.startedAtMs - a.startedAtMs));
  const scenery = [];
  for (const { id } of matches) {
    const replay = readReplay(await store.read(id));
    const { level } = await sceneFor(replay);
    expect(verifyReplay(replay, { map: level.physics })).toMatchObject(FIRST.expected.storedMatches[id]);
    scenery.push([level.scenery.kind, (level.scenery.images ?? level.scenery.props).length > 0]);
  }
  expect(scenery, 'each is drawn with its images or props').toEqual([
    ['quake', true],
    ['arena', true],
  ]);
});

test("release 1's stored matches can be marked, and its cached map described, with nothing lost", async () => {
  await stubImportWorker();
  const [{ id }] = valuesIn('matches');
  const store = await ReplayStore.open();
  await store.setKept(id, true);
  await store.trim();
  const matches = await store.list();
  expect(matches).toHaveLength(valuesIn('matches').length);
  expect(matches.filter(({ isKept }) => isKept)).toMatchObject([{ id }]);

  const [label] = valuesIn('labels');
  await new Catalogue().refresh(new AbortController().signal);
  const about = { title: expect.any(String), players: expect.any(Number) };
  await vi.waitFor(async () => expect(await cachedMaps()).toMatchObject([{ ...label, about }]));
});

test("release 2's stored match is still marked to be kept, and verifies", async () => {
  await restoreDatabases(SECOND.readJson('browser.json'));
  const [[id, verdict]] = Object.entries(SECOND.expected.storedMatches);
  const store = await ReplayStore.open();
  expect(await store.list()).toMatchObject([{ id, isKept: true, people: ['Zoë'] }]);
  const replay = readReplay(await store.read(id));
  const map = loadReplayMap(replay, readFileSync(SECOND.pathOf('mill.pk3')));
  expect(verifyReplay(replay, { map })).toMatchObject(verdict);
});

describe('release 3', () => {
  const browser = THIRD.readJson('browser.json');
  const [match] = valuesIn('matches', browser);
  const { record } = THIRD.expected.replays['rink.run.coldsnap'].verify;

  /** Loads the page's code anew, so that it holds no database or map from an earlier test. */
  async function openBrowser(stored) {
    restoreStorage(stored);
    await restoreDatabases(stored);
    await stubImportWorker();
    // A map that lacks an image is also looked for on the server, which here offers none.
    vi.stubGlobal('location', new URL('http://localhost/'));
    vi.stubGlobal('fetch', async () => new Response('', { status: 404 }));
    vi.resetModules();
  }

  async function expectKeptMatch() {
    const store = await ReplayStore.open();
    expect(await store.list()).toEqual([{ ...match, isKept: true }]);
    expect(await store.hasMap(match.id)).toBe(true);
    const replay = readReplay(await store.read(match.id));
    const { level } = await (await import('../../src/app/replays/scene.ts')).sceneFor(replay);
    expect(verifyReplay(replay, { map: level.physics })).toMatchObject(
      THIRD.expected.storedMatches[match.id],
    );
  }

  function expectBestRun() {
    const { course, runner, splits, ticks } = record;
    expect(readBest(course)).toMatchObject({ ticks, medals: 3 });
    expect(bestGhost(course)).toMatchObject({ runner, splits, ticks, medals: 3, poses: { length: ticks } });
  }

  test('its kept match plays on the map that was kept with it, with no cache', async () => {
    const databases = browser.databases.filter(({ name }) => name === 'coldsnap-replays');
    await openBrowser({ databases });
    await expectKeptMatch();
  });

  test('its cached map is listed, and reads to the hash on its label', async () => {
    await restoreDatabases(browser);
    const [label] = valuesIn('labels', browser);
    expect(await cachedMaps()).toMatchObject([label]);
    const { level } = importBundle(await readCached(label.bundleHash), label.name, label.bundleHash, 2);
    expect(level.physics.hash).toBe(label.hash);
  });

  test('its best run keeps its time, its medals and its ghost', () => {
    restoreStorage(browser);
    expectBestRun();
  });

  test('its pad player and its suggested name come back', () => {
    restoreStorage(browser);
    expect(nextPersona([])).toEqual({ name: 'Åke', hat: 'Feelers', scarf: 'Dots' });
    expect(keptSuggestion()).toBe(JSON.parse(browser.localStorage['coldsnap.suggested-name']));
  });

  test.each(['localStorage', 'sessionStorage'])(
    'its seat is found in %s, with the pads and choices',
    (area) => {
      restoreStorage({ [area]: browser[area] });
      const { code, secret, datedMs } = JSON.parse(browser.sessionStorage['coldsnap.seat']);
      const clock = vi.spyOn(Date, 'now').mockReturnValue(datedMs + 1000);
      onTestFinished(() => clock.mockRestore());
      const seat = new SeatKeeper(code);
      expect(seat.kept).toMatchObject({ secret, name: 'Zoë', wasHost: true });
      const { pads, choices } = notesOf(seat);
      expect(pads).toEqual([null, '1 Test pad']);
      expect(parseChoices(choices)).toMatchObject({ level: { name: 'mühle' }, rules: { scoreLimit: 7 } });
    },
  );

  test('its backup brings the settings, the match, its map and the best run to an empty browser', async () => {
    await openBrowser({ databases: [] });
    const { openBackup } = await import('../../src/app/replays/backup/index.ts');
    const file = new File([readFileSync(THIRD.pathOf('all.coldsnap-backup'))], 'all.coldsnap-backup');
    expect(await openBackup(openSettings(), file)).toMatchObject({
      words: 'Imported 1 match, 1 best run and the settings.',
      problem: undefined,
    });
    expect(openSettings().current).toMatchObject(THIRD.expected.settings);
    await expectKeptMatch();
    expectBestRun();
  });

  test('its downloaded replay plays in an empty browser, on the map that it carries', async () => {
    await openBrowser({ databases: [] });
    const replay = readReplay(readFileSync(THIRD.pathOf('mill.carried.coldsnap')));
    const { level } = await (await import('../../src/app/replays/scene.ts')).sceneFor(replay);
    expect([level.scenery.kind, level.physics.hash]).toEqual(['quake', replay.header.level.hash]);
  });
});

// Each release's `browser.json` is what its page stored once it had been set up and played in.
import 'fake-indexeddb/auto';
import { readFileSync } from 'node:fs';
import { IDBFactory } from 'fake-indexeddb';
import { openDB } from 'idb';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { loadReplayMap, readReplay, verifyReplay } from '../../src/api/replay.ts';
import { cachedMaps, readCached, writeCached } from '../../src/app/maps/cache.ts';
import { Catalogue } from '../../src/app/maps/catalogue.ts';
import { importBundle } from '../../src/app/maps/jobs.ts';
import { sceneFor } from '../../src/app/replays/scene.ts';
import { ReplayStore } from '../../src/app/replays/store.ts';
import { SettingsStore } from '../../src/app/settings/store.ts';
import { RELEASES } from '../release/files.ts';
import { finishJobs, stubImportWorker } from './maps/worker.ts';

const [FIRST, SECOND] = RELEASES;
const BROWSER = FIRST.readJson('browser.json');

const valuesIn = (store) =>
  BROWSER.databases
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

beforeEach(() => restoreDatabases(BROWSER));
afterEach(() => finishJobs().then(() => vi.unstubAllGlobals()));

test.each(RELEASES)("release $number's settings keep their values", ({ readJson, expected }) => {
  const stored = new Map(Object.entries(readJson('browser.json').localStorage));
  vi.stubGlobal('localStorage', {
    getItem: (key) => stored.get(key) ?? null,
    setItem: (key, text) => stored.set(key, text),
  });
  expect(new SettingsStore({ name: 'Pebble', reducedMotion: false }).current).toMatchObject(
    expected.settings,
  );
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

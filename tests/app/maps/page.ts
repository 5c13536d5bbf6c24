// A page that has just loaded, with a browser's storage, a server's maps and the real importer.
import 'fake-indexeddb/auto';
import { Blob, File } from 'node:buffer';
import { IDBFactory } from 'fake-indexeddb';
import { onTestFinished, vi } from 'vitest';
import { ownPiles } from '../../../src/app/maps/own-files.ts';
import { takeFiles } from '../../../src/app/ui/files.ts';
import { buildBsp, buildPk3, buildPng, STONE } from '../../level/quake/build-map.ts';
import { freshBrowser, showNotices } from '../support.ts';
import { finishJobs, stubImportWorker } from './worker.ts';

let edition = 0;

/** Each has a level hash of its own, so that nothing which an earlier test loaded is mistaken for it. */
export function newMap(message = 'Duck Pond') {
  const spawns = [-500, 500].map((x) => ({
    classname: 'info_player_deathmatch',
    origin: `${x} ${++edition} 24`,
  }));
  return buildBsp({ world: { message }, spawns });
}

export const TEXTURES = { [`${STONE.name}.png`]: buildPng([1, 2, 3]) };

export const fileOf = (name, bytes) => new File([bytes], name);
export const pk3Of = (name, files) => fileOf(name, buildPk3(files));
export const drop = (...items) => takeFiles(items);

/** As a browser gives a dropped folder: each reader's entries come in batches. `null` is a file that cannot be opened. */
export function folderOf(name, contents) {
  const entryOf = ([part, bytes]) =>
    bytes?.constructor === Object
      ? folderOf(part, bytes)
      : { name: part, file: (resolve, reject) => (bytes ? resolve(fileOf(part, bytes)) : reject()) };
  const createReader = () => {
    const left = Object.entries(contents).map(entryOf);
    return { readEntries: (resolve) => resolve(left.splice(0, 2)) };
  };
  return { name, isDirectory: true, createReader };
}

/** `served` has the server's bundles by name. */
export async function openPage(served = {}, list = '') {
  freshBrowser();
  // These hooks run in reverse, so this is before the stubs are removed.
  onTestFinished(finishJobs);
  for (const [name, value] of Object.entries({ Blob, File, indexedDB: new IDBFactory() }))
    vi.stubGlobal(name, value);
  vi.stubGlobal('fetch', async (url) => {
    const path = new URL(url).pathname;
    if (path === '/config.json') return Response.json({ signalling: 'signal', maps: Object.keys(served) });
    if (path === '/maps/index.jsonl') return new Response(list);
    return new Response(served[path.slice('/maps/'.length, -'.pk3'.length)]);
  });
  ownPiles.value = [];
  return { worker: await stubImportWorker(), notices: showNotices() };
}

/** Waits without moving the fake clock, by which notices would run out. */
export async function until(check) {
  for (const deadline = performance.now() + 60_000; ; ) {
    await new Promise((resolve) => setImmediate(resolve));
    try {
      return await check();
    } catch (error) {
      if (performance.now() > deadline) throw error;
    }
  }
}

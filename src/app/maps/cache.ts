// Bundles in IndexedDB. It only saves a download, so where storage is full or forbidden it acts as if empty.

import { type DBSchema, openDB } from 'idb';
import { MEGABYTE } from '../../level/bytes.ts';
import { withDatabase } from './database.ts';

/** Beyond either limit, the maps that have gone unused longest are deleted. */
export const CACHE_LIMITS = { maps: 50, bytes: 256 * MEGABYTE };

export interface MapId {
  name: string;
  /** The level's, which every peer must agree on. */
  hash: string;
  bundleHash: string;
}

/** What a list shows of a map. */
export interface About {
  title: string;
  players?: number;
  /** The level shot, or its URL. */
  shot?: Blob | string;
}

export interface Label extends MapId {
  bytes: number;
  usedAtMs: number;
  /** Added when the map is first listed. */
  about?: About;
}

interface Schema extends DBSchema {
  labels: { key: string; value: Label };
  bundles: { key: string; value: Blob };
}

const open = () =>
  openDB<Schema>('coldsnap-maps', 1, {
    upgrade(fresh) {
      fresh.createObjectStore('labels', { keyPath: 'bundleHash' });
      fresh.createObjectStore('bundles');
    },
  });

function newestFirst(labels: Label[]): Label[] {
  return labels.sort((a, b) => b.usedAtMs - a.usedAtMs);
}

/** The most recently used first. */
export async function cachedMaps(): Promise<Label[]> {
  return newestFirst((await withDatabase(open, (database) => database.getAll('labels'))) ?? []);
}

export function readCached(bundleHash: string): Promise<Uint8Array | undefined> {
  return withDatabase(open, async (database) => {
    const blob = await database.get('bundles', bundleHash);
    return blob && new Uint8Array(await blob.arrayBuffer());
  });
}

/** Reads none of it yet. */
export async function cachedFile({ name, bundleHash }: MapId): Promise<File | undefined> {
  const blob = await withDatabase(open, (database) => database.get('bundles', bundleHash));
  return blob && new File([blob], `${name}.pk3`);
}

export async function writeAbout(bundleHash: string, about: About): Promise<void> {
  await withDatabase(open, async (database) => {
    const { store, done } = database.transaction('labels', 'readwrite');
    await Promise.all([store.get(bundleHash).then((label) => label && store.put({ ...label, about })), done]);
  });
}

/** `needed` has the names of the maps that stored replays were played on, which are the last to go. */
export async function writeCached(
  id: MapId,
  bundle: Uint8Array,
  nowMs: number,
  needed = new Set<string>(),
): Promise<void> {
  await withDatabase(open, async (database) => {
    const all = newestFirst(await database.getAll('labels'));
    const old = all.find(({ bundleHash }) => bundleHash === id.bundleHash);
    const others = all
      .filter((label) => label !== old)
      .sort((a, b) => Number(needed.has(b.name)) - Number(needed.has(a.name)));
    const transaction = database.transaction(['labels', 'bundles'], 'readwrite');
    const [labels, bundles] = [transaction.objectStore('labels'), transaction.objectStore('bundles')];
    let total = bundle.length;
    const evicted = others.filter(({ bytes }, at) => {
      total += bytes;
      return total > CACHE_LIMITS.bytes || at + 1 >= CACHE_LIMITS.maps;
    });
    await Promise.all([
      ...evicted.flatMap(({ bundleHash }) => [labels.delete(bundleHash), bundles.delete(bundleHash)]),
      labels.put({ ...old, ...id, bytes: bundle.length, usedAtMs: nowMs }),
      bundles.put(new Blob([bundle as BlobPart]), id.bundleHash),
      transaction.done,
    ]);
  });
}

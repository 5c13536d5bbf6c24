// Where maps come from: memory, the cache, the server, other players or the player's files.

import type { Room } from '../../api/net.ts';
import type { Level } from '../../level/level.ts';
import { IMPORTER_VERSION } from '../../level/quake/version.ts';
import { type ReplayStore, replayStore } from '../replays/store.ts';
import { cachedMaps, type MapId, readCached, writeCached } from './cache.ts';
import { imageCount, lacksImages } from './images.ts';
import { importMap } from './importer.ts';
import type { ImportedMap } from './jobs.ts';
import { ownFiles } from './own-files.ts';
import { storeRoutes } from './routes.ts';
import { downloadMap, offeredMaps } from './server-maps.ts';

export interface Loading {
  /** From 0 to 1 while bytes arrive. Reading them follows. */
  onProgress?(share: number): void;
  signal?: AbortSignal;
  /** The version of the importer to read it with. Only a replay asks for an older one. */
  importer?: number;
}

/** The one being played, and the one before it. A decoded map can take tens of megabytes. */
const KEPT_IN_MEMORY = 2;

let recent: ImportedMap[] = [];

export function idOf({ level, bundleHash }: ImportedMap): MapId {
  return { name: level.name, hash: level.physics.hash, bundleHash };
}

/** Nothing, where storage is forbidden. */
const fromReplays = <T>(ask: (store: ReplayStore) => Promise<T>) =>
  replayStore()
    .then(ask)
    .catch(() => undefined);

async function cache(map: ImportedMap): Promise<void> {
  const nowMs = Date.now();
  const matches = await fromReplays((store) => store.list());
  await writeCached(idOf(map), map.bundle, nowMs, new Set(matches?.map(({ levelName }) => levelName)));
}

function keep(map: ImportedMap): ImportedMap {
  const isNew = !recent.includes(map);
  recent = [map, ...recent.filter(({ bundleHash }) => bundleHash !== map.bundleHash)].slice(
    0,
    KEPT_IN_MEMORY,
  );
  if (isNew) void cache(map);
  return map;
}

export async function fromFiles(
  name: string,
  { signal, importer }: Loading,
  hash?: string,
): Promise<ImportedMap> {
  return keep(await importMap({ kind: 'files', files: ownFiles(), name, hash, importer }, signal));
}

/** The map with this hash among the player's files or in `copy`, drawn with the textures of both. */
function readWithOwn(
  { name, hash }: Omit<MapId, 'bundleHash'>,
  copy: Uint8Array | undefined,
  { signal, importer }: Loading,
) {
  // Its name sorts first, so the player's files win over it.
  const path = `!${name}.pk3`;
  const base = copy ? [{ path, file: new File([copy as BlobPart], path), batch: 0 }] : [];
  return importMap({ kind: 'files', files: [...base, ...ownFiles()], name, hash, importer }, signal);
}

/** A map that is loaded, once more, now that the player has added files. Nothing, if it uses none of them. */
export async function withOwnTextures(id: MapId, loading: Loading): Promise<ImportedMap | undefined> {
  const map = await readWithOwn(id, provideMap(id.bundleHash) ?? (await readCached(id.bundleHash)), loading);
  return map.bundleHash === id.bundleHash ? undefined : keep(map);
}

async function readServed(name: string, { onProgress, signal, importer }: Loading): Promise<ImportedMap> {
  const file = await downloadMap(name, (share) => onProgress?.(share), signal);
  return importMap({ kind: 'files', files: [{ file, path: file.name, batch: 0 }], name, importer }, signal);
}

export async function fromServer(name: string, loading: Loading): Promise<ImportedMap> {
  return keep(await readServed(name, loading));
}

async function fromBundle(
  { name, bundleHash }: MapId,
  bundle: Uint8Array,
  { signal, importer }: Loading,
): Promise<ImportedMap> {
  return keep(await importMap({ kind: 'bundle', bundle, name, bundleHash, importer }, signal));
}

/** Nothing, if it is not there or has been damaged. */
export async function fromCache(id: MapId, loading: Loading): Promise<ImportedMap | undefined> {
  const { importer = IMPORTER_VERSION } = loading;
  const loaded = recent.find(
    ({ bundleHash, level }) => bundleHash === id.bundleHash && level.importer === importer,
  );
  if (loaded) return keep(loaded);
  const bundle = await readCached(id.bundleHash);
  return bundle && fromBundle(id, bundle, loading).catch(() => undefined);
}

async function fromPeers(id: MapId, room: Pick<Room, 'fetchBlob'>, loading: Loading): Promise<ImportedMap> {
  const onProgress = (received: number, total: number) => loading.onProgress?.(received / total);
  return fromBundle(id, await room.fetchBlob(id.bundleHash, { onProgress, signal: loading.signal }), loading);
}

/** The server's copy comes first: it is quicker, and costs the players' links nothing. */
async function fromNetwork(id: MapId, room: Pick<Room, 'fetchBlob'>, loading: Loading): Promise<ImportedMap> {
  const isOffered = (await offeredMaps()).includes(id.name);
  const served = isOffered ? await readServed(id.name, loading).catch(() => undefined) : undefined;
  if (served?.bundleHash === id.bundleHash) return keep(served);
  loading.signal?.throwIfAborted();
  // The server's map of that name may have other textures, or be another map.
  return fromPeers(id, room, loading).catch((error) => {
    if (served?.level.physics.hash !== id.hash || loading.signal?.aborted) throw error;
    return keep(served);
  });
}

/** The map that a room has chosen. Rejects with a message that is fit to show. */
export async function obtainMap(id: MapId, room: Pick<Room, 'fetchBlob'>, loading: Loading): Promise<Level> {
  const { level } = (await fromCache(id, loading)) ?? (await fromNetwork(id, room, loading));
  if (level.physics.hash === id.hash) return level;
  throw new Error(`${id.name} has the hash ${level.physics.hash} here, and ${id.hash} for the host`);
}

/** The bundle that a peer asks for, if it is loaded. */
export function provideMap(bundleHash: string): Uint8Array | undefined {
  return recent.find((map) => map.bundleHash === bundleHash)?.bundle;
}

/** Call it once the bots know their way round a level, so that the next visit need not find it. */
export function keepRoutes(level: Level): void {
  const map = recent.find((each) => each.level === level);
  if (map) void storeRoutes(map);
}

/** Copies that may be the map, the likeliest first. `best` gives the best that has been found so far. */
async function* copiesOf(
  id: Omit<MapId, 'bundleHash'>,
  loading: Loading,
  best: () => ImportedMap | undefined,
  carried?: Uint8Array,
): AsyncIterable<ImportedMap | undefined> {
  if (carried) yield await readWithOwn(id, carried, loading).catch(() => undefined);
  const loaded = recent.map((map) => ({ ...idOf(map), bytes: map.bundle.length }));
  // Of two copies of one map, the larger has more textures.
  const known = [...loaded, ...(await cachedMaps())].sort((a, b) => b.bytes - a.bytes);
  // A label has the hash from whichever importer last read the bundle, so one with another hash may still be it.
  const likely = known.filter(({ hash, name }) => hash === id.hash || name === id.name);
  for (const copy of new Map(likely.map((each) => [each.bundleHash, each])).values())
    yield await fromCache(copy, loading);
  const kept = await fromReplays((store) => store.readMap(id.hash));
  if (kept) yield await readWithOwn(id, kept, loading).catch(() => undefined);
  if (ownFiles().length > 0) yield await readWithOwn(id, best()?.bundle, loading).catch(() => undefined);
  if ((await offeredMaps()).includes(id.name))
    yield await readServed(id.name, loading).catch(() => undefined);
}

async function bestCopyOf(id: Omit<MapId, 'bundleHash'>, importer: number, carried?: Uint8Array) {
  let best: ImportedMap | undefined;
  for await (const copy of copiesOf(id, { importer }, () => best, carried)) {
    if (copy?.level.physics.hash !== id.hash) continue;
    if (!best || imageCount(copy.level) > imageCount(best.level)) best = copy;
    if (!lacksImages(best.level)) break;
  }
  return best && keep(best);
}

/**
 * The map that a replay was played on, if it carries it, this browser has seen it, the player's files hold it or
 * the server offers it. Of several copies it is the one with the most textures.
 */
export async function findMapByHash(
  id: Omit<MapId, 'bundleHash'>,
  importer: number,
  carried?: Uint8Array,
): Promise<Level | undefined> {
  return (await bestCopyOf(id, importer, carried))?.level;
}

/** The same map as a file. One that is stored under its hash need not be read, and of those the largest is best. */
export async function findBundleByHash(
  id: Omit<MapId, 'bundleHash'>,
  importer: number,
): Promise<Uint8Array | undefined> {
  const [label] = (await cachedMaps())
    .filter(({ hash }) => hash === id.hash)
    .sort((a, b) => b.bytes - a.bytes);
  const copies = [
    await fromReplays((store) => store.readMap(id.hash)),
    label && (await readCached(label.bundleHash)),
    ...recent.filter(({ level }) => level.physics.hash === id.hash).map(({ bundle }) => bundle),
  ];
  const [largest] = copies.filter((copy) => copy !== undefined).sort((a, b) => b.length - a.length);
  return largest ?? (await bestCopyOf(id, importer))?.bundle;
}

// The slow work on map files. It runs in a Worker, so the page never waits for it.

import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import type { Level } from '../../level/level.ts';
import { joinArchive } from '../../level/quake/archive.ts';
import { describeMap, type MapDescription, pictureOf } from '../../level/quake/catalogue.ts';
import { Library, type MapFile } from '../../level/quake/library.ts';
import { MapError } from '../../level/quake/limits.ts';
import { findMap, loadMap, loadWorkingMap, type OnPhysics } from '../../level/quake/load.ts';
import { type Source, sourceOf } from '../../level/quake/pk3.ts';

export interface ImportedMap {
  level: Level;
  /** A .pk3 with the map and only the images that it uses. */
  bundle: Uint8Array;
  /** Its SHA-256, by which peers ask for it. */
  bundleHash: string;
}

/** What some files hold, and why any of them cannot be used. */
export interface Survey {
  maps: string[];
  problems: string[];
}

/** Of two versions of a map, the one from the later batch is played, whatever their files are called. */
type AddedSource = Source & { batch?: number };

/** Plain http has no `crypto.subtle`. */
export function hashOf(bytes: Uint8Array): string {
  return bytesToHex(sha256(bytes));
}

export function survey(piles: readonly Source[][]): Survey[] {
  const library = new Library();
  const refusals = library.addAll(piles.flat());
  return piles.map((sources) => {
    const own = new Set(sources);
    return {
      maps: [...new Set(library.files.filter(({ source }) => own.has(source)).map(({ name }) => name))],
      problems: sources.flatMap((source) => refusals.get(source) ?? []),
    };
  });
}

/** A broken map is passed over. Loading it says what is wrong. */
export function* describeMaps(
  sources: readonly Source[],
  names: readonly string[],
): Iterable<MapDescription> {
  const library = new Library();
  library.addAll(sources);
  for (const name of names) {
    try {
      const { levelShot, ...words } = describeMap(library, name);
      const shot = pictureOf(levelShot);
      // A message would copy all of the buffer that the picture lies in.
      yield { ...words, levelShot: shot && { ...shot, bytes: shot.bytes.slice() } };
    } catch (error) {
      if (!(error instanceof MapError)) throw error;
    }
  }
}

function loadNewest(library: Library, name: string, onPhysics?: OnPhysics) {
  const batchOf = ({ source }: MapFile) => (source as AddedSource).batch ?? 0;
  const versions = library.versions(name);
  const [newest] = [...versions].sort((a, b) => batchOf(b) - batchOf(a));
  if (newest === versions[0]) return loadWorkingMap(library, name, onPhysics);
  try {
    return loadMap(library, newest, onPhysics);
  } catch (error) {
    if (!(error instanceof MapError)) throw error;
    const older = loadWorkingMap(library, name, onPhysics);
    const warnings = [
      `An older version is played, as ${newest.holder} cannot be: ${error.message}`,
      ...older.level.warnings,
    ];
    return { ...older, level: { ...older.level, warnings } };
  }
}

/** The map with the level hash `hash` if there is one, and otherwise the one called `name`. A bad file blocks no other. */
export function importFiles(
  sources: readonly AddedSource[],
  name: string,
  importer?: number,
  hash?: string,
  onPhysics?: OnPhysics,
): ImportedMap {
  const library = new Library(importer);
  const [refusal] = library.addAll(sources).values();
  const exact = hash && findMap(library, { name, hash });
  if (!exact && refusal && library.named(name).length === 0) throw new MapError(refusal);
  const { level, bundle: archive } = exact
    ? loadMap(library, exact, onPhysics)
    : loadNewest(library, name, onPhysics);
  const bundle = joinArchive(archive);
  return { level, bundle, bundleHash: hashOf(bundle) };
}

/** Reads nothing of a bundle unless it has the hash that was asked for. */
export function importBundle(
  bundle: Uint8Array,
  name: string,
  bundleHash: string,
  importer?: number,
  onPhysics?: OnPhysics,
): ImportedMap {
  if (hashOf(bundle) !== bundleHash) throw new MapError(`${name}: the copy is damaged, as its hash is wrong`);
  const library = new Library(importer);
  library.add(sourceOf(`${name}.pk3`, bundle));
  return { level: loadMap(library, name, onPhysics).level, bundle, bundleHash };
}

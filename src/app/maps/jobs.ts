// The slow work on map files. It runs in a Worker, so the page never waits for it.

import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import type { Level } from '../../level/level.ts';
import { joinArchive } from '../../level/quake/archive.ts';
import { Library } from '../../level/quake/library.ts';
import { MapError } from '../../level/quake/limits.ts';
import { loadMap } from '../../level/quake/load.ts';
import { type Source, sourceOf } from '../../level/quake/pk3.ts';

export interface ImportedMap {
  level: Level;
  /** A .pk3 with the map and only the images that it uses. */
  bundle: Uint8Array;
  /** Its SHA-256, by which peers ask for it. */
  bundleHash: string;
}

/** What a file holds, or why it cannot be used. */
export type Survey = { maps: string[] } | { problem: string };

/** Plain http has no `crypto.subtle`. */
function hashOf(bytes: Uint8Array): string {
  return bytesToHex(sha256(bytes));
}

function libraryOf(sources: readonly Source[], importer?: number): Library {
  const library = new Library(importer);
  for (const source of sources) library.add(source);
  return library;
}

export function survey(source: Source, importer?: number): Survey {
  try {
    return { maps: new Library(importer).add(source) };
  } catch (error) {
    if (error instanceof MapError) return { problem: error.message };
    throw error;
  }
}

export function importFiles(sources: readonly Source[], name: string, importer?: number): ImportedMap {
  const { level, bundle: archive } = loadMap(libraryOf(sources, importer), name);
  const bundle = joinArchive(archive);
  return { level, bundle, bundleHash: hashOf(bundle) };
}

/** Reads nothing of a bundle unless it has the hash that was asked for. */
export function importBundle(
  bundle: Uint8Array,
  name: string,
  bundleHash: string,
  importer?: number,
): ImportedMap {
  if (hashOf(bundle) !== bundleHash) throw new MapError(`${name}: the copy is damaged, as its hash is wrong`);
  const library = libraryOf([sourceOf(`${name}.pk3`, bundle)], importer);
  return { level: loadMap(library, name).level, bundle, bundleHash };
}

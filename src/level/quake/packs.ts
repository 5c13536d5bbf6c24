// Opens what people bring: an archive, a download that wraps archives, a map, or a file that a map draws.

import { MEGABYTE } from '../bytes.ts';
import { checkBspFile, HEADER_BYTES } from './bsp-lumps.ts';
import { readLatin1 } from './encodings.ts';
import { ARCHIVE_FILE, ASSET_FILE, isMapFile, MAC_METADATA, MAP_FILE } from './file-kinds.ts';
import { MAP_LIMITS, MapError } from './limits.ts';
import { CENTRAL, type Entry, looseEntry, readPk3, type Source, STORED, sourceOf, unpack } from './pk3.ts';
import { normalPath } from './text.ts';

/** One archive's files, or one loose file. */
export interface Pack {
  /** For messages. An archive inside another has both names. */
  name: string;
  entries: Entry[];
  isLoose: boolean;
}

export interface Contents {
  /** Later ones win. */
  packs: Pack[];
  /** The archives inside that could not be opened, each with its cause. */
  leftOut: string[];
}

const ZIP_START = 'PK';
const OTHER_ARCHIVES = new Map([
  ['7z\xbc\xaf', 'a 7-Zip archive'],
  ['Rar!', 'a RAR archive'],
  ['\x1f\x8b\x08', 'a gzip archive'],
  ['\xfd7zX', 'an xz archive'],
]);

export function byName(a: { name: string }, b: { name: string }): number {
  const [first, second] = [a.name.toLowerCase(), b.name.toLowerCase()];
  return Number(first > second) - Number(first < second);
}

/** Opens an archive and those inside it, within one budget. */
class ArchiveOpener implements Contents {
  readonly packs: Pack[] = [];
  readonly leftOut: string[] = [];
  private bytesLeft: number;
  private archivesLeft: number = MAP_LIMITS.files;
  private entriesLeft: number;
  private mapsLeft: number = MAP_LIMITS.mapsInArchive;

  constructor(downloadBytes: number) {
    const { wrappedBytes, wrappedGrowth, freeGrowthBytes, entries, freeEntries } = MAP_LIMITS;
    this.bytesLeft = Math.min(wrappedBytes, freeGrowthBytes + wrappedGrowth * downloadBytes);
    this.entriesLeft = Math.min(entries, freeEntries + Math.floor(downloadBytes / CENTRAL.size));
  }

  open(source: Source, depth = 0): this {
    const all = readPk3(source, this.entriesLeft);
    this.entriesLeft -= all.length;
    const entries = all.filter(({ path }) => isMapFile(path));
    const maps = entries.filter(({ path }) => MAP_FILE.test(path)).length;
    if (maps > this.mapsLeft)
      throw new MapError(`the archive holds more than the limit of ${MAP_LIMITS.mapsInArchive} maps`);
    this.mapsLeft -= maps;
    const wrapped = entries.filter(({ path }) => ARCHIVE_FILE.test(path));
    const named = wrapped.map((entry) => ({ entry, name: `${source.name}/${entry.path}` }));
    for (const { entry, name } of named.sort(byName)) {
      try {
        this.open(this.unwrap(entry, name, depth), depth + 1);
      } catch (error) {
        if (!(error instanceof MapError)) throw error;
        this.leftOut.push(`${name}: ${error.message}`);
      }
    }
    this.packs.push({ name: source.name, entries, isLoose: false });
    return this;
  }

  private unwrap(entry: Entry, name: string, depth: number): Source {
    if (depth >= MAP_LIMITS.wrappings || this.archivesLeft-- <= 0) {
      throw new MapError(
        `archives may lie ${MAP_LIMITS.wrappings} deep in another, and ${MAP_LIMITS.files} in all; unpack the outer one`,
      );
    }
    if (entry.method === STORED) return { ...entry.open(), name };
    if (entry.size > this.bytesLeft) {
      throw new MapError(
        `compressed archives inside another may have ${MAP_LIMITS.wrappedGrowth} times its size, and ${MAP_LIMITS.wrappedBytes / MEGABYTE} MB in all; unpack the outer one`,
      );
    }
    this.bytesLeft -= entry.size;
    return sourceOf(name, unpack(entry, MAP_LIMITS.wrappedBytes));
  }
}

function loose(source: Source, path: string): Contents {
  const entries = [looseEntry(normalPath(path.normalize()), source)];
  return { packs: [{ name: source.name, entries, isLoose: true }], leftOut: [] };
}

/** Reads an archive's directory or a map's header, and nothing of any other file. */
export function openSource(source: Source): Contents {
  const { name } = source;
  if (MAC_METADATA.test(name) && isFinderData(source)) return { packs: [], leftOut: [] };
  if (ASSET_FILE.test(name)) return loose(source, name);
  const start = source.read(0, HEADER_BYTES);
  const magic = readLatin1(start.subarray(0, 4));
  if (magic.startsWith(ZIP_START)) {
    const contents = new ArchiveOpener(source.size).open(source);
    const isEmpty = contents.packs.every(({ entries }) =>
      entries.every(({ path }) => ARCHIVE_FILE.test(path)),
    );
    if (isEmpty && contents.leftOut.length > 0)
      throw new MapError(contents.leftOut[0].slice(name.length + 1));
    return contents;
  }
  for (const [otherMagic, kind] of OTHER_ARCHIVES) {
    if (magic.startsWith(otherMagic))
      throw new MapError(`this is ${kind}; unpack it, and add what is inside`);
  }
  checkBspFile(start, source.size);
  return loose(source, MAP_FILE.test(name) ? name : `${name.replace(/\.[^./\\]*$/, '')}.bsp`);
}

/** A map that someone really named so begins with a letter. */
function isFinderData(source: Source): boolean {
  return !source.read(0, 1)[0];
}

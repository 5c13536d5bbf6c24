import { MEGABYTE } from '../bytes.ts';
import { rethrow } from '../rethrow.ts';

/** A file that cannot be used. The message names the cause, and is fit to show. */
export class MapError extends Error {}

export const MAP_LIMITS = {
  mapBytes: 64 * MEGABYTE,
  /** The compressed archives inside one download, which have to be unpacked whole. */
  wrappedBytes: 512 * MEGABYTE,
  // So that a small file is quick to refuse, what it holds may unpack to only so many times its size, and 8 MB more.
  // Archives are compressed already, and a map packs to between a half and a tenth.
  wrappedGrowth: 20,
  mapGrowth: 50,
  freeGrowthBytes: 8 * MEGABYTE,
  /** How deep archives may lie in one another. */
  wrappings: 3,
  /** In one archive, with those inside it. */
  entries: 500_000,
  /** In a small archive, whose own directory could not list so many. */
  freeEntries: 50_000,
  mapsInArchive: 4000,
  /** A map with its images, as sent to a guest. Images that would pass it are left out. */
  bundleBytes: 120 * MEGABYTE,
  /** Maps and archives. */
  files: 1000,
  /** Images and scripts outside any archive. */
  looseFiles: 50_000,
  /** How many versions of a map are read in search of one that works, or that has a hash. */
  versions: 32,
  /** No more are read once this much of them has proved to be broken. */
  brokenVersionBytes: 48 * MEGABYTE,
  nameLength: 64,
  scriptBytes: 16 * MEGABYTE,
  imageBytes: 32 * MEGABYTE,
  imageSide: 4096,
  /** All of a map's images together: 512 MB once decoded. */
  imagePixels: 128 * MEGABYTE,
  /** Their files, unpacked, whether or not they prove to be images. */
  imageFileBytes: 512 * MEGABYTE,
  images: 2048,
  /** The .md3 files on a map's brush models, each counted as often as it is used. */
  wornModelBytes: 2 * MEGABYTE,
  materials: 2048,
  /** Pages of 128 by 128, which fill an atlas of 4,096 by 4,096. */
  lightmaps: 1024,
  fogs: 256,
  entityBytes: 4 * MEGABYTE,
  entities: 16_384,
  // Records may share ranges, so a small file can describe a huge map. These count every use.
  brushSides: 1_000_000,
  triangles: 1_000_000,
  vertices: 1_000_000,
  leafFaces: 2_000_000,
  /** Of each kind: models, nodes and leaves. */
  treeRecords: 262_144,
  facets: 200_000,
} as const;

/** Counts what a map uses of one limit, and refuses the map as soon as it is passed. */
export function budget(limit: number, what: string): (amount: number) => void {
  let used = 0;
  return (amount) => {
    used += amount;
    if (used > limit) throw new MapError(`the map has more than ${limit} ${what}`);
  };
}

/** Puts a file's name before the cause of any refusal. */
export const withFileName = <T>(name: string, work: () => T): T =>
  rethrow(MapError, ({ message }) => new MapError(`${name}: ${message}`), work);

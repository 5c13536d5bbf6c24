// The container of a Quake 3 map: a header, then seventeen lumps, most of them tables of fixed-size records.

import { MEGABYTE, viewOf } from '../bytes.ts';
import { readLatin1 } from './encodings.ts';
import { MAP_LIMITS, MapError } from './limits.ts';

export const LIGHTMAP_SIDE = 128;

/** The size of a record in each lump, in the header's order. */
const RECORD_BYTES = {
  entities: 1,
  shaders: 72,
  planes: 16,
  nodes: 36,
  leaves: 48,
  leafFaces: 4,
  leafBrushes: 4,
  models: 40,
  brushes: 12,
  brushSides: 8,
  vertices: 44,
  indices: 4,
  fogs: 72,
  faces: 104,
  lightmaps: LIGHTMAP_SIDE * LIGHTMAP_SIDE * 3,
  lightGrid: 8,
  visibility: 1,
} as const;

type LumpName = keyof typeof RECORD_BYTES;
const LUMP_NAMES = Object.keys(RECORD_BYTES) as LumpName[];
export const HEADER_BYTES = 8 + 8 * LUMP_NAMES.length;
const VERSION = 46;
/** Quake Live adds a lump of advertisements at the end, and the Wolfenstein games a kind of face. */
const LATER_VERSION = 47;

const OTHER_GAMES = new Map([
  ['IBSP 38', 'Quake 2'],
  ['IBSP 59', 'Call of Duty'],
  ['IBSP 4', 'Call of Duty 2'],
  ['IBSP 22', 'Call of Duty 4'],
  ['RBSP', 'Jedi Knight or Soldier of Fortune 2'],
  ['FBSP', 'Warsow'],
  ['VBSP', 'the Source engine'],
  ['2015', 'Medal of Honor'],
  ['FAKK', 'Heavy Metal F.A.K.K. 2 or Alice'],
  ['BSP2', 'Quake 1'],
  ['2PSB', 'Quake 1'],
  ['BSP 29', 'Quake 1'],
  ['BSP 30', 'Half-Life'],
]);

export type Triple = [x: number, y: number, z: number];

/** A table of records, whose fields are numbered in words of four bytes. */
export class Lump {
  readonly name: string;
  readonly count: number;
  private readonly view: DataView;
  private readonly recordBytes: number;

  constructor(
    name: LumpName,
    readonly bytes: Uint8Array,
  ) {
    this.name = name.replace(/[A-Z]/, (capital) => ` ${capital.toLowerCase()}`);
    this.view = viewOf(bytes);
    this.recordBytes = RECORD_BYTES[name];
    this.count = bytes.length / this.recordBytes;
    if (!Number.isInteger(this.count)) throw damaged(`its ${this.name} lump ends inside a record`);
  }

  int(record: number, word = 0): number {
    return this.view.getInt32(record * this.recordBytes + word * 4, true);
  }

  float(record: number, word: number): number {
    return this.view.getFloat32(record * this.recordBytes + word * 4, true);
  }

  triple(record: number, word: number): Triple {
    return [this.float(record, word), this.float(record, word + 1), this.float(record, word + 2)];
  }

  record(record: number): Uint8Array {
    return this.bytes.subarray(record * this.recordBytes, (record + 1) * this.recordBytes);
  }

  map<T>(read: (record: number) => T): T[] {
    const all: T[] = [];
    for (let record = 0; record < this.count; record++) all.push(read(record));
    return all;
  }

  /** A field that is an index into another lump. */
  index(record: number, word: number, into: Lump): number {
    const index = this.int(record, word);
    if (index < 0 || index >= into.count) throw this.outOfRange(record, into);
    return index;
  }

  /** Two fields that give a run of another lump's records. */
  run(record: number, word: number, of: Lump): Run {
    const first = this.int(record, word);
    const count = this.int(record, word + 1);
    if (count === 0) return { first: 0, count };
    if (first < 0 || count < 0 || first + count > of.count) throw this.outOfRange(record, of);
    return { first, count };
  }

  outOfRange(record: number, into: Lump): MapError {
    return damaged(
      `record ${record} of its ${this.name} is out of the range of its ${into.count} ${into.name}`,
    );
  }
}

export interface Run {
  first: number;
  count: number;
}

export type Lumps = Record<LumpName, Lump>;

export function damaged(cause: string): MapError {
  return new MapError(`the map is damaged: ${cause}`);
}

/** Throws unless a file of this size, that starts so, can be a Quake 3 map. */
function checkFormat(start: Uint8Array, size: number): void {
  if (size === 0) throw new MapError('the file is empty');
  if (start.length < 8) throw new MapError(`the file is cut short, at ${size} bytes`);
  const magic = readLatin1(start.subarray(0, 4));
  const view = viewOf(start);
  const format = magic.length === 4 ? `${magic} ${view.getInt32(4, true)}` : `BSP ${view.getInt32(0, true)}`;
  if (format !== `IBSP ${VERSION}` && format !== `IBSP ${LATER_VERSION}`) {
    const game = OTHER_GAMES.get(format) ?? OTHER_GAMES.get(magic) ?? (magic === 'IBSP' && 'another game');
    if (!game) throw new MapError('this is neither a Quake 3 map (.bsp) nor an archive (.pk3)');
    throw new MapError(
      `this map is for ${game} (${format}); only Quake 3 maps (IBSP ${VERSION} and ${LATER_VERSION}) are supported`,
    );
  }
  if (start.length < HEADER_BYTES) throw new MapError(`the file is cut short, at ${size} bytes`);
  if (size > MAP_LIMITS.mapBytes) {
    throw new MapError(`the map is larger than the limit of ${MAP_LIMITS.mapBytes / MEGABYTE} MB`);
  }
}

/** Checks all that a file's header and size can show, and returns where each lump starts and ends. */
export function checkBspFile(start: Uint8Array, size: number): [start: number, end: number][] {
  checkFormat(start, size);
  const header = viewOf(start);
  return LUMP_NAMES.map((name, index) => {
    const offset = header.getInt32(8 + index * 8, true);
    const length = header.getInt32(12 + index * 8, true);
    if (length === 0) return [0, 0];
    if (length < 0 || offset < HEADER_BYTES) throw damaged(`its ${name} lump is out of range`);
    if (offset + length > size) {
      throw new MapError(
        `the file is cut short, or its ${name} lump is out of range: it ends at byte ${offset + length} of ${size}`,
      );
    }
    return [offset, offset + length];
  });
}

export function readLumps(bytes: Uint8Array): Lumps {
  const ranges = checkBspFile(bytes, bytes.length);
  const lumps = LUMP_NAMES.map((name, index) => [name, new Lump(name, bytes.subarray(...ranges[index]))]);
  return Object.fromEntries(lumps);
}

/** Several games share the later version, so a map of it that makes no sense may be sound in its own. */
export function namingOtherGames<T>(bytes: Uint8Array, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof MapError) || bytes[4] !== LATER_VERSION) throw error;
    throw new MapError(
      `${error.message}. It is IBSP ${LATER_VERSION}, and may be for Return to Castle Wolfenstein or Enemy Territory rather than Quake Live`,
    );
  }
}

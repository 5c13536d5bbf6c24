// A .pk3 is a zip file. Only its directory is read at first, and each entry when it is asked for, so
// picking one map from gigabytes of archives touches a few megabytes. The libraries that read lazily (unzipit,
// zip.js, yauzl) are asynchronous, which the public `loadReplayMap` is not, and `unzipSync` needs the whole file.

import { Inflate } from 'fflate';
import { crc32, MEGABYTE, viewOf } from '../bytes.ts';
import { readText } from './encodings.ts';
import { MAP_LIMITS, MapError } from './limits.ts';
import { normalPath } from './text.ts';

/** A file on a disk, in a browser or in memory. */
export interface Source {
  /** The file's name, or its path within a folder that was added. */
  name: string;
  size: number;
  /** Fewer bytes than asked for, at the end of the file. */
  read(offset: number, length: number): Uint8Array;
  /** What unpacks its entries, where there is something quicker than JavaScript. */
  zlib?: Zlib;
}

export interface Zlib {
  /** Throws a `RangeError` rather than give more than `size` bytes. */
  inflate(packed: Uint8Array, size: number): Uint8Array;
  crc32(bytes: Uint8Array): number;
}

export interface Entry {
  path: string;
  /** The bytes of the path, in an archive. */
  storedName?: Uint8Array;
  size: number;
  packedSize: number;
  method: number;
  crc(): number;
  /** Its bytes as they are packed. */
  open(): Source;
}

export const STORED = 0;
const DEFLATED = 8;
export const LOCAL = { signature: 0x04034b50, size: 30 };
export const CENTRAL = { signature: 0x02014b50, size: 46 };
export const END = { signature: 0x06054b50, size: 22 };
const END_64 = { signature: 0x06064b50, size: 56 };
const LOCATOR_64 = { signature: 0x07064b50, size: 20 };
/** In place of a number that is in a Zip64 field. */
const OVERFLOW = 0xffffffff;
const ExtraField = { Zip64: 0x0001, UnicodePath: 0x7075 };
const LONGEST_COMMENT = 0xffff;
const LONGEST_DIRECTORY = 64 * MEGABYTE;
/** A file is copied in pieces, so a stalled download holds little memory. */
const CHUNK_BYTES = 256 * 1024;
/** Deflate expands about 1,000 times at most, so a lying entry is caught within 32 MB. */
const INFLATE_STEP = 32 * 1024;
/** One that packs very well takes shorter steps, which each give about this much, and so leave little garbage. */
const INFLATED_STEP = 256 * 1024;

export function sourceOf(name: string, bytes: Uint8Array): Source {
  return { name, size: bytes.length, read: (offset, length) => bytes.subarray(offset, offset + length) };
}

export function* chunksIn(source: Source): Iterable<Uint8Array> {
  for (let at = 0; at < source.size; at += CHUNK_BYTES)
    yield source.read(at, Math.min(CHUNK_BYTES, source.size - at));
}

export function crcOf(source: Source): number {
  let crc = 0;
  for (const chunk of chunksIn(source)) crc = crc32(chunk, crc);
  return crc;
}

/** A whole file as an entry. */
export function looseEntry(path: string, source: Source): Entry {
  const { size } = source;
  let crc: number | undefined;
  return {
    path,
    size,
    packedSize: size,
    method: STORED,
    open: () => source,
    crc: () => (crc ??= crcOf(source)),
  };
}

function recordAt(source: Source, offset: number, kind: typeof END): DataView | undefined {
  if (offset < 0 || offset + kind.size > source.size) return undefined;
  const record = viewOf(source.read(offset, kind.size));
  return record.byteLength === kind.size && record.getUint32(0, true) === kind.signature ? record : undefined;
}

function uint64(view: DataView, at: number): number {
  return Number(view.getBigUint64(at, true));
}

function findDirectory(source: Source): { count: number; size: number; offset: number } {
  const tailStart = Math.max(0, source.size - END.size - LONGEST_COMMENT);
  const tail = viewOf(source.read(tailStart, source.size - tailStart));
  let at = tail.byteLength - END.size;
  while (at >= 0 && tail.getUint32(at, true) !== END.signature) at--;
  if (at < 0) throw new MapError('the archive is cut short: its directory is missing');
  const locator = recordAt(source, tailStart + at - LOCATOR_64.size, LOCATOR_64);
  const end = locator && recordAt(source, uint64(locator, 8), END_64);
  if (end) return { count: uint64(end, 32), size: uint64(end, 40), offset: uint64(end, 48) };
  const [size, offset] = [tail.getUint32(at + 12, true), tail.getUint32(at + 16, true)];
  return { count: tail.getUint16(at + 10, true), size, offset };
}

function extraField(extra: Uint8Array, id: number): Uint8Array | undefined {
  for (let at = 0; at + 4 <= extra.length; ) {
    const end = at + 4 + viewOf(extra).getUint16(at + 2, true);
    if (viewOf(extra).getUint16(at, true) === id) return extra.subarray(at + 4, end);
    at = end;
  }
  return undefined;
}

/** The size, the packed size and the offset. Those that overflow follow one another in the Zip64 field. */
function extentOf(record: DataView, extra: Uint8Array): number[] {
  let at = -8;
  return [24, 20, 42].map((field) => {
    const value = record.getUint32(field, true);
    if (value !== OVERFLOW) return value;
    const wide = extraField(extra, ExtraField.Zip64);
    at += 8;
    return wide && at + 8 <= wide.length ? uint64(viewOf(wide), at) : value;
  });
}

function entryAt(source: Source, record: DataView, storedName: Uint8Array, extra: Uint8Array): Entry {
  const [size, packedSize, offset] = extentOf(record, extra);
  const unicodeName = extraField(extra, ExtraField.UnicodePath)?.subarray(5);
  const path = normalPath(readText(unicodeName ?? storedName));
  return {
    path,
    storedName,
    packedSize,
    size,
    method: record.getUint16(10, true),
    crc: () => record.getUint32(16, true),
    open() {
      if (record.getUint16(8, true) & 1) throw new MapError('it is encrypted');
      const local = recordAt(source, offset, LOCAL);
      if (!local) throw new MapError('it is not where the archive says');
      const start = offset + LOCAL.size + local.getUint16(26, true) + local.getUint16(28, true);
      if (start + packedSize > source.size) throw new MapError('it is cut short');
      const read = (from: number, length: number) =>
        source.read(start + from, Math.max(0, Math.min(length, packedSize - from)));
      return { name: path, size: packedSize, read, zlib: source.zlib };
    },
  };
}

export function readPk3(source: Source, mostEntries: number = MAP_LIMITS.entries): Entry[] {
  const { count, size, offset } = findDirectory(source);
  if (count > mostEntries)
    throw new MapError(`the archive holds more than the limit of ${mostEntries} files`);
  if (size > LONGEST_DIRECTORY || offset + size > source.size)
    throw new MapError('the archive is damaged: its directory is out of range');
  const directory = source.read(offset, size);
  const entries: Entry[] = [];
  for (let at = 0; entries.length < count; ) {
    const record = viewOf(directory.subarray(at));
    if (record.byteLength < CENTRAL.size || record.getUint32(0, true) !== CENTRAL.signature) {
      throw new MapError('the archive is damaged: its directory is unreadable');
    }
    const nameEnd = at + CENTRAL.size + record.getUint16(28, true);
    const extraEnd = nameEnd + record.getUint16(30, true);
    const name = directory.subarray(at + CENTRAL.size, nameEnd);
    entries.push(entryAt(source, record, name, directory.subarray(nameEnd, extraEnd)));
    at = extraEnd + record.getUint16(32, true);
  }
  return entries;
}

function inflate(packed: Uint8Array, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  let filled = 0;
  const stream = new Inflate((chunk) => {
    if (filled + chunk.length > size) throw new RangeError();
    bytes.set(chunk, filled);
    filled += chunk.length;
  });
  const step = Math.min(INFLATE_STEP, Math.ceil((INFLATED_STEP * packed.length) / (size + 1)));
  for (let at = 0; at < packed.length; at += step)
    stream.push(packed.subarray(at, at + step), at + step >= packed.length);
  return bytes;
}

function inflateWith(zlib: Zlib, packed: Uint8Array, size: number): Uint8Array {
  try {
    return zlib.inflate(packed, size);
  } catch (error) {
    throw new MapError(
      error instanceof RangeError
        ? 'it unpacks to more than its stated size'
        : 'it is damaged, and cannot be unpacked',
    );
  }
}

export function unpack(entry: Entry, maxBytes: number): Uint8Array {
  if (Math.max(entry.size, entry.packedSize) > maxBytes) {
    throw new MapError(`it is larger than the limit of ${maxBytes / MEGABYTE} MB`);
  }
  if (entry.method !== STORED && entry.method !== DEFLATED) {
    throw new MapError(`it is packed by zip method ${entry.method}; only deflate is supported`);
  }
  const { read, zlib = { inflate, crc32 } } = entry.open();
  const packed = read(0, entry.packedSize);
  const bytes = entry.method === STORED ? packed : inflateWith(zlib, packed, entry.size);
  if (zlib.crc32(bytes) !== entry.crc()) throw new MapError('it is damaged: its checksum is wrong');
  return bytes;
}

export function unpackMap(entry: Entry): Uint8Array {
  const { mapBytes, mapGrowth, freeGrowthBytes } = MAP_LIMITS;
  if (entry.size <= mapBytes && entry.size > freeGrowthBytes + mapGrowth * entry.packedSize)
    throw new MapError(`it unpacks to more than the limit of ${mapGrowth} times its packed size`);
  return unpack(entry, mapBytes);
}

// A .pk3 is a zip file. Only its directory is read at first, and each entry when it is asked for, so
// picking one map from 400 MB of archives touches a few megabytes.

import { Inflate } from 'fflate';
import { crc32, MEGABYTE, viewOf } from '../bytes.ts';
import { MAP_LIMITS, MapError } from './limits.ts';
import { normalPath, readLatin1 } from './text.ts';

/** A file on a disk, in a browser or in memory. */
export interface Source {
  name: string;
  size: number;
  /** Fewer bytes than asked for, at the end of the file. */
  read(offset: number, length: number): Uint8Array;
}

export interface Entry {
  path: string;
  size: number;
  packedSize: number;
  method: number;
  crc(): number;
  packed(): Uint8Array;
}

const STORED = 0;
const DEFLATED = 8;
export const LOCAL = { signature: 0x04034b50, size: 30 };
export const CENTRAL = { signature: 0x02014b50, size: 46 };
export const END = { signature: 0x06054b50, size: 22 };
const LONGEST_COMMENT = 0xffff;
const LONGEST_DIRECTORY = 16 * MEGABYTE;
/** Deflate expands about 1,000 times at most, so a lying entry is caught within 32 MB. */
const INFLATE_STEP = 32 * 1024;

export function sourceOf(name: string, bytes: Uint8Array): Source {
  return { name, size: bytes.length, read: (offset, length) => bytes.subarray(offset, offset + length) };
}

/** A whole file as an entry. */
export function looseEntry(path: string, source: Source): Entry {
  const { size } = source;
  const packed = () => source.read(0, size);
  let crc: number | undefined;
  return { path, size, packedSize: size, method: STORED, packed, crc: () => (crc ??= crc32(packed())) };
}

function readDirectory(source: Source): { directory: Uint8Array; count: number } {
  const tailSize = Math.min(source.size, END.size + LONGEST_COMMENT);
  const tail = viewOf(source.read(source.size - tailSize, tailSize));
  let at = tail.byteLength - END.size;
  while (at >= 0 && tail.getUint32(at, true) !== END.signature) at--;
  if (at < 0) throw new MapError('the archive is cut short: its directory is missing');
  const size = tail.getUint32(at + 12, true);
  const offset = tail.getUint32(at + 16, true);
  if (offset === 0xffffffff) throw new MapError('Zip64 archives are not supported');
  if (size > LONGEST_DIRECTORY || offset + size > source.size) {
    throw new MapError('the archive is damaged: its directory is out of range');
  }
  return { directory: source.read(offset, size), count: tail.getUint16(at + 10, true) };
}

function entryAt(source: Source, record: DataView, path: string): Entry {
  const packedSize = record.getUint32(20, true);
  const offset = record.getUint32(42, true);
  return {
    path,
    packedSize,
    size: record.getUint32(24, true),
    method: record.getUint16(10, true),
    crc: () => record.getUint32(16, true),
    packed() {
      if (record.getUint16(8, true) & 1) throw new MapError('it is encrypted');
      const local = viewOf(source.read(offset, LOCAL.size));
      if (local.byteLength < LOCAL.size || local.getUint32(0, true) !== LOCAL.signature) {
        throw new MapError('it is not where the archive says');
      }
      const start = offset + LOCAL.size + local.getUint16(26, true) + local.getUint16(28, true);
      if (start + packedSize > source.size) throw new MapError('it is cut short');
      return source.read(start, packedSize);
    },
  };
}

export function readPk3(source: Source): Entry[] {
  const { directory, count } = readDirectory(source);
  const entries: Entry[] = [];
  let unpacked = 0;
  for (let at = 0; entries.length < count; ) {
    const record = viewOf(directory.subarray(at));
    if (record.byteLength < CENTRAL.size || record.getUint32(0, true) !== CENTRAL.signature) {
      throw new MapError('the archive is damaged: its directory is unreadable');
    }
    const nameEnd = at + CENTRAL.size + record.getUint16(28, true);
    const entry = entryAt(
      source,
      record,
      normalPath(readLatin1(directory.subarray(at + CENTRAL.size, nameEnd))),
    );
    entries.push(entry);
    unpacked += Math.max(entry.size, entry.packedSize);
    at = nameEnd + record.getUint16(30, true) + record.getUint16(32, true);
  }
  if (unpacked > MAP_LIMITS.unpackedBytes) {
    throw new MapError(
      `the archive unpacks to more than the limit of ${MAP_LIMITS.unpackedBytes / MEGABYTE} MB`,
    );
  }
  return entries;
}

function inflate(packed: Uint8Array, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  let filled = 0;
  const stream = new Inflate((chunk) => {
    if (filled + chunk.length > size) throw new MapError('it unpacks to more than its stated size');
    bytes.set(chunk, filled);
    filled += chunk.length;
  });
  try {
    for (let at = 0; at < packed.length; at += INFLATE_STEP) {
      stream.push(packed.subarray(at, at + INFLATE_STEP), at + INFLATE_STEP >= packed.length);
    }
  } catch (error) {
    throw error instanceof MapError ? error : new MapError('it is damaged, and cannot be unpacked');
  }
  return bytes;
}

export function unpack(entry: Entry, maxBytes: number): Uint8Array {
  if (Math.max(entry.size, entry.packedSize) > maxBytes) {
    throw new MapError(`it is larger than the limit of ${maxBytes / MEGABYTE} MB`);
  }
  if (entry.method !== STORED && entry.method !== DEFLATED) {
    throw new MapError(`it is packed by zip method ${entry.method}; only deflate is supported`);
  }
  const bytes = entry.method === STORED ? entry.packed() : inflate(entry.packed(), entry.size);
  if (crc32(bytes) !== entry.crc()) throw new MapError('it is damaged: its checksum is wrong');
  return bytes;
}

// Reading the files that a command is given: regular files, pipes, and standard input as `-`.

import { randomUUID } from 'node:crypto';
import {
  closeSync,
  existsSync,
  fstatSync,
  openSync,
  readSync,
  type Stats,
  statSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { isatty } from 'node:tty';
import { crc32, inflateRawSync } from 'node:zlib';
import { MEGABYTE } from '../level/bytes.ts';
import type { Source, Zlib } from '../level/quake/pk3.ts';
import { UnusableInput } from './output.ts';

/** In place of a path: standard input, or standard output. */
export const STANDARD_STREAM = '-';
export const PIECE_BYTES = MEGABYTE;
/** An archive is read out of order, so one that comes down a pipe is first copied to disk. */
const MAX_PIPED_BYTES = 1024 * MEGABYTE;
const STDIN = 0;
const EMPTY_PIPE_WAIT_MS = 2;

export const FILE_ERRORS: Record<string, string> = {
  ENOENT: 'no such file or folder',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EISDIR: 'it is a folder',
  ENOTDIR: 'not a folder',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file would be larger than the system allows',
  EROFS: 'the disk is read-only',
};

export const NATIVE_ZLIB: Zlib = {
  inflate(packed, size) {
    // In one chunk, which need not be copied.
    const { buffer, byteOffset, length } = inflateRawSync(packed, {
      maxOutputLength: size || 1,
      chunkSize: size + 64,
    });
    return new Uint8Array(buffer, byteOffset, length);
  },
  crc32,
};

let hasReadStdin = false;

/** Runs a file operation, and turns a refusal into `cannot <action>: <cause>`. */
export function withFileErrors<T>(action: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (!code || !syscall) throw error;
    throw new UnusableInput(`cannot ${action}: ${FILE_ERRORS[code] ?? code}`);
  }
}

/** What messages call an input. */
export const inputName = (path: string): string => (path === STANDARD_STREAM ? 'standard input' : path);

function statInput(path: string): Stats {
  const stats = withFileErrors(`read ${path}`, () => statSync(path));
  if (stats.isDirectory()) throw new UnusableInput(`cannot read ${path}: ${FILE_ERRORS.EISDIR}`);
  return stats;
}

/** Undefined for a pipe or a device, which can be read only once. */
export function sizeOfInput(path: string): number | undefined {
  const stats = path === STANDARD_STREAM ? undefined : statInput(path);
  return stats?.isFile() ? stats.size : undefined;
}

export function isPipe(path: string): boolean {
  return path === STANDARD_STREAM || (existsSync(path) && statSync(path).isFIFO());
}

function openInput(path: string): number {
  if (path !== STANDARD_STREAM) return withFileErrors(`read ${path}`, () => openSync(path, 'r'));
  if (hasReadStdin)
    throw new UnusableInput('standard input can be read only once: give "-" for one file only');
  if (isatty(STDIN)) throw new UnusableInput('"-" means standard input, but nothing is piped to it');
  hasReadStdin = true;
  return STDIN;
}

/** Reads until the buffer is full or the input ends. */
function fill(file: number, buffer: Uint8Array): Uint8Array {
  let filled = 0;
  for (let count = -1; count !== 0 && filled < buffer.length; ) {
    try {
      count = readSync(file, buffer, filled, buffer.length - filled, null);
      filled += count;
    } catch (error) {
      // On Windows a pipe ends with an error.
      if ((error as NodeJS.ErrnoException).code === 'EOF') break;
      // Node makes a pipe non-blocking as soon as any module looks at `process.stdin`.
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, EMPTY_PIPE_WAIT_MS);
    }
  }
  return buffer.subarray(0, filled);
}

/** An input from start to end. Only the last piece is short, and each is overwritten by the next. */
export function* inputPieces(path: string, maxBytes = Infinity): Generator<Uint8Array> {
  const name = inputName(path);
  const checkSize = (bytes = 0) => {
    if (bytes > maxBytes)
      throw new UnusableInput(`${name} is larger than the limit of ${maxBytes / MEGABYTE} MB`);
  };
  checkSize(sizeOfInput(path));
  const file = openInput(path);
  try {
    const buffer = new Uint8Array(PIECE_BYTES);
    for (let bytes = 0; ; ) {
      const piece = withFileErrors(`read ${name}`, () => fill(file, buffer));
      bytes += piece.length;
      checkSize(bytes);
      yield piece;
      if (piece.length < buffer.length) return;
    }
  } finally {
    if (file !== STDIN) closeSync(file);
  }
}

/** Differs once a file has been written to or replaced. */
export const versionOf = ({ ino, size, mtimeMs, ctimeMs }: Stats): string =>
  `${ino} ${size} ${mtimeMs} ${ctimeMs}`;

function readAt(file: number, offset: number, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  return bytes.subarray(0, readSync(file, bytes, 0, length, offset));
}

/** The copy has no name on disk, so it goes with the process, however that ends. */
function pipedSource(path: string): Source {
  return withFileErrors(`keep a copy of ${inputName(path)} in ${tmpdir()}`, () => {
    // It has no folder of its own, since Windows cannot remove one that holds an open file.
    const name = join(tmpdir(), `coldsnap-${randomUUID()}`);
    const copy = openSync(name, 'wx+', 0o600);
    unlinkSync(name);
    for (const piece of inputPieces(path, MAX_PIPED_BYTES)) writeFileSync(copy, piece);
    return {
      name: 'stdin',
      size: fstatSync(copy).size,
      read: (offset, length) => readAt(copy, offset, length),
      zlib: NATIVE_ZLIB,
    };
  });
}

/**
 * Opens the file for each read, so that a folder of any size holds no descriptors. It refuses to read on once
 * the file has changed, which would mix two versions of it.
 */
export function fileSource(path: string, listed?: Stats): Source {
  if (!listed && sizeOfInput(path) === undefined) return pipedSource(path);
  const stats = listed ?? statInput(path);
  const read = (offset: number, length: number) => {
    const file = openSync(path, 'r');
    try {
      const bytes = readAt(file, offset, length);
      if (versionOf(fstatSync(file)) === versionOf(stats)) return bytes;
      throw new UnusableInput(`cannot read ${path}: it changed while it was being read`);
    } finally {
      closeSync(file);
    }
  };
  return {
    name: basename(path),
    size: stats.size,
    read: (offset, length) => withFileErrors(`read ${path}`, () => read(offset, length)),
    zlib: NATIVE_ZLIB,
  };
}

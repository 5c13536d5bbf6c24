import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { MEGABYTE } from '../level/bytes.ts';
import type { Source } from '../level/quake/pk3.ts';
import { UnusableInput } from './output.ts';

const FILE_ERRORS: Record<string, string> = {
  ENOENT: 'no such file or folder',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EISDIR: 'it is a folder',
  ENOTDIR: 'not a folder',
  ENOSPC: 'the disk is full',
  EROFS: 'the disk is read-only',
};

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

/** Anything but a regular file is refused: opening a named pipe would wait for a writer for ever. */
function sizeOfFile(path: string): number {
  const stats = withFileErrors(`read ${path}`, () => statSync(path));
  if (stats.isFile()) return stats.size;
  const cause = stats.isDirectory() ? FILE_ERRORS.EISDIR : 'not a regular file';
  throw new UnusableInput(`cannot read ${path}: ${cause}`);
}

/** Refuses a file that is too large before reading any of it. */
export function readInputFile(path: string, maxBytes: number): Uint8Array {
  const { size, read } = fileSource(path);
  if (size > maxBytes)
    throw new UnusableInput(`${path} is larger than the limit of ${maxBytes / MEGABYTE} MB`);
  return read(0, size);
}

/** Opens the file for each read, so that a folder of any size holds no descriptors. */
export function fileSource(path: string): Source {
  const read = (offset: number, length: number) => {
    const file = openSync(path, 'r');
    try {
      const bytes = new Uint8Array(length);
      return bytes.subarray(0, readSync(file, bytes, 0, length, offset));
    } finally {
      closeSync(file);
    }
  };
  return {
    name: basename(path),
    size: sizeOfFile(path),
    read: (offset, length) => withFileErrors(`read ${path}`, () => read(offset, length)),
  };
}

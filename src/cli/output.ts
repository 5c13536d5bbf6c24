import { closeSync, constants, fstatSync, openSync, readFileSync } from 'node:fs';
import { InvalidArgumentError } from 'commander';

export const EXIT_CHECK_FAILED = 1;
export const EXIT_UNUSABLE_INPUT = 2;

/** A flag or file that the command cannot use. `main` prints it as one line and exits with 2. */
export class UnusableInput extends Error {}

function boundedFlag(kind: string, pattern: RegExp, min: number, max: number) {
  return (text: string): number => {
    const value = Number(text);
    if (pattern.test(text) && value >= min && value <= max) return value;
    throw new InvalidArgumentError(`Expected ${kind} from ${min} to ${max}.`);
  };
}

export const integerFlag = (min: number, max: number) => boundedFlag('a whole number', /^-?\d+$/, min, max);

export const numberFlag = (min: number, max: number) =>
  boundedFlag('a number', /^-?(\d+\.?\d*|\.\d+)$/, min, max);

/** Control characters, line separators, and the marks that reorder the text around them. */
const UNSAFE_IN_TERMINAL = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Spells out whatever could move the cursor or start a new line, so that users' text stays text. */
export function terminalSafe(text: string): string {
  return text.replace(UNSAFE_IN_TERMINAL, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export function printLine(line = ''): void {
  process.stdout.write(`${terminalSafe(line)}\n`);
}

/** One object on one line. The escapes that `printLine` adds are valid JSON. */
export function printJson(value: object): void {
  printLine(JSON.stringify(value));
}

export function printProblem(message: string): void {
  process.stderr.write(`coldsnap: ${terminalSafe(message)}\n`);
}

const TERMINAL_PROGRESS_MS = 200;
/** A log keeps every line, so it gets few, and quick work leaves none. */
const LOGGED_PROGRESS_MS = 10_000;
const ERASE_LINE = '\r\u001b[K';

/** Shows how far long work has come, on stderr. `update` may be called as often as is convenient. */
export function startProgress(label: string, total: number): { update(done: number): void; finish(): void } {
  const { isTTY } = process.stderr;
  let shownAtMs = performance.now();
  return {
    update(done) {
      if (performance.now() - shownAtMs < (isTTY ? TERMINAL_PROGRESS_MS : LOGGED_PROGRESS_MS)) return;
      shownAtMs = performance.now();
      const line = `${terminalSafe(label)} ${Math.floor((100 * done) / total)}%`;
      process.stderr.write(isTTY ? ERASE_LINE + line : `${line}\n`);
    },
    finish() {
      if (isTTY) process.stderr.write(ERASE_LINE);
    },
  };
}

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

const MEGABYTE = 2 ** 20;

/** Reads a regular file, and refuses one that is too large before reading any of it. */
export function readInputFile(path: string, maxBytes: number): Uint8Array {
  return withFileErrors(`read ${path}`, () => {
    // Without O_NONBLOCK, opening a named pipe would wait for a writer for ever.
    const file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    try {
      const stats = fstatSync(file);
      if (!stats.isFile()) {
        const cause = stats.isDirectory() ? FILE_ERRORS.EISDIR : 'not a regular file';
        throw new UnusableInput(`cannot read ${path}: ${cause}`);
      }
      if (stats.size > maxBytes) {
        throw new UnusableInput(`${path} is larger than the limit of ${maxBytes / MEGABYTE} MB`);
      }
      const bytes = readFileSync(file);
      return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
    } finally {
      closeSync(file);
    }
  });
}

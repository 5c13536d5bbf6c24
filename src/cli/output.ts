import { terminalSafe } from '../server/terminal-safe.ts';

export const EXIT_CHECK_FAILED = 1;
export const EXIT_UNUSABLE_INPUT = 2;
/** What a shell reports for a program that Ctrl-C ended. */
export const EXIT_INTERRUPTED = 130;

/** A flag or file that the command cannot use. `main` prints it as one line and exits with 2. */
export class UnusableInput extends Error {}

let reportStream: 'stdout' | 'stderr' = 'stdout';

/** A command that writes a file to standard output has to report elsewhere. */
export function printReportsTo(stream: typeof reportStream): void {
  reportStream = stream;
}

export function printLine(line = ''): void {
  process[reportStream].write(`${terminalSafe(line)}\n`);
}

/** What is not text is passed over, so that a line can be conditional. */
export type Lines = readonly (string | false | undefined)[];

export function printLines(lines: Lines): void {
  for (const line of lines) if (typeof line === 'string') printLine(line);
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

/** Shows nothing if the total is not known. */
export function withProgress<T>(
  label: string,
  total: number | undefined,
  work: (update: (done: number) => void) => T,
): T {
  const progress = total ? startProgress(label, total) : undefined;
  try {
    return work((done) => progress?.update(done));
  } finally {
    progress?.finish();
  }
}

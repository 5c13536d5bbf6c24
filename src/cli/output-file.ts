// Writing the files that a command makes, so that no failure or slip costs a file that was there before.

import { randomBytes } from 'node:crypto';
import {
  accessSync,
  chmodSync,
  constants,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { fileSource, STANDARD_STREAM, withFileErrors } from './files.ts';
import { printReportsTo, UnusableInput } from './output.ts';

/** An output replaces only an earlier file of its own kind, which no command also reads. */
export interface OutputKind {
  readonly name: string;
  /** Given a file's first kilobyte. */
  begins(start: Buffer): boolean;
}

const START_BYTES = 1024;

const statOf = (path: string) => statSync(path, { throwIfNoEntry: false });

/** Afterwards the file holds all of the old contents or all of the new. A pipe or device is simply written to. */
export function replaceFile(path: string, contents: Uint8Array | string): void {
  withFileErrors(`write ${path}`, () => {
    const old = statOf(path);
    if (old && !old.isFile()) return writeFileSync(path, contents);
    // A link stays a link, and its target is replaced.
    const target = old ? realpathSync(path) : path;
    const draft = join(dirname(target), `.coldsnap-${randomBytes(6).toString('hex')}.tmp`);
    try {
      writeFileSync(draft, contents, { flag: 'wx', flush: true });
      if (old) chmodSync(draft, old.mode);
      renameSync(draft, target);
    } finally {
      rmSync(draft, { force: true });
    }
  });
}

function checkWritable(flag: string, path: string, kind: OutputKind): void {
  const old = statOf(path);
  if (old?.isDirectory() || /[/\\]$|^$/.test(path))
    throw new UnusableInput(`cannot write ${path}: ${flag} needs the name of a file, not of a folder`);
  if (!old) {
    accessSync(dirname(path), constants.W_OK);
    return;
  }
  accessSync(path, constants.W_OK);
  if (!old.isFile()) return;
  if (old.size > 0 && !kind.begins(Buffer.from(fileSource(path, old).read(0, START_BYTES))))
    throw new UnusableInput(
      `${flag} ${path} would overwrite a file that is not ${kind.name}; choose another name`,
    );
  accessSync(dirname(realpathSync(path)), constants.W_OK);
}

/**
 * Refuses now what would go wrong after an hour's work, and touches nothing. Returns the function that writes.
 * With `-` the file goes to standard output, and all else that is printed to standard error.
 */
export function planOutput(flag: string, path: string, kind: OutputKind) {
  if (path !== STANDARD_STREAM) {
    const check = () => withFileErrors(`write ${path}`, () => checkWritable(flag, path, kind));
    check();
    return (contents: Uint8Array | string) => {
      // Something else may have been saved under the name since.
      check();
      replaceFile(path, contents);
    };
  }
  if (process.stdout.isTTY)
    throw new UnusableInput(`${flag} - writes to standard output: pipe that to a command or a file`);
  printReportsTo('stderr');
  return (contents: Uint8Array | string) => void process.stdout.write(contents);
}

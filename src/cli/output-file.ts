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
import { isMapFile } from '../level/quake/file-kinds.ts';
import { STANDARD_STREAM, withFileErrors } from './files.ts';
import { printReportsTo, UnusableInput } from './output.ts';

const statOf = (path: string) => statSync(path, { throwIfNoEntry: false, bigint: true });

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
      if (old) chmodSync(draft, Number(old.mode));
      renameSync(draft, target);
    } finally {
      rmSync(draft, { force: true });
    }
  });
}

function checkWritable(flag: string, path: string, inputs: readonly string[]): void {
  const old = statOf(path);
  if (old?.isDirectory() || /[/\\]$|^$/.test(path))
    throw new UnusableInput(`cannot write ${path}: ${flag} needs the name of a file, not of a folder`);
  if (!old) {
    accessSync(dirname(path), constants.W_OK);
    return;
  }
  accessSync(path, constants.W_OK);
  if (!old.isFile()) return;
  const isInput = inputs.map(statOf).some((input) => input?.dev === old.dev && input.ino === old.ino);
  if (isInput || isMapFile(path)) {
    const what = isInput ? 'a file that this command reads' : 'a map, or a file of one';
    throw new UnusableInput(`${flag} ${path} would overwrite ${what}; choose another name`);
  }
  accessSync(dirname(realpathSync(path)), constants.W_OK);
}

/**
 * Refuses now what would go wrong after an hour's work, and touches nothing. Returns the function that writes.
 * With `-` the file goes to standard output, and all else that is printed to standard error.
 */
export function planOutput(flag: string, path: string, inputs: readonly string[]) {
  if (path !== STANDARD_STREAM) {
    withFileErrors(`write ${path}`, () => checkWritable(flag, path, inputs));
    return (contents: Uint8Array | string) => replaceFile(path, contents);
  }
  if (process.stdout.isTTY)
    throw new UnusableInput(`${flag} - writes to standard output: pipe that to a command or a file`);
  printReportsTo('stderr');
  return (contents: Uint8Array | string) => void process.stdout.write(contents);
}

// Where the files of a run go. A folder holds one run of each seed, so two runs never mix and neither is lost.

import { existsSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { REPLAY_EXTENSION } from '../../replay/format.ts';
import { withFileErrors } from '../files.ts';
import { replaceFile } from '../output-file.ts';

const FAILURES_FOLDER = 'coldsnap-failures';

export interface RunFiles {
  readonly seed: number;
  /** Each peer's replay. */
  readonly logs: readonly Uint8Array[];
  readonly desync?: object | null;
}

const reportName = (seed: number) => `seed-${seed}-desync.json`;
const logName = (seed: number, peer: number) => `seed-${seed}-peer-${peer}${REPLAY_EXTENSION}`;

function contentsOf({ seed, logs, desync }: RunFiles): Map<string, Uint8Array> {
  const named = logs.map((log, peer) => [logName(seed, peer), log] as const);
  if (desync) named.unshift([reportName(seed), Buffer.from(`${JSON.stringify(desync, null, 2)}\n`)]);
  return new Map(named);
}

/** The names of the seed's files in the folder, where the run has at least `peers` logs. */
function namesIn(folder: string, seed: number, peers: number): string[] {
  const exists = (name: string) => existsSync(join(folder, name));
  const names = [reportName(seed)];
  for (let peer = 0; peer < peers || exists(logName(seed, peer)); peer++) names.push(logName(seed, peer));
  return names.filter(exists);
}

/** An exact repeat of the run does not count. */
function holdsAnotherRun(folder: string, run: RunFiles): boolean {
  const contents = contentsOf(run);
  return namesIn(folder, run.seed, run.logs.length).some((name) => {
    const bytes = contents.get(name);
    return !bytes || !readFileSync(join(folder, name)).equals(bytes);
  });
}

function write(folder: string, run: RunFiles): string[] {
  return Array.from(contentsOf(run), ([name, bytes]) => {
    createFolder(folder);
    replaceFile(join(folder, name), bytes);
    return join(folder, name);
  });
}

export function createFolder(folder: string): void {
  withFileErrors(`create ${folder}`, () => mkdirSync(folder, { recursive: true }));
}

/** Scripts look for the latest run under its plain names, so it is an earlier one that moves. Returns the paths. */
export function recordRun(folder: string, run: RunFiles): string[] {
  return withFileErrors(`write to ${folder}`, () => {
    if (holdsAnotherRun(folder, run)) {
      const names = namesIn(folder, run.seed, run.logs.length);
      const aside = (number: number) => join(folder, `earlier-${number}`);
      let number = 1;
      while (namesIn(aside(number), run.seed, names.length + run.logs.length).length > 0) number++;
      createFolder(aside(number));
      for (const name of names) renameSync(join(folder, name), join(aside(number), name));
    }
    return write(folder, run);
  });
}

/** An earlier failure stays at the paths that were printed for it. Returns the paths. */
export function keepFailure(run: RunFiles): string[] {
  return withFileErrors(`write to ${FAILURES_FOLDER}`, () => {
    let folder = FAILURES_FOLDER;
    for (let number = 2; holdsAnotherRun(folder, run); number++)
      folder = join(FAILURES_FOLDER, `run-${number}`);
    return write(folder, run);
  });
}

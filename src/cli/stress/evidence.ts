// What is done about a failed run: its files are kept, and its faults are shrunk.

import { setImmediate } from 'node:timers/promises';
import { MAX_RERUNS, shrink } from '../../net/lab/shrink.ts';
import type { StressFailure } from '../../net/lab/stress-run.ts';
import { printProblem, startProgress, UnusableInput } from '../output.ts';
import { createFolder, type Outcome, type Runner, writeInto, writeLogs } from './runner.ts';

/** Where the files go without `--record`. */
const FAILURES_FOLDER = 'coldsnap-failures';

/** Returns the paths. A folder that cannot be written must not hide the failure itself. */
export function keepFiles({ seed, logs, result }: Outcome, folder = FAILURES_FOLDER): string[] {
  const desync = result.failure?.desync;
  if (logs.length === 0 && !desync) return [];
  try {
    createFolder(folder);
    const paths = writeLogs(folder, seed, logs);
    return desync
      ? [writeInto(folder, `seed-${seed}-desync.json`, `${JSON.stringify(desync, null, 2)}\n`), ...paths]
      : paths;
  } catch (error) {
    if (!(error instanceof UnusableInput)) throw error;
    printProblem(`warning: ${error.message}`);
    return [];
  }
}

/** Stops between two reruns when the signal aborts, with the fewest faults so far. */
export async function findNeededFaults({ seed, result }: Outcome, runner: Runner, signal: AbortSignal) {
  const progress = startProgress(`Shrinking the faults of seed ${seed}`, MAX_RERUNS);
  let reruns = 0;
  let needed: readonly string[] | undefined;
  for (needed of shrink(result.failure as StressFailure, result.episodes, (plan) =>
    runner.rerun(seed, plan),
  )) {
    progress.update(reruns++);
    await setImmediate();
    if (signal.aborted) break;
  }
  progress.finish();
  return needed;
}

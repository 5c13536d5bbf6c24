// What is done about a failed run: its files are kept, and its faults are shrunk.

import { setImmediate } from 'node:timers/promises';
import { MAX_RERUNS, shrink } from '../../lab/shrink.ts';
import type { StressFailure } from '../../lab/stress-run.ts';
import { printProblem, startProgress, UnusableInput } from '../output.ts';
import { keepFailure } from './run-files.ts';
import type { Outcome, Runner } from './runner.ts';

/** Returns the paths. A folder that cannot be written must not hide the failure itself. */
export function keepFiles({ seed, logs, result, recorded }: Outcome): readonly string[] {
  try {
    return recorded ?? keepFailure({ seed, logs, desync: result.failure?.desync });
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

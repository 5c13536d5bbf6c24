import type { FaultPlan } from './fault-script.ts';
import type { RunResult, StressFailure } from './stress-run.ts';

/** A failure's first few are worth the reruns. The rest are most often the same bug. */
export const SHRUNK_FAILURES = 3;
export const MAX_RERUNS = 60;

/** Two failures are alike if they differ only in who, when and in which field. */
function kindOf({ desync, reason }: StressFailure): string {
  return desync ? 'desync' : reason.split('\n')[0].replace(/\d+/g, '');
}

/**
 * Runs a failed seed again with ever fewer of its faults, leaving out halves, then quarters, down to single
 * ones. After each rerun it yields the fewest faults that have failed in the same way.
 */
export function* shrink(
  failure: StressFailure,
  episodes: RunResult['episodes'],
  rerun: (plan: FaultPlan) => RunResult,
): Generator<readonly string[]> {
  let kept = episodes.map((_, index) => index);
  let needed = failure.faults;
  let reruns = 0;
  yield needed;
  for (let size = kept.length; size > 0; size = size === 1 ? 0 : Math.ceil(size / 2)) {
    for (let from = 0; from < kept.length && reruns++ < MAX_RERUNS; ) {
      const fewer = [...kept.slice(0, from), ...kept.slice(from + size)];
      const again = rerun({ episodes, kept: fewer }).failure;
      if (again && kindOf(again) === kindOf(failure)) [kept, needed] = [fewer, again.faults];
      else from += size;
      yield needed;
    }
  }
}

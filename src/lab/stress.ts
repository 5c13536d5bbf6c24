import type { AnySimulation } from '../net/game.ts';
import { SHRUNK_FAILURES, shrink } from './shrink.ts';
import { checkStressOptions, type StressOptions } from './stress-options.ts';
import { runSeed } from './stress-run.ts';
import { type StressReport, StressTotals } from './stress-totals.ts';

/** Plays a game on the real netcode over a virtual network. The same options give the same report. */
export function stress<S extends AnySimulation>(options: StressOptions<S>): StressReport {
  checkStressOptions(options);
  const { runs = 1, seed: firstSeed = 1 } = options;
  const totals = new StressTotals();
  for (let done = 0; done < runs; done++) {
    const onProgress = (part: number) => options.onProgress?.(done + part);
    const seed = firstSeed + done;
    const run = runSeed({ ...options, onProgress }, seed);
    const { failure, episodes } = run;
    const unheard = { ...options, onRoom: undefined, onRunEnd: undefined, onProgress: undefined };
    if (failure && totals.failures.length < SHRUNK_FAILURES) {
      const steps = [...shrink(failure, episodes, (plan) => runSeed(unheard, seed, { plan }))];
      totals.add({ ...run, failure: { ...failure, neededFaults: steps.at(-1) } });
    } else totals.add(run);
  }
  return totals.report(options);
}

import type { Simulation } from '../game.ts';
import { checkStressOptions, type StressOptions } from './stress-options.ts';
import { runSeed } from './stress-run.ts';
import { type StressReport, StressTotals } from './stress-totals.ts';

/** Plays a game on the real netcode over a virtual network. The same options give the same report. */
export function stress<S extends Simulation>(options: StressOptions<S>): StressReport {
  checkStressOptions(options);
  const { runs = 1, seed: firstSeed = 1 } = options;
  const totals = new StressTotals();
  for (let done = 0; done < runs; done++) {
    const onProgress = (part: number) => options.onProgress?.(done + part);
    totals.add(runSeed({ ...options, onProgress }, firstSeed + done));
  }
  return totals.report(options);
}

export interface Spread {
  mean: number;
  p99: number;
}

export const sumOf = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);

/** The least sample that this share of them does not exceed. NaN if there are none. */
export function percentileOf(samples: ArrayLike<number>, share: number): number {
  return Float64Array.from(samples).sort()[Math.ceil(share * samples.length) - 1] ?? Number.NaN;
}

export const medianOf = (samples: number[]): number => percentileOf(samples, 0.5);

export function spreadOf(samples: ArrayLike<number>): Spread {
  if (samples.length === 0) throw new Error('there were no samples to summarise');
  return { mean: sumOf(Array.from(samples)) / samples.length, p99: percentileOf(samples, 0.99) };
}

export function microsToRun(work: () => void): number {
  const start = performance.now();
  work();
  return (performance.now() - start) * 1000;
}

const WARM_UP_PASSES = 2;
const PASSES = 5;

/**
 * Runs the contenders in turn, so that all meet the same machine. Each returns its samples, and gets the
 * spread of its median pass: a real pass, with its own spikes, not the best of each sample.
 */
export function race<Name extends string>(contenders: Record<Name, () => number[]>): Record<Name, Spread> {
  const names = Object.keys(contenders) as Name[];
  const passes = Array.from({ length: WARM_UP_PASSES + PASSES }, () =>
    names.map((name) => spreadOf(contenders[name]())),
  ).slice(WARM_UP_PASSES);
  const medianPass = (at: number) =>
    passes.map((pass) => pass[at]).sort((a, b) => a.mean - b.mean)[PASSES >> 1];
  return Object.fromEntries(names.map((name, at) => [name, medianPass(at)])) as Record<Name, Spread>;
}

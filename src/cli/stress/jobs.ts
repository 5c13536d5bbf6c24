import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Tinypool } from 'tinypool';
import { UnusableInput } from '../output.ts';
import { PACKAGE_ROOT } from '../package-root.ts';
import type { StressFlags } from './flags.ts';
import type { Outcome } from './runner.ts';

const PROGRESS_INTERVAL_MS = 200;

const IS_SOURCE = import.meta.url.endsWith('.ts');
const JOB = new URL(IS_SOURCE ? 'src/cli/stress/job.ts' : 'dist/cli/job.js', PACKAGE_ROOT);
/** `--import tsx` reaches only the main thread. */
const loadTypeScript = () => [
  '--import',
  `data:text/javascript,import { register } from '${import.meta.resolve('tsx/esm/api')}'; register();`,
];

/**
 * Shares the seeds among threads, and hands their outcomes to `add` in the order of the seeds.
 * Even one job is a thread, so that Ctrl-C is heard in the middle of a run. It then resolves with what is done.
 */
export async function runInJobs(
  flags: StressFlags,
  add: (outcome: Outcome) => void,
  onProgress: (runsDone: number) => void,
  interrupted: AbortSignal,
): Promise<void> {
  const { runs, seed: firstSeed, jobs = availableParallelism() } = flags;
  const threads = Math.min(jobs, runs);
  const pool = new Tinypool({
    filename: JOB.href,
    minThreads: threads,
    maxThreads: threads,
    execArgv: IS_SOURCE ? loadTypeScript() : [],
  });
  const parts = Array.from({ length: threads }, () => new Float64Array(new SharedArrayBuffer(8)));
  /** Runs that ended before an earlier one, by their number. */
  const waiting = new Map<number, Outcome>();
  let started = 0;
  let added = 0;

  async function work(part: Float64Array): Promise<void> {
    for (let run = started++; run < runs; run = started++) {
      const outcome: Outcome | string = await pool
        .run({ flags, seed: firstSeed + run, part })
        .catch((error) => `the thread that ran seed ${firstSeed + run} ended with ${error}`);
      if (typeof outcome === 'string') throw new UnusableInput(outcome);
      part.fill(0);
      waiting.set(run, outcome);
      for (; waiting.has(added); waiting.delete(added++)) add(waiting.get(added) as Outcome);
    }
  }

  const runsDone = () => parts.reduce((sum, [part]) => sum + part, added + waiting.size);
  const progress = setInterval(() => onProgress(runsDone()), PROGRESS_INTERVAL_MS);
  try {
    await Promise.race([Promise.all(parts.map(work)), once(interrupted, 'abort')]);
  } finally {
    clearInterval(progress);
    await pool.destroy();
  }
  for (const [, outcome] of [...waiting].sort(([a], [b]) => a - b)) add(outcome);
}

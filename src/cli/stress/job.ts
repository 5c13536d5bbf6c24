// One thread of `stress --jobs`.

import { UnusableInput } from '../output.ts';
import type { StressFlags } from './flags.ts';
import { type Outcome, openRunner, type Runner } from './runner.ts';

interface Task {
  flags: StressFlags;
  seed: number;
  /** Shared memory, whose one number is kept at the share of the run that is done. */
  part: Float64Array;
}

let runner: Runner | undefined;

/** A text is the message of an `UnusableInput`, whose class would not survive the trip. */
export default async function runSeed({ flags, seed, part }: Task): Promise<Outcome | string> {
  try {
    runner ??= await openRunner(flags);
    return runner.run(seed, (share) => part.fill(share));
  } catch (error) {
    if (error instanceof UnusableInput) return error.message;
    throw error;
  }
}

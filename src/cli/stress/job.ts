// One process of `stress --jobs`. It runs each seed that it is sent, and answers with the outcome.

import { UnusableInput } from '../output.ts';
import type { StressFlags } from './flags.ts';
import { type Outcome, openRunner } from './runner.ts';

export type JobMessage = { part: number } | { outcome: Outcome } | { unusable: string };

const PROGRESS_INTERVAL_MS = 200;

const send = (message: JobMessage) => process.send?.(message);
const flags: StressFlags = JSON.parse(process.argv[2]);
const opened = openRunner(flags);
let reportedAtMs = 0;

function reportProgress(part: number): void {
  if (performance.now() - reportedAtMs < PROGRESS_INTERVAL_MS) return;
  reportedAtMs = performance.now();
  send({ part });
}

// Ctrl-C reaches every process in the terminal. The command ends its jobs once it has their totals.
process.on('SIGINT', () => {});
process.on('disconnect', () => process.exit());
process.on('message', async (seed: number) => {
  try {
    send({ outcome: (await opened).run(seed, reportProgress) });
  } catch (error) {
    if (!(error instanceof UnusableInput)) throw error;
    send({ unusable: error.message });
  }
});

// One process of `stress --jobs`. It runs each seed that it is sent, and answers with the outcome.

import { Worker } from 'node:worker_threads';
import { UnusableInput } from '../output.ts';
import type { StressFlags } from './flags.ts';
import { type Outcome, openRunner } from './runner.ts';

export type JobMessage = { part: number } | { outcome: Outcome } | { unusable: string };

const PROGRESS_INTERVAL_MS = 200;
/** Standard input closes when the command ends, however it ends. A thread hears that in the middle of a run. */
const END_WITH_PARENT = `
  const end = () => process.kill(process.pid, 'SIGKILL');
  new (require('node:net').Socket)({ fd: 0 }).on('error', end).on('close', end).resume();`;

new Worker(END_WITH_PARENT, { eval: true, execArgv: [] }).unref();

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

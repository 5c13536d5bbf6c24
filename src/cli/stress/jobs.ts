import { fork } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { extname } from 'node:path';
import { UnusableInput } from '../output.ts';
import type { StressFlags } from './flags.ts';
import type { JobMessage } from './job.ts';
import type { Outcome } from './runner.ts';

export const MAX_JOBS = 256;

/** Source or built, as this file is. */
const JOB = new URL(`job${extname(import.meta.url)}`, import.meta.url);

/**
 * Shares the seeds among processes, and hands their outcomes to `add` in the order of the seeds.
 * Even one job is a process, so that Ctrl-C is heard in the middle of a run. It then resolves with what is done.
 */
export async function runInJobs(
  flags: StressFlags,
  add: (outcome: Outcome) => void,
  onProgress: (runsDone: number) => void,
  interrupt: AbortController,
): Promise<void> {
  const { runs, seed: firstSeed, jobs = availableParallelism() } = flags;
  const children = Array.from({ length: Math.min(jobs, runs) }, () =>
    // What a game logs goes to stderr, to keep `--json` clean.
    fork(JOB, [JSON.stringify(flags)], { serialization: 'advanced', stdio: ['pipe', 2, 2, 'ipc'] }),
  );
  /** Runs that ended before an earlier one, by their number. */
  const waiting = new Map<number, Outcome>();
  const parts = children.map(() => 0);
  let started = 0;
  let added = 0;

  const finished = new Promise<void>((resolve, reject) => {
    interrupt.signal.addEventListener('abort', () => resolve());
    for (const [job, child] of children.entries()) {
      let current = 0;
      const startNext = () => {
        current = started++;
        if (current < runs) child.send(firstSeed + current);
      };
      child.on('message', (message: JobMessage) => {
        parts[job] = 'part' in message ? message.part : 0;
        if ('unusable' in message) reject(new UnusableInput(message.unusable));
        if ('outcome' in message) {
          waiting.set(current, message.outcome);
          for (; waiting.has(added); waiting.delete(added++)) add(waiting.get(added) as Outcome);
          if (added === runs) resolve();
          else startNext();
        }
        onProgress(parts.reduce((sum, part) => sum + part, added + waiting.size));
      });
      child.on('error', reject);
      child.on('exit', (code, signal) => {
        if (signal === 'SIGINT') interrupt.abort();
        else
          reject(
            new UnusableInput(
              `the process that ran seed ${firstSeed + current} ended with ${signal ?? code}`,
            ),
          );
      });
      startNext();
    }
  });

  try {
    await finished;
  } finally {
    for (const child of children) child.removeAllListeners('message').kill('SIGKILL');
  }
  for (const [, outcome] of [...waiting].sort(([a], [b]) => a - b)) add(outcome);
}

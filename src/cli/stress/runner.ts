import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type RunResult, runSeed } from '../../net/lab/stress-run.ts';
import type { Room } from '../../net/types.ts';
import { REPLAY_EXTENSION } from '../../replay/format.ts';
import { withFileErrors } from '../files.ts';
import { loadTrace } from '../load-trace.ts';
import type { StressFlags } from './flags.ts';
import { type Counts, loadSubject } from './subject.ts';

export interface Outcome {
  readonly result: RunResult;
  readonly counts: Counts;
}

/** Loads all that the flags name, and then runs any seed. The command has one, and so has each of its jobs. */
export async function openRunner(flags: StressFlags) {
  const { peers, rtt, jitter, loss, uplink, trace, seconds, faults, record } = flags;
  const subject = await loadSubject(flags);
  const options = {
    peers,
    seconds,
    faults,
    link: { roundTripMs: rtt, jitterMs: jitter, lossPercent: loss },
    uplinkKbit: uplink,
    trace: trace === undefined ? undefined : loadTrace(trace),
  };
  if (record !== undefined) withFileErrors(`create ${record}`, () => mkdirSync(record, { recursive: true }));

  function run(seed: number, onProgress: (part: number) => void): Outcome {
    const { setup, counts, watch } = subject.prepare();
    const recorders = new Set<{ toBytes(): Uint8Array }>();
    const onRoom = (room: Room) => {
      watch?.(room);
      const recorder = record === undefined ? undefined : subject.record?.(room);
      if (recorder) room.on('matchStart', () => recorders.add(recorder));
    };
    const result = runSeed({ ...options, ...setup, onRoom, onProgress }, seed);
    for (const [index, recorder] of [...recorders].entries()) {
      const path = join(record ?? '', `seed-${seed}-peer-${index}${REPLAY_EXTENSION}`);
      withFileErrors(`write ${path}`, () => writeFileSync(path, recorder.toBytes()));
    }
    return { result, counts };
  }

  return { options, run };
}

import type { FaultPlan } from '../../lab/fault-script.ts';
import { checkStressOptions } from '../../lab/stress-options.ts';
import { type RunResult, runSeed } from '../../lab/stress-run.ts';
import type { AnySimulation } from '../../net/game.ts';
import { MatchGame } from '../../net/match-game.ts';
import type { Room } from '../../net/types.ts';
import { asGameError } from '../load-game.ts';
import { loadTrace } from '../load-trace.ts';
import { UnusableInput } from '../output.ts';
import type { StressFlags } from './flags.ts';
import { createFolder, type RunFiles, recordRun } from './run-files.ts';
import { type Counts, loadSubject } from './subject.ts';

export interface Outcome {
  readonly seed: number;
  readonly result: RunResult;
  readonly counts: Counts;
  /** Each peer's replay, if the run failed. */
  readonly logs: readonly Uint8Array[];
  /** The paths that `--record` wrote. */
  readonly recorded?: readonly string[];
  /** Why it could not. */
  readonly unrecorded?: string;
}

/** A full disk must not hide how the run went. */
function tryToRecord(folder: string, run: RunFiles): Pick<Outcome, 'recorded' | 'unrecorded'> {
  try {
    return { recorded: recordRun(folder, run) };
  } catch (error) {
    if (!(error instanceof UnusableInput)) throw error;
    return { unrecorded: error.message };
  }
}

export type Runner = Awaited<ReturnType<typeof openRunner>>;

/** Loads all that the flags name, and then runs any seed. The command has one, and so has each of its jobs. */
export async function openRunner(flags: StressFlags) {
  const { peers, rtt, jitter, loss, uplink, trace, seconds, faults, record } = flags;
  const subject = await loadSubject(flags);
  const options = {
    peers,
    seconds,
    faults,
    setup: flags.setup,
    link: { roundTripMs: rtt, jitterMs: jitter, lossPercent: loss },
    uplinkKbit: uplink,
    trace: trace === undefined ? undefined : loadTrace(trace),
  };
  const { setup: sample } = subject.prepare();
  const mostPeers = Math.max(2, MatchGame.of(sample.game).seats);
  if ((peers ?? 2) > mostPeers)
    throw new UnusableInput(`--peers must be from 2 to ${mostPeers} for this game`);
  asGameError(flags.game, () => checkStressOptions({ ...options, ...sample }));
  if (record !== undefined) createFolder(record);

  function run(seed: number, onProgress: (part: number) => void): Outcome {
    const { setup, counts, watch } = subject.prepare();
    // A game that is not deterministic may never fail in the same way again, so every run is recorded.
    const recorders = new Set<{ toBytes(): Uint8Array }>();
    const onRoom = (room: Room<AnySimulation>) => {
      watch?.(room);
      const recorder = subject.record?.(room);
      if (recorder) room.on('matchStart', () => recorders.add(recorder));
    };
    const result = runSeed({ ...options, ...setup, onRoom, onProgress }, seed, {
      hasTimeline: flags.report !== undefined,
    });
    const logs =
      result.failure || record !== undefined ? Array.from(recorders, (recorder) => recorder.toBytes()) : [];
    const files =
      record === undefined ? {} : tryToRecord(record, { seed, logs, desync: result.failure?.desync });
    if (result.failure) return { seed, result, counts, logs, ...files };
    return {
      seed,
      result: seed === flags.seed ? result : { ...result, timeline: undefined },
      counts,
      logs: [],
      ...files,
    };
  }

  const rerun = (seed: number, plan: FaultPlan) =>
    runSeed({ ...options, ...subject.prepare().setup }, seed, { plan });

  return { options, run, rerun };
}

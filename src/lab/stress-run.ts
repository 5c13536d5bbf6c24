import type { AnySimulation } from '../net/game.ts';
import { LabFailure } from './checkers/failure.ts';
import { type CoreFigures, LivenessChecker } from './checkers/liveness.ts';
import { CommandAudit, type CommandTally } from './command-audit.ts';
import { DesyncDiagnosis, type DesyncEvidence } from './desync-evidence.ts';
import type { Episode, FaultPlan } from './fault-script.ts';
import { Faults } from './faults.ts';
import { Gauges } from './gauges.ts';
import { Lab } from './lab.ts';
import { injectMinorityFaults } from './minority-faults.ts';
import { DEFAULT_SECONDS, type StressOptions } from './stress-options.ts';
import { type RunTimeline, TimelineRecorder } from './timeline.ts';
import { isWeak, weaken } from './weak-link.ts';

const PROGRESS_STEPS = 50;

export interface StressFailure extends Partial<DesyncEvidence> {
  readonly seed: number;
  readonly atSeconds: number;
  readonly reason: string;
  /** What had been done to the room by then. */
  readonly faults: readonly string[];
  /** The fewest of those with which it still fails. Only a report's first three failures are shrunk. */
  readonly neededFaults?: readonly string[];
}

/** Plain data, which can come from another process. */
export interface RunResult extends Pick<Gauges, 'sums' | 'depths' | 'deepestRollbacks'> {
  readonly failure: StressFailure | null;
  readonly stalledTicks: number;
  readonly needlessSnapshots: number;
  readonly core?: CoreFigures;
  readonly tallies: readonly CommandTally[];
  readonly weakMachine: number | null;
  readonly episodes: readonly Episode[];
  readonly timeline?: RunTimeline;
}

/** Plays one seed: gathers a room, does the faults to it, and heals it. `onProgress` hears from 0 to 1. */
export function runSeed<S extends AnySimulation>(
  options: StressOptions<S>,
  seed: number,
  { plan, hasTimeline }: { plan?: FaultPlan; hasTimeline?: boolean } = {},
): RunResult {
  const durationMs = (options.seconds ?? DEFAULT_SECONDS) * 1000;
  const lab = new Lab({ ...options, seed });
  const faults = new Faults(lab, plan);
  const players = countPlayers(lab, options);
  const weakMachine = !isWeak(options) ? null : options.weakPeer === 'host' ? 0 : players - 1;
  const gauges = new Gauges();
  const tallies: CommandTally[] = [];
  const audit = new CommandAudit<S>(options.game.commandFields, weakMachine, tallies);
  const diagnosis = new DesyncDiagnosis<S>(lab.clock);
  const timeline = hasTimeline ? new TimelineRecorder<S>(lab.clock, durationMs) : undefined;
  if (timeline) {
    gauges.onDepth = (machine, depth) => timeline.noteRollback(machine, depth);
    audit.onIgnored = (machine) => timeline.noteLate(machine);
  }
  lab.observers.push((page) => {
    diagnosis.watch(page);
    timeline?.watch(page);
    gauges.watch(page);
    audit.watch(page);
    options.onRoom?.(page.room, seed);
  });
  for (let step = 0; step < PROGRESS_STEPS; step++) {
    const part = step / PROGRESS_STEPS;
    lab.clock.after(part * durationMs, () => options.onProgress?.(part));
  }
  let failure: StressFailure | null = null;
  let liveness: LivenessChecker<S> | undefined;
  try {
    lab.startMatch(players);
    if (weakMachine !== null) weaken(lab.network.access(weakMachine), options, durationMs);
    if (options.faults === 'drop') faults.drop(durationMs);
    if (options.faults === 'chaos') faults.chaos(durationMs);
    const core = options.faults === 'minority' ? injectMinorityFaults(lab, faults, durationMs) : null;
    if (core) liveness = new LivenessChecker(lab.game, core, lab.network.model.roundTripMs);
    gauges.measure(lab, durationMs);
    audit.close();
    if (core) lab.awaitActions(core);
    if (core) lab.verifyHistories(core);
    else heal(lab, faults);
    if (stalledTicks(lab) > 0) throw new LabFailure(`${stalledTicks(lab)} ticks stalled`);
  } catch (error) {
    const reason = error instanceof LabFailure ? error.message : `threw ${(error as Error).stack ?? error}`;
    const evidence = error instanceof LabFailure ? diagnosis.examine() : { desync: null, commands: null };
    failure = {
      seed,
      atSeconds: Math.round(lab.clock.nowMs) / 1000,
      reason,
      faults: faults.log,
      ...evidence,
    };
  }
  options.onRunEnd?.(seed);
  const { sums, depths, deepestRollbacks } = gauges;
  return {
    failure,
    stalledTicks: stalledTicks(lab),
    needlessSnapshots: lab.needlessSnapshots.count,
    core: liveness?.figures,
    sums,
    depths,
    deepestRollbacks,
    tallies,
    weakMachine,
    episodes: faults.script.episodes,
    timeline: timeline?.finish(faults.marks),
  };
}

function countPlayers<S extends AnySimulation>(
  lab: Lab<S>,
  { peers, faults = 'none' }: StressOptions<S>,
): number {
  const most = Math.max(2, lab.game.seats);
  const usual = { none: 2, drop: 3, minority: Math.min(5, most), chaos: lab.random.integer(2, most) };
  return peers ?? usual[faults];
}

function heal<S extends AnySimulation>(lab: Lab<S>, faults: Faults<S>): void {
  while (lab.clock.nowMs < faults.overAtMs) lab.clock.run(faults.overAtMs - lab.clock.nowMs + 1);
  lab.settle();
}

function stalledTicks<S extends AnySimulation>(lab: Lab<S>): number {
  return lab.pages.reduce((sum, { room }) => sum + room.stats().stalledTicks, 0);
}

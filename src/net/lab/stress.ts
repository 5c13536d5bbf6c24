import { MAX_SEATS, type Simulation } from '../game.ts';
import type { Room } from '../types.ts';
import { Faults } from './faults.ts';
import { Gauges } from './gauges.ts';
import { LabFailure } from './histories.ts';
import { Lab, type LabSetup } from './lab.ts';

export const DEFAULT_SECONDS = 20;
const PROGRESS_STEPS = 50;

export interface StressOptions<S extends Simulation> extends LabSetup<S> {
  /** 2 to 8. The default is 2, or 3 with `drop`; with `chaos` the seed picks. */
  readonly peers?: number;
  /** How long each run plays before the network is healed. */
  readonly seconds?: number;
  /** Each run takes the next seed. */
  readonly runs?: number;
  readonly faults?: 'none' | 'drop' | 'chaos';
  /** Hands over each room as it is made, to listen to. */
  onRoom?(room: Room<S>, seed: number): void;
  onRunEnd?(seed: number): void;
  /** `runsDone` has a fraction. */
  onProgress?(runsDone: number): void;
}

export interface StressFailure {
  readonly seed: number;
  readonly atSeconds: number;
  readonly reason: string;
  /** What had been done to the room by then. */
  readonly faults: readonly string[];
}

export interface StressReport {
  readonly runs: number;
  readonly failures: readonly StressFailure[];
  readonly stalledTicks: number;
  /** Ticks advanced over ticks elapsed, for healthy peers. */
  readonly speed: number;
  /** Payload of every message, in one direction. */
  readonly bytesPerSecondPerLink: number;
  readonly packetsPerSecondPerLink: number;
  /** Ticks resimulated in one rollback. */
  readonly rollbackDepth: { readonly mean: number; readonly p99: number };
}

/** Plays a game on the real netcode over a virtual network. The same options give the same report. */
export function stress<S extends Simulation>(options: StressOptions<S>): StressReport {
  const { runs = 1, seed: firstSeed = 1, peers = 2, seconds = DEFAULT_SECONDS } = options;
  if (!Number.isInteger(peers) || peers < 2 || peers > MAX_SEATS)
    throw new RangeError(`peers must be 2 to ${MAX_SEATS}.`);
  if (!Number.isInteger(runs) || runs < 1) throw new RangeError('runs must be a whole number, at least 1.');
  if (!Number.isFinite(seconds) || seconds <= 0) throw new RangeError('seconds must be more than 0.');
  const gauges = new Gauges();
  const failures: StressFailure[] = [];
  for (let seed = firstSeed; seed < firstSeed + runs; seed++) {
    const lab = new Lab({ ...options, seed });
    const faults = new Faults(lab);
    lab.observers.push((page) => {
      gauges.watch(page);
      options.onRoom?.(page.room, seed);
    });
    for (let step = 0; step < PROGRESS_STEPS; step++) {
      const part = step / PROGRESS_STEPS;
      lab.clock.after(part * seconds * 1000, () => options.onProgress?.(seed - firstSeed + part));
    }
    try {
      play(lab, faults, gauges, options, seconds * 1000);
    } catch (error) {
      const reason = error instanceof LabFailure ? error.message : `threw ${(error as Error).stack ?? error}`;
      failures.push({ seed, atSeconds: Math.round(lab.clock.nowMs) / 1000, reason, faults: faults.log });
    }
    gauges.stalledTicks += stalledTicks(lab);
    options.onRunEnd?.(seed);
  }
  return { runs, failures, ...gauges.read() };
}

function play<S extends Simulation>(
  lab: Lab<S>,
  faults: Faults<S>,
  gauges: Gauges,
  options: StressOptions<S>,
  durationMs: number,
): void {
  const defaultPeers = { none: 2, drop: 3, chaos: lab.random.integer(2, MAX_SEATS) }[
    options.faults ?? 'none'
  ];
  lab.startMatch(options.peers ?? defaultPeers);
  if (options.faults === 'drop') faults.drop(durationMs);
  if (options.faults === 'chaos') faults.chaos(durationMs);
  gauges.measure(lab, durationMs);
  while (lab.clock.nowMs < faults.overAtMs) lab.clock.run(faults.overAtMs - lab.clock.nowMs + 1);
  lab.settle();
  if (stalledTicks(lab) > 0) throw new LabFailure(`${stalledTicks(lab)} ticks stalled`);
}

function stalledTicks<S extends Simulation>(lab: Lab<S>): number {
  return lab.pages.reduce((sum, { room }) => sum + room.stats().stalledTicks, 0);
}

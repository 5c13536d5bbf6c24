import { MAX_SEATS, type Simulation } from '../game.ts';
import type { Room } from '../types.ts';
import { CommandAudit, type CommandTally } from './command-audit.ts';
import { Faults } from './faults.ts';
import { Gauges, ratio } from './gauges.ts';
import { LabFailure } from './histories.ts';
import { Lab, type LabSetup } from './lab.ts';
import { darkShare } from './trace.ts';
import { checkWeakLink, isWeak, type WeakLink, weaken } from './weak-link.ts';

export const DEFAULT_SECONDS = 20;
const PROGRESS_STEPS = 50;

export interface StressOptions<S extends Simulation> extends LabSetup<S>, WeakLink {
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

/** How one peer fared. Shares are from 0 to 1. */
export interface PeerReport {
  /** Ticks that the others confirmed without this peer's own command, those with a bot included. */
  readonly ignoredShare: number;
  /** Ticks that the others confirmed with a bot in its seat. */
  readonly botShare: number;
  /** Time within gaps of over 500 ms in its trace, in either direction. */
  readonly darkShare: number;
  /** The most ticks that it resimulated at once. */
  readonly deepestRollback: number;
  /** How often it needed a snapshot to get back into the match. */
  readonly rejoins: number;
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
  /** What the network carried one way: with headers, acknowledgements and retransmissions. */
  readonly wireBytesPerSecondPerLink: number;
  readonly wirePacketsPerSecondPerLink: number;
  /** Ticks resimulated in one rollback. */
  readonly rollbackDepth: { readonly mean: number; readonly p99: number };
  /** In the order in which they came, over all runs. */
  readonly peers: readonly PeerReport[];
}

/** Plays a game on the real netcode over a virtual network. The same options give the same report. */
export function stress<S extends Simulation>(options: StressOptions<S>): StressReport {
  const { runs = 1, seed: firstSeed = 1, peers = 2, seconds = DEFAULT_SECONDS } = options;
  if (!Number.isInteger(peers) || peers < 2 || peers > MAX_SEATS)
    throw new RangeError(`peers must be 2 to ${MAX_SEATS}.`);
  if (!Number.isInteger(runs) || runs < 1) throw new RangeError('runs must be a whole number, at least 1.');
  if (!Number.isFinite(seconds) || seconds <= 0) throw new RangeError('seconds must be more than 0.');
  checkWeakLink(options);
  const durationMs = seconds * 1000;
  const gauges = new Gauges();
  const tallies: CommandTally[] = [];
  const weakRuns: number[] = [];
  const failures: StressFailure[] = [];
  for (let seed = firstSeed; seed < firstSeed + runs; seed++) {
    const lab = new Lab({ ...options, seed });
    const faults = new Faults(lab);
    const players = countPlayers(lab, options);
    const weakMachine = !isWeak(options) ? null : options.weakPeer === 'host' ? 0 : players - 1;
    const audit = new CommandAudit<S>(options.game.commandFields, weakMachine, tallies);
    if (weakMachine !== null) weakRuns[weakMachine] = (weakRuns[weakMachine] ?? 0) + 1;
    lab.observers.push((page) => {
      gauges.watch(page);
      audit.watch(page);
      options.onRoom?.(page.room, seed);
    });
    for (let step = 0; step < PROGRESS_STEPS; step++) {
      const part = step / PROGRESS_STEPS;
      lab.clock.after(part * seconds * 1000, () => options.onProgress?.(seed - firstSeed + part));
    }
    try {
      lab.startMatch(players);
      if (weakMachine !== null) weaken(lab.network.access(weakMachine), options, durationMs);
      if (options.faults === 'drop') faults.drop(durationMs);
      if (options.faults === 'chaos') faults.chaos(durationMs);
      gauges.measure(lab, durationMs);
      audit.close();
      heal(lab, faults);
    } catch (error) {
      const reason = error instanceof LabFailure ? error.message : `threw ${(error as Error).stack ?? error}`;
      failures.push({ seed, atSeconds: Math.round(lab.clock.nowMs) / 1000, reason, faults: faults.log });
    }
    gauges.stalledTicks += stalledTicks(lab);
    options.onRunEnd?.(seed);
  }
  const dark = options.trace ? darkShare([options.trace.up, options.trace.down], durationMs) : 0;
  const peerReports = tallies.map(({ ticks, ignored, withBot, rejoins }, machine) => ({
    ignoredShare: ratio(ignored, ticks),
    botShare: ratio(withBot, ticks),
    darkShare: (dark * (weakRuns[machine] ?? 0)) / runs,
    deepestRollback: gauges.deepestRollbacks[machine],
    rejoins,
  }));
  return { runs, failures, ...gauges.read(), peers: peerReports };
}

function countPlayers<S extends Simulation>(
  lab: Lab<S>,
  { peers, faults = 'none' }: StressOptions<S>,
): number {
  const usual = { none: 2, drop: 3, chaos: lab.random.integer(2, MAX_SEATS) }[faults];
  return peers ?? usual;
}

function heal<S extends Simulation>(lab: Lab<S>, faults: Faults<S>): void {
  while (lab.clock.nowMs < faults.overAtMs) lab.clock.run(faults.overAtMs - lab.clock.nowMs + 1);
  lab.settle();
  if (stalledTicks(lab) > 0) throw new LabFailure(`${stalledTicks(lab)} ticks stalled`);
}

function stalledTicks<S extends Simulation>(lab: Lab<S>): number {
  return lab.pages.reduce((sum, { room }) => sum + room.stats().stalledTicks, 0);
}

import type { AnySimulation } from '../net/game.ts';
import type { CoreFigures } from './checkers/liveness.ts';
import type { CommandTally } from './command-audit.ts';
import { blankSums } from './gauges.ts';
import { DEFAULT_SECONDS, type StressOptions } from './stress-options.ts';
import type { RunResult, StressFailure } from './stress-run.ts';
import { darkShare } from './trace.ts';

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
  /** Snapshots taken to rejoin by peers that had not been cut off from most others. */
  readonly needlessSnapshots: number;
  /** With a faulty minority, the worst that the healthy core had. */
  readonly core?: Readonly<CoreFigures>;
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

/** Adds runs up. Sums of fractions depend on their order, so runs must come in the order of their seeds. */
export class StressTotals {
  runs = 0;
  readonly failures: StressFailure[] = [];
  private stalledTicks = 0;
  private needlessSnapshots = 0;
  private core: CoreFigures | undefined;
  private readonly sums = blankSums();
  private readonly depths: number[] = [];
  /** By machine. */
  private readonly peers: (CommandTally & { deepestRollback: number; weakRuns: number })[] = [];

  add(run: RunResult): void {
    this.runs++;
    this.stalledTicks += run.stalledTicks;
    this.needlessSnapshots += run.needlessSnapshots;
    if (run.core)
      this.core = {
        deepestRollback: Math.max(run.core.deepestRollback, this.core?.deepestRollback ?? 0),
        longestWaitMs: Math.max(run.core.longestWaitMs, this.core?.longestWaitMs ?? 0),
      };
    if (run.failure) this.failures.push(run.failure);
    addTo(this.sums, run.sums);
    run.depths.forEach((count, depth) => {
      this.depths[depth] = (this.depths[depth] ?? 0) + count;
    });
    run.tallies.forEach((tally, machine) => {
      this.peers[machine] ??= {
        ticks: 0,
        ignored: 0,
        withBot: 0,
        rejoins: 0,
        deepestRollback: 0,
        weakRuns: 0,
      };
      const peer = this.peers[machine];
      addTo(peer, tally);
      peer.deepestRollback = Math.max(peer.deepestRollback, run.deepestRollbacks[machine]);
      if (machine === run.weakMachine) peer.weakRuns++;
    });
  }

  report({
    trace,
    seconds = DEFAULT_SECONDS,
  }: Pick<StressOptions<AnySimulation>, 'trace' | 'seconds'>): StressReport {
    const { runs, failures, stalledTicks, needlessSnapshots, core, sums } = this;
    const dark = trace ? darkShare([trace.up, trace.down], seconds * 1000) : 0;
    return {
      runs,
      failures,
      stalledTicks,
      needlessSnapshots,
      ...(core && { core }),
      speed: ratio(sums.ticksAdvanced, sums.ticksElapsed),
      bytesPerSecondPerLink: ratio(sums.bytes, sums.linkSeconds),
      packetsPerSecondPerLink: ratio(sums.packets, sums.linkSeconds),
      wireBytesPerSecondPerLink: ratio(sums.wireBytes, sums.linkSeconds),
      wirePacketsPerSecondPerLink: ratio(sums.wirePackets, sums.linkSeconds),
      rollbackDepth: summariseDepths(Array.from(this.depths, (count) => count ?? 0)),
      peers: this.peers.map(({ ticks, ignored, withBot, weakRuns, deepestRollback, rejoins }) => ({
        ignoredShare: ratio(ignored, ticks),
        botShare: ratio(withBot, ticks),
        darkShare: (dark * weakRuns) / runs,
        deepestRollback,
        rejoins,
      })),
    };
  }
}

export function addTo<Key extends string>(
  sums: Record<NoInfer<Key>, number>,
  more: Record<Key, number>,
): void {
  for (const key of Object.keys(more) as Key[]) sums[key] += more[key];
}

function summariseDepths(counts: readonly number[]): StressReport['rollbackDepth'] {
  const rollbacks = counts.reduce((sum, count) => sum + count, 0);
  const resimulated = counts.reduce((sum, count, depth) => sum + count * depth, 0);
  let seen = 0;
  const p99 = counts.findIndex((count) => {
    seen += count;
    return seen >= 0.99 * rollbacks;
  });
  return { mean: ratio(resimulated, rollbacks), p99: Math.max(0, p99) };
}

/** 0 when there was nothing to measure. */
function ratio(amount: number, per: number): number {
  return per === 0 ? 0 : amount / per;
}

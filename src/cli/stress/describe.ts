// What `stress` prints for people.

import { describeFailure } from '../../lab/describe.ts';
import type { StressFailure } from '../../lab/stress-run.ts';
import type { PeerReport, StressReport } from '../../lab/stress-totals.ts';
import { describeDuel } from '../duel/describe.ts';
import { type Lines, printLines } from '../output.ts';
import type { StressFlags } from './flags.ts';
import type { Counts } from './subject.ts';

export const FAILURES_SHOWN = 10;

export interface Failed extends StressFailure {
  /** The command line that repeats it. */
  readonly command: string;
  /** Its desync report and replays. */
  readonly files: readonly string[];
}

const percent = (share: number) => `${(100 * share).toFixed(1)}%`;
const quote = (value: string) => (/^[\w./-]+$/.test(value) ? value : `'${value.replaceAll("'", "'\\''")}'`);

export function repeatCommand(options: StressFlags, seed: number): string {
  const flags = [
    'game',
    'faults',
    'input',
    'peers',
    'rtt',
    'jitter',
    'loss',
    'uplink',
    'trace',
    'seconds',
    'map',
    'name',
  ] as const;
  const given = flags.flatMap((flag) =>
    options[flag] === undefined ? [] : `--${flag} ${quote(String(options[flag]))}`,
  );
  if (options.setup !== undefined) given.push(`--setup ${quote(JSON.stringify(options.setup))}`);
  if (!options.claims) given.push('--no-claims');
  return `coldsnap stress ${given.join(' ')} --seed ${seed}`;
}

const failureLines = (failure: Failed, { game }: StressFlags): Lines => [
  '',
  ...describeFailure(failure),
  failure.files.length > 0 && `Kept: ${failure.files.join(' ')}`,
  `Repeat it: ${failure.command}`,
  Boolean(failure.desync) && `Look for its line: coldsnap sync-test --game ${quote(game)}`,
];

export function describeRuns(
  runs: number,
  { game, seconds, faults, rtt, jitter, loss }: StressFlags,
): string {
  return `Runs: ${runs} of ${seconds} s. Game: ${game}. Faults: ${faults}. Link: ${rtt} ms, +-${jitter} ms, ${loss}% loss.`;
}

const peerLine = (peer: PeerReport, index: number) =>
  `Peer ${index}: dark ${percent(peer.darkShare)}, commands ignored ${percent(peer.ignoredShare)}, a bot in its seat ${percent(peer.botShare)}, rejoins ${peer.rejoins}, deepest rollback ${peer.deepestRollback}.`;

export function printReport(report: StressReport & Counts, failures: readonly Failed[], flags: StressFlags) {
  const { runs, rollbackDepth, undone, core, peers } = report;
  const worst = (key: keyof PeerReport) => percent(Math.max(0, ...peers.map((peer) => peer[key])));
  const others = failures.slice(FAILURES_SHOWN).map(({ seed }) => seed);
  printLines([
    describeRuns(runs, flags),
    `Failures: ${failures.length}. Stalled ticks: ${report.stalledTicks}. Speed: ${report.speed.toFixed(4)}.`,
    `Needless snapshots: ${report.needlessSnapshots}.`,
    core &&
      `For the healthy majority: deepest rollback ${core.deepestRollback}, longest wait for a confirmed tick ${Math.round(core.longestWaitMs)} ms.`,
    `For any one peer, at most: commands ignored ${worst('ignoredShare')}, a bot in its seat ${worst('botShare')}.`,
    `Each link, one way: ${Math.round(report.bytesPerSecondPerLink)} B/s in ${report.packetsPerSecondPerLink.toFixed(1)} packets.`,
    `On the wire, with headers: ${Math.round(report.wireBytesPerSecondPerLink)} B/s in ${report.wirePacketsPerSecondPerLink.toFixed(1)} packets.`,
    `Ticks redone in a rollback: mean ${rollbackDepth.mean.toFixed(1)}, 99th percentile ${rollbackDepth.p99}.`,
    undone &&
      `Undone by rollback: ${undone.freezes} freezes, ${undone.thaws} thaws, ${undone.roundEnds} round ends.`,
    ...describeDuel(report),
    ...(flags.uplink !== undefined || flags.trace !== undefined ? peers.map(peerLine) : []),
    ...failures.slice(0, FAILURES_SHOWN).flatMap((failure) => failureLines(failure, flags)),
    others.length > 0 && `These seeds failed too: ${others.join(' ')}`,
  ]);
}

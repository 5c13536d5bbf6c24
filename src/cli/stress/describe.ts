// What `stress` prints for people.

import { describeFailure } from '../../lab/describe.ts';
import type { StressFailure } from '../../lab/stress-run.ts';
import type { PeerReport, StressReport } from '../../lab/stress-totals.ts';
import { printDuel } from '../duel/describe.ts';
import { printLine } from '../output.ts';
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

function printFailure(failure: Failed, { game }: StressFlags): void {
  printLine();
  for (const line of describeFailure(failure)) printLine(line);
  if (failure.files.length > 0) printLine(`Kept: ${failure.files.join(' ')}`);
  printLine(`Repeat it: ${failure.command}`);
  if (failure.desync) printLine(`Look for its line: coldsnap sync-test --game ${quote(game)}`);
}

export function describeRuns(
  runs: number,
  { game, seconds, faults, rtt, jitter, loss }: StressFlags,
): string {
  return `Runs: ${runs} of ${seconds} s. Game: ${game}. Faults: ${faults}. Link: ${rtt} ms, +-${jitter} ms, ${loss}% loss.`;
}

function printPeer(
  { ignoredShare, botShare, darkShare, deepestRollback, rejoins }: PeerReport,
  index: number,
): void {
  printLine(
    `Peer ${index}: dark ${percent(darkShare)}, commands ignored ${percent(ignoredShare)}, a bot in its seat ${percent(botShare)}, rejoins ${rejoins}, deepest rollback ${deepestRollback}.`,
  );
}

export function printReport(
  report: StressReport & Counts,
  failures: readonly Failed[],
  options: StressFlags,
): void {
  const { runs, rollbackDepth, undone } = report;
  printLine(describeRuns(runs, options));
  printLine(
    `Failures: ${failures.length}. Stalled ticks: ${report.stalledTicks}. Speed: ${report.speed.toFixed(4)}.`,
  );
  printLine(`Needless snapshots: ${report.needlessSnapshots}.`);
  if (report.core)
    printLine(
      `For the healthy majority: deepest rollback ${report.core.deepestRollback}, longest wait for a confirmed tick ${Math.round(report.core.longestWaitMs)} ms.`,
    );
  const worst = (key: keyof PeerReport) => percent(Math.max(0, ...report.peers.map((peer) => peer[key])));
  printLine(
    `For any one peer, at most: commands ignored ${worst('ignoredShare')}, a bot in its seat ${worst('botShare')}.`,
  );
  printLine(
    `Each link, one way: ${Math.round(report.bytesPerSecondPerLink)} B/s in ${report.packetsPerSecondPerLink.toFixed(1)} packets.`,
  );
  printLine(
    `On the wire, with headers: ${Math.round(report.wireBytesPerSecondPerLink)} B/s in ${report.wirePacketsPerSecondPerLink.toFixed(1)} packets.`,
  );
  printLine(
    `Ticks redone in a rollback: mean ${rollbackDepth.mean.toFixed(1)}, 99th percentile ${rollbackDepth.p99}.`,
  );
  if (undone)
    printLine(
      `Undone by rollback: ${undone.freezes} freezes, ${undone.thaws} thaws, ${undone.roundEnds} round ends.`,
    );
  printDuel(report);
  if (options.uplink !== undefined || options.trace !== undefined) report.peers.forEach(printPeer);
  for (const failure of failures.slice(0, FAILURES_SHOWN)) printFailure(failure, options);
  const others = failures.slice(FAILURES_SHOWN).map(({ seed }) => seed);
  if (others.length > 0) printLine(`These seeds failed too: ${others.join(' ')}`);
}

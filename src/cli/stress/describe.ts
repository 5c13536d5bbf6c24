// What `stress` prints for people.

import type { StressFailure } from '../../net/lab/stress-run.ts';
import type { PeerReport, StressReport } from '../../net/lab/stress-totals.ts';
import { printDuel } from '../duel/describe.ts';
import { printLine } from '../output.ts';
import type { StressFlags } from './flags.ts';
import type { Counts } from './subject.ts';

const FAILURES_SHOWN = 10;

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
  const quote = (value: string) => (/^[\w./-]+$/.test(value) ? value : `'${value.replaceAll("'", "'\\''")}'`);
  const given = flags.flatMap((flag) =>
    options[flag] === undefined ? [] : `--${flag} ${quote(String(options[flag]))}`,
  );
  if (!options.claims) given.push('--no-claims');
  return `coldsnap stress ${given.join(' ')} --seed ${seed}`;
}

function printFailure({ seed, atSeconds, reason, faults }: StressFailure, options: StressFlags): void {
  printLine();
  for (const line of `Seed ${seed} failed at ${atSeconds} s: ${reason}`.split('\n')) printLine(line);
  if (options.runs === 1) for (const fault of faults) printLine(`  ${fault}`);
  printLine(`Repeat it: ${repeatCommand(options, seed)}`);
}

function printPeer(
  { ignoredShare, botShare, darkShare, deepestRollback, rejoins }: PeerReport,
  index: number,
): void {
  const percent = (share: number) => `${(100 * share).toFixed(1)}%`;
  printLine(
    `Peer ${index}: dark ${percent(darkShare)}, commands ignored ${percent(ignoredShare)}, a bot in its seat ${percent(botShare)}, rejoins ${rejoins}, deepest rollback ${deepestRollback}.`,
  );
}

export function printReport(report: StressReport & Counts, options: StressFlags): void {
  const { runs, failures, rollbackDepth, undone } = report;
  const { game, seconds, faults, rtt, jitter, loss } = options;
  printLine(
    `Runs: ${runs} of ${seconds} s. Game: ${game}. Faults: ${faults}. Link: ${rtt} ms, +-${jitter} ms, ${loss}% loss.`,
  );
  printLine(
    `Failures: ${failures.length}. Stalled ticks: ${report.stalledTicks}. Speed: ${report.speed.toFixed(4)}.`,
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

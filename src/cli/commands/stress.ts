import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Command, Option } from 'commander';
import { ARENA_NAMES } from '../../level/arenas/index.ts';
import { MAX_SEATS } from '../../net/game.ts';
import { REFERENCE_LINK } from '../../net/lab/path.ts';
import {
  DEFAULT_SECONDS,
  type PeerReport,
  type StressFailure,
  type StressReport,
  stress,
} from '../../net/lab/stress.ts';
import { tinyGame } from '../../net/lab/tiny-game.ts';
import { MAX_KBIT, MIN_KBIT } from '../../net/lab/weak-link.ts';
import { REPLAY_EXTENSION } from '../../replay/format.ts';
import type { Recorder } from '../../replay/recorder.ts';
import { createRules } from '../../sim/rules.ts';
import { withFileErrors } from '../files.ts';
import { integerFlag, JSON_FLAG, MAP_NAME_FLAG, MAX_SEED, numberFlag } from '../flags.ts';
import { countUndone, freezeTagSetup, recordRoom, type UndoneEvents } from '../freeze-tag-lab.ts';
import { loadLevel } from '../load-level.ts';
import { loadTrace } from '../load-trace.ts';
import {
  EXIT_CHECK_FAILED,
  printJson,
  printLine,
  printProblem,
  startProgress,
  UnusableInput,
} from '../output.ts';

const FAILURES_SHOWN = 10;

interface Options {
  peers?: number;
  rtt: number;
  jitter: number;
  loss: number;
  uplink?: number;
  trace?: string;
  seconds: number;
  seed: number;
  runs: number;
  faults: 'none' | 'drop' | 'chaos';
  game: 'freezetag' | 'tiny';
  input: 'restless' | 'fight';
  map?: string;
  name?: string;
  record?: string;
  json?: boolean;
}

type Report = StressReport & { undone?: UndoneEvents };

function runTiny(options: Options, onProgress: (runsDone: number) => void): Report {
  if (options.input === 'fight') throw new UnusableInput('--input fight needs --game freezetag');
  for (const flag of ['map', 'name', 'record'] as const) {
    if (options[flag] !== undefined) throw new UnusableInput(`--${flag} needs --game freezetag`);
  }
  return stress({ ...labOptions(options), game: tinyGame, onProgress });
}

function runFreezeTag(options: Options, onProgress: (runsDone: number) => void): Report {
  const { peers = 3, faults, record } = options;
  const level = loadLevel(options.map ?? ARENA_NAMES[0], options.name);
  // Chaos brings latecomers, who need seats. Otherwise small teams end more rounds, and two can thaw.
  const rules = createRules({
    teamSize: Math.max(2, Math.ceil((faults === 'chaos' ? MAX_SEATS : peers) / 2)),
  });
  if (record !== undefined) withFileErrors(`create ${record}`, () => mkdirSync(record, { recursive: true }));
  const undone = { freezes: 0, thaws: 0, roundEnds: 0 };
  const recorders: Recorder[] = [];
  const report = stress({
    ...labOptions(options),
    ...freezeTagSetup(level, rules, options.input),
    onProgress,
    onRoom(room) {
      countUndone(room, undone);
      if (record === undefined) return;
      const recorder = recordRoom(room, level, rules);
      room.on('matchStart', () => recorders.includes(recorder) || recorders.push(recorder));
    },
    onRunEnd(seed) {
      for (const [index, recorder] of recorders.splice(0).entries()) {
        const path = join(record ?? '', `seed-${seed}-peer-${index}${REPLAY_EXTENSION}`);
        withFileErrors(`write ${path}`, () => writeFileSync(path, recorder.toBytes()));
      }
    },
  });
  return { ...report, undone };
}

function labOptions({ peers, rtt, jitter, loss, uplink, trace, seconds, seed, runs, faults }: Options) {
  return {
    peers,
    seconds,
    seed,
    runs,
    faults,
    link: { roundTripMs: rtt, jitterMs: jitter, lossPercent: loss },
    uplinkKbit: uplink,
    trace: trace === undefined ? undefined : loadTrace(trace),
  };
}

function repeatCommand(options: Options, seed: number): string {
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
  return `coldsnap stress ${given.join(' ')} --seed ${seed}`;
}

function printFailure({ seed, atSeconds, reason, faults }: StressFailure, options: Options): void {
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

function printReport(report: Report, options: Options): void {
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
  if (options.uplink !== undefined || options.trace !== undefined) report.peers.forEach(printPeer);
  for (const failure of failures.slice(0, FAILURES_SHOWN)) printFailure(failure, options);
  if (failures.length > FAILURES_SHOWN)
    printLine(`${failures.length - FAILURES_SHOWN} more are listed by --json.`);
}

function run(options: Options): void {
  if (options.seed + options.runs - 1 > MAX_SEED) {
    throw new UnusableInput(`--runs takes the seed past its limit of ${MAX_SEED}`);
  }
  const progress = startProgress('Stressing', options.runs);
  const report = (options.game === 'tiny' ? runTiny : runFreezeTag)(options, progress.update);
  progress.finish();
  const failed = report.failures.map((failure) => ({
    ...failure,
    command: repeatCommand(options, failure.seed),
  }));
  if (options.json) printJson({ ...report, failures: failed.length, failed });
  else printReport(report, options);
  if (failed.length === 0) return;
  printProblem(
    `${failed.length} of ${report.runs} runs failed; the first repeats with: ${failed[0].command}`,
  );
  process.exitCode = EXIT_CHECK_FAILED;
}

export function register(program: Command): void {
  const choice = (flags: string, help: string, choices: string[]) =>
    new Option(flags, help).choices(choices).default(choices[0]);
  program
    .command('stress')
    .description('run the netcode over a simulated network, with faults, and check it')
    .option(
      '--peers <n>',
      'at the start (default: 2; 3 with drop; with chaos the seed picks)',
      integerFlag(2, MAX_SEATS),
    )
    .option('--rtt <ms>', 'round trip', numberFlag(0, 1000), REFERENCE_LINK.roundTripMs)
    .option('--jitter <ms>', 'either way, for each packet', numberFlag(0, 500), REFERENCE_LINK.jitterMs)
    .option('--loss <percent>', 'in each direction', numberFlag(0, 100), REFERENCE_LINK.lossPercent)
    .option(
      '--uplink <kbit>',
      'what the last peer can send in a second, headers included',
      numberFlag(MIN_KBIT, MAX_KBIT),
    )
    .option('--trace <prefix>', "the last peer's link follows <prefix>.up and <prefix>.down, gzipped or not")
    .option(
      '--seconds <n>',
      'of play in each run, before the network heals',
      numberFlag(0.1, 7200),
      DEFAULT_SECONDS,
    )
    .option('--seed <n>', 'of the first run; it picks the faults and the input', integerFlag(0, MAX_SEED), 1)
    .option('--runs <n>', 'each with the next seed', integerFlag(1, 1_000_000), 1)
    .addOption(
      choice('--faults <kind>', 'drop: one peer vanishes; chaos: everything', ['none', 'drop', 'chaos']),
    )
    .addOption(choice('--game <game>', 'tiny is cheap, for many seeds', ['freezetag', 'tiny']))
    .addOption(choice('--input <kind>', 'fight: bot logic plays each peer', ['restless', 'fight']))
    .option(
      '--map <name|file>',
      `${ARENA_NAMES.join(', ')}, or a .bsp or .pk3 file (default: ${ARENA_NAMES[0]})`,
    )
    .option(...MAP_NAME_FLAG)
    .option('--record <dir>', "save each peer's replay of each run")
    .option(...JSON_FLAG)
    .action(run);
}

import { type Command, InvalidArgumentError, Option } from 'commander';
import { REFERENCE_LINK } from '../../lab/path.ts';
import { SHRUNK_FAILURES } from '../../lab/shrink.ts';
import { DEFAULT_SECONDS, FAULT_KINDS, MAX_RUNS } from '../../lab/stress-options.ts';
import { addTo, StressTotals } from '../../lab/stress-totals.ts';
import { MAX_KBIT, MIN_KBIT } from '../../lab/weak-link.ts';
import { ARENA_NAMES } from '../../level/arenas/index.ts';
import { MAX_SEATS } from '../../net/game.ts';
import { isPipe } from '../files.ts';
import { integerFlag, JSON_FLAG, MAP_NAME_FLAG, MAX_SEED, numberFlag } from '../flags.ts';
import { GAME_FLAG, isPath, SETUP_FLAG } from '../load-game.ts';
import {
  EXIT_CHECK_FAILED,
  EXIT_INTERRUPTED,
  EXIT_UNUSABLE_INPUT,
  printJson,
  printProblem,
  startProgress,
  UnusableInput,
} from '../output.ts';
import { planOutput } from '../output-file.ts';
import { FAILURES_SHOWN, type Failed, printReport, repeatCommand } from '../stress/describe.ts';
import { findNeededFaults, keepFiles } from '../stress/evidence.ts';
import type { StressFlags } from '../stress/flags.ts';
import { runInJobs } from '../stress/jobs.ts';
import { REPORT_PAGE, reportPage } from '../stress/report/page.ts';
import { type Outcome, openRunner, type Runner } from '../stress/runner.ts';
import type { Counts } from '../stress/subject.ts';

const MAX_JOBS = 256;
const INPUT_KINDS = ['restless', 'fight', 'duel'];

function parseInput(text: string): string {
  if (INPUT_KINDS.includes(text) || isPath(text)) return text;
  throw new InvalidArgumentError(`Expected ${INPUT_KINDS.join(', ')} or the path of a module.`);
}

function addCounts(sums: Record<string, Record<string, number>>, counts: Counts): void {
  for (const [name, group] of Object.entries(counts)) {
    if (sums[name]) addTo(sums[name], group);
    else sums[name] = { ...group };
  }
}

async function runAll(flags: StressFlags, runner: Runner, interrupt: AbortController) {
  const totals = new StressTotals();
  const counts = {};
  const firstFailed: Outcome[] = [];
  let first: Outcome | undefined;
  let isRecorded = true;
  const add = (outcome: Outcome) => {
    totals.add(outcome.result);
    addCounts(counts, outcome.counts);
    first ??= outcome;
    if (outcome.unrecorded && isRecorded) {
      isRecorded = false;
      printProblem(outcome.unrecorded);
      process.exitCode = EXIT_UNUSABLE_INPUT;
    }
    if (outcome.result.failure && firstFailed.length < FAILURES_SHOWN) firstFailed.push(outcome);
  };
  const progress = startProgress('Stressing', flags.runs);
  // One run has no totals to save, and is done here, where a debugger can follow it.
  if (flags.runs === 1) add(runner.run(flags.seed, progress.update));
  const stop = () => interrupt.abort();
  process.on('SIGINT', stop);
  try {
    if (flags.runs > 1) await runInJobs(flags, add, progress.update, interrupt.signal);
    progress.finish();
    const failed: Failed[] = [];
    for (const [index, failure] of totals.failures.entries()) {
      const outcome = firstFailed[index];
      const files = outcome ? keepFiles(outcome) : [];
      const shrinks = index < SHRUNK_FAILURES && !interrupt.signal.aborted;
      const neededFaults = shrinks ? await findNeededFaults(outcome, runner, interrupt.signal) : undefined;
      failed.push({ ...failure, neededFaults, files, command: repeatCommand(flags, failure.seed) });
    }
    return {
      report: { ...totals.report(runner.options), ...counts },
      failed,
      shown: firstFailed[0] ?? first,
    };
  } finally {
    process.off('SIGINT', stop);
  }
}

async function run(flags: StressFlags): Promise<void> {
  if (flags.seed + flags.runs - 1 > MAX_SEED) {
    throw new UnusableInput(`--runs takes the seed past its limit of ${MAX_SEED}`);
  }
  const { map, report: page } = flags;
  const writePage = page === undefined ? undefined : planOutput('--report', page, REPORT_PAGE);
  if (map !== undefined && flags.runs > 1 && isPipe(map))
    throw new UnusableInput(
      'each job reads the map for itself, so with --runs it must be a file, not a pipe',
    );
  const runner = await openRunner(flags);
  const { report, failed, shown } = await runAll(flags, runner, new AbortController());

  const interrupted = report.runs < flags.runs;
  if (flags.json)
    printJson({ ...report, failures: failed.length, failed, ...(interrupted && { interrupted }) });
  else printReport(report, failed, flags);
  if (writePage) {
    const text = reportPage(
      flags,
      report,
      failed,
      shown && { seed: shown.seed, timeline: shown.result.timeline },
    );
    try {
      writePage(text);
    } catch (error) {
      if (!(error instanceof UnusableInput)) throw error;
      printProblem(error.message);
      process.exitCode = EXIT_UNUSABLE_INPUT;
    }
  }
  if (interrupted) {
    printProblem(`interrupted after ${report.runs} of ${flags.runs} runs`);
    process.exitCode = EXIT_INTERRUPTED;
  }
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
      'at the start (default: 2; 3 with drop; 5 with minority; with chaos the seed picks)',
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
    .option('--runs <n>', 'each with the next seed', integerFlag(1, MAX_RUNS), 1)
    .option(
      '--jobs <n>',
      'threads that share the runs (default: one for each core)',
      integerFlag(1, MAX_JOBS),
    )
    .addOption(
      choice(
        '--faults <kind>',
        'drop: one peer vanishes; minority: all but a healthy majority; chaos: everything',
        [...FAULT_KINDS],
      ),
    )
    .option(...GAME_FLAG)
    .option(...SETUP_FLAG)
    .option(
      '--input <kind|file>',
      'restless; fight: bot logic plays each peer; duel: they dodge, and aim through the view; or a module whose default export scripts them',
      parseInput,
      INPUT_KINDS[0],
    )
    .option('--no-claims', 'in a duel, turn hit claims off')
    .option(
      '--map <name|file>',
      `${ARENA_NAMES.join(', ')}, or a .bsp or .pk3 file (default: ${ARENA_NAMES[0]}; for a duel, an empty field)`,
    )
    .option(...MAP_NAME_FLAG)
    .option('--record <dir>', "save each peer's replay of each run")
    .option('--report <file>', 'write an HTML page that draws the first failed run, or else the first run')
    .option(...JSON_FLAG)
    .action(run);
}

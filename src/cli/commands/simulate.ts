import { setImmediate } from 'node:timers/promises';
import { type Command, Option } from 'commander';
import { ARENA_NAMES } from '../../level/arenas/index.ts';
import { joinBytes } from '../../level/bytes.ts';
import { SIGNATURE } from '../../replay/chunk.ts';
import { REPLAY_LIMITS } from '../../replay/format.ts';
import { Recorder } from '../../replay/freeze-tag/recorder.ts';
import { MatchStats } from '../../sim/bots/match-stats.ts';
import { SKILL_NAMES } from '../../sim/bots/skill.ts';
import { COMMAND_WORDS } from '../../sim/command.ts';
import { Match } from '../../sim/match.ts';
import { TICKS_PER_SECOND, toUnits } from '../../sim/math/fixed.ts';
import { MODE_NAMES, modeNumber, modeOf } from '../../sim/modes/index.ts';
import { createRules, RULE_LIMITS } from '../../sim/rules.ts';
import { MAX_SEATS } from '../../sim/seats.ts';
import { STANDARD_STREAM } from '../files.ts';
import { integerFlag, JSON_FLAG, MAP_NAME_FLAG, MAX_SEED, numberFlag } from '../flags.ts';
import { loadLevel } from '../load-level.ts';
import {
  EXIT_CHECK_FAILED,
  EXIT_INTERRUPTED,
  printJson,
  printLine,
  printProblem,
  startProgress,
} from '../output.ts';
import { type OutputKind, planOutput } from '../output-file.ts';

const SKILLS = SKILL_NAMES.map((name) => name.toLowerCase());
const NO_HUMANS = 0;
/** Ctrl-C, `kill` and a closed terminal. */
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];
/** A text log does not count, since somebody may have written it by hand. */
const REPLAY: OutputKind = { name: 'a recorded replay', begins: (start) => start.indexOf(SIGNATURE) === 0 };

interface Options {
  map: string;
  name?: string;
  mode: string;
  seed: number;
  teamSize: number;
  skill: string;
  seconds: number;
  record?: string;
  json?: boolean;
}

function toSeconds(ticks: number): number {
  return Math.round((100 * ticks) / TICKS_PER_SECOND) / 100;
}

/** Stops early at a signal, so that what was played can still be saved. */
async function play(match: Match, ticks: number, recorder: Recorder | undefined) {
  const stats = new MatchStats();
  const commands = new Int32Array(COMMAND_WORDS * MAX_SEATS);
  const progress = startProgress('Simulating', ticks);
  let isInterrupted = false;
  const stop = () => {
    isInterrupted = true;
  };
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  for (let tick = 0; tick < ticks && !isInterrupted; tick++) {
    match.step(commands, NO_HUMANS);
    stats.watch(match.world, match.commands);
    recorder?.recordTick(match.world, commands);
    if (tick % TICKS_PER_SECOND !== 0) continue;
    progress.update(tick);
    // Signals are heard only between turns of the event loop.
    await setImmediate();
  }
  for (const signal of STOP_SIGNALS) process.off(signal, stop);
  progress.finish();
  return { stats, isInterrupted };
}

function reportOn({ world }: Match, stats: MatchStats) {
  const { freezes, thaws, knockouts, wins, draws, ticksInSolid, ticksOutside } = stats;
  return {
    ticks: world.game.tick,
    checksum: world.checksum(),
    rounds: stats.roundTicks.length,
    wins,
    draws,
    roundSeconds: stats.roundTicks.map(toSeconds),
    freezes,
    thaws,
    knockouts,
    ticksInSolid,
    ticksOutside,
    longestStuckSeconds: toSeconds(stats.longestStall.ticks),
  };
}

function printReport(report: ReturnType<typeof reportOn>, { longestStall }: MatchStats): void {
  const { rounds, wins, draws, freezes, thaws, knockouts, ticksInSolid, ticksOutside } = report;
  const { seat, tick, position } = longestStall;
  const where = position.map((value) => Math.round(toUnits(value))).join(', ');
  printLine(`Ticks: ${report.ticks}. Checksum: ${report.checksum}.`);
  printLine(`Rounds finished: ${rounds}. Won: ${wins[0]} to ${wins[1]}. Drawn: ${draws}.`);
  printLine(`Freezes: ${freezes}. Thaws: ${thaws}. Deaths without a freeze: ${knockouts}.`);
  printLine(`Ticks with a body in solid: ${ticksInSolid}. Outside the level: ${ticksOutside}.`);
  if (longestStall.ticks === 0) return;
  printLine(`Longest stuck: ${report.longestStuckSeconds} s, seat ${seat} at (${where}) until tick ${tick}.`);
}

async function simulate(options: Options): Promise<void> {
  const { map, name, mode, seed, teamSize, skill, seconds, record, json } = options;
  const save = record === undefined ? undefined : planOutput('--record', record, REPLAY);
  const level = loadLevel(map, name);
  const rules = createRules({ mode: modeNumber(mode), teamSize, botSkill: SKILLS.indexOf(skill) });
  const match = new Match(level.physics, rules, seed);
  const chunks: Uint8Array[] = [];
  const recorder = save && new Recorder({ level, rules, seed }, (chunk) => chunks.push(chunk));
  const { stats, isInterrupted } = await play(match, Math.round(seconds * TICKS_PER_SECOND), recorder);
  // Without its end mark, the replay says of itself that it was cut short.
  if (isInterrupted) recorder?.flush();
  else recorder?.finish();
  save?.(joinBytes(chunks));

  const report = reportOn(match, stats);
  if (json) {
    printJson({ map: level.name, mode, seed, ...report, ...(isInterrupted && { interrupted: true }) });
  } else {
    printLine(`${modeOf(rules).title}, ${teamSize} a side on ${level.name}, ${skill} bots, seed ${seed}.`);
    printReport(report, stats);
    if (save && record !== STANDARD_STREAM) printLine(`Recorded to ${record}.`);
  }
  if (isInterrupted) {
    printProblem(`interrupted at tick ${report.ticks}${save ? ', so the replay is cut short there' : ''}`);
    process.exitCode = EXIT_INTERRUPTED;
  }
  if (stats.ticksInSolid + stats.ticksOutside > 0) {
    printProblem('a body was in solid or outside the level');
    process.exitCode = EXIT_CHECK_FAILED;
  }
}

export function register(program: Command): void {
  const [usualTeam, smallestTeam, largestTeam] = RULE_LIMITS.teamSize;
  program
    .command('simulate')
    .description('play a match between bots, with no display, and check it')
    .option(
      '--map <name|file>',
      `${ARENA_NAMES.join(', ')}, or a .bsp, a .pk3, a .zip or a folder`,
      ARENA_NAMES[0],
    )
    .option(...MAP_NAME_FLAG)
    .addOption(
      new Option('--mode <name>', 'a mode or a preset')
        .choices(MODE_NAMES)
        .default(MODE_NAMES[RULE_LIMITS.mode[0]]),
    )
    .option('--seed <n>', 'the same seed gives the same match', integerFlag(0, MAX_SEED), 1)
    .option('--team-size <n>', 'players a side', integerFlag(smallestTeam, largestTeam), usualTeam)
    .addOption(new Option('--skill <level>', 'of every bot').choices(SKILLS).default('normal'))
    .option('--seconds <n>', 'of game time', numberFlag(0.1, REPLAY_LIMITS.ticks / TICKS_PER_SECOND), 60)
    .option('--record <file>', 'save the match as a replay; - is standard output')
    .option(...JSON_FLAG)
    .action(simulate);
}

import type { Command } from 'commander';
import { checkChecksum } from '../../lab/checksum-check.ts';
import { describeSyncTest } from '../../lab/describe.ts';
import { setTraps } from '../../lab/hazards.ts';
import { MAX_RUNS } from '../../lab/stress-options.ts';
import {
  DEFAULT_DEPTH,
  DEFAULT_TICKS,
  MAX_DEPTH,
  MAX_TICKS,
  type SyncTestReport,
  syncTest,
} from '../../lab/sync-test.ts';
import { ARENA_NAMES, loadArena } from '../../level/arenas/index.ts';
import { type AnySimulation, type Game, MAX_SEATS } from '../../net/game.ts';
import { MatchGame } from '../../net/match-game.ts';
import { freezeTag } from '../../sim/match.ts';
import { createRules } from '../../sim/rules.ts';
import { integerFlag, JSON_FLAG, MAX_SEED } from '../flags.ts';
import { asGameError, FREEZE_TAG, GAME_FLAG, loadGame, loadInput, SETUP_FLAG } from '../load-game.ts';
import { EXIT_CHECK_FAILED, printJson, printLines, UnusableInput } from '../output.ts';

interface Flags {
  game: string;
  setup?: unknown;
  ticks: number;
  seed: number;
  runs: number;
  depth: number;
  players?: number;
  input?: string;
  json?: boolean;
}

async function test({ game: name, input, ...options }: Flags): Promise<SyncTestReport> {
  const game: Game<AnySimulation> =
    name === FREEZE_TAG
      ? freezeTag(loadArena(ARENA_NAMES[0]).physics, createRules({ teamSize: 4 }), 1)
      : await loadGame(name);
  const matchGame = MatchGame.of(game, options);
  if ((options.players ?? 1) > matchGame.seats)
    throw new UnusableInput(`--players must be from 1 to ${matchGame.seats}, the game's seats`);
  asGameError(name, () => checkChecksum(matchGame));
  return syncTest(game, { ...options, input: input === undefined ? undefined : await loadInput(input) });
}

function printCrash(error: unknown, { game, json }: Flags): void {
  const trace = `${(error as Error)?.stack ?? error}`;
  if (json) printJson({ ok: false, mismatch: null, hazards: [], error: trace });
  else printLines(`${game} threw ${trace}`.split('\n'));
}

async function run(flags: Flags): Promise<void> {
  // Before the game is imported, in case it keeps a copy of a function.
  const removeTraps = setTraps();
  try {
    const report = await test(flags);
    if (flags.json) printJson(report);
    else printLines(describeSyncTest(report));
    if (!report.ok) process.exitCode = EXIT_CHECK_FAILED;
  } catch (error) {
    if (error instanceof UnusableInput) throw error;
    printCrash(error, flags);
    process.exitCode = EXIT_CHECK_FAILED;
  } finally {
    removeTraps();
  }
}

export function register(program: Command): void {
  program
    .command('sync-test')
    .description('roll every tick of a game back, and name the field or the line that is not deterministic')
    .option(...GAME_FLAG)
    .option(...SETUP_FLAG)
    .option('--ticks <n>', 'in each run', integerFlag(1, MAX_TICKS), DEFAULT_TICKS)
    .option('--seed <n>', 'of the first run; it picks the input', integerFlag(0, MAX_SEED), 1)
    .option('--runs <n>', 'each with the next seed, and the next style of input', integerFlag(1, MAX_RUNS), 1)
    .option('--depth <n>', 'ticks in each rollback', integerFlag(1, MAX_DEPTH), DEFAULT_DEPTH)
    .option(
      '--players <n>',
      "seats that people come to and leave (default: all of the game's)",
      integerFlag(1, MAX_SEATS),
    )
    .option('--input <file>', 'a module whose default export scripts the players (default: random input)')
    .option(...JSON_FLAG)
    .action(run);
}

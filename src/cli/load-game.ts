import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { InvalidArgumentError } from 'commander';
import type { PlayerSetup } from '../lab/page.ts';
import { tinyGame } from '../lab/tiny-game.ts';
import type { AnySimulation, Game } from '../net/game.ts';
import { checkGame } from '../net/match-game.ts';
import { check, FUNCTION } from '../net/options.ts';
import { sizeOfInput } from './files.ts';
import { UnusableInput } from './output.ts';

export const FREEZE_TAG = 'freezetag';

export const GAME_FLAG = [
  '--game <game>',
  'freezetag; tiny, which is cheap; or a JavaScript or TypeScript module whose default export is a game',
  FREEZE_TAG,
] as const;

function parseSetup(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InvalidArgumentError('Expected JSON, such as \'{"level": 2}\'.');
  }
}

export const SETUP_FLAG = [
  '--setup <json>',
  "the match's setup, for a game that reads one",
  parseSetup,
] as const;

export const isPath = (name: string): boolean => /[./\\]/.test(name);

let canImportTypeScript = false;

async function importModule(path: string): Promise<Record<string, unknown>> {
  process.setSourceMapsEnabled(true);
  if (/\.[cm]?tsx?$/.test(path) && !canImportTypeScript) {
    (await import('tsx/esm/api')).register();
    (await import('tsx/cjs/api')).register();
    canImportTypeScript = true;
  }
  const module = await import(pathToFileURL(resolve(path)).href);
  // In a project without "type": "module", TypeScript becomes CommonJS, whose exports are one level down.
  return module.default?.__esModule ? module.default : module;
}

/** Runs what may refuse a game or its options, and makes one line of the refusal. */
export function asGameError<T>(name: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new UnusableInput(`${name}: ${firstLineOf(error)}`);
  }
}

function firstLineOf(error: unknown): string {
  const lines = (error instanceof Error ? error.message : String(error)).split('\n');
  // A compiler's first line only counts its errors.
  return lines[0].endsWith(':') ? lines.slice(0, 2).join(' ') : lines[0];
}

/** `name` is `tiny`, or the path of a module. Its default export may be a promise of a game. */
export async function loadGame(name: string): Promise<Game<AnySimulation>> {
  if (name === 'tiny') return tinyGame;
  if (!isPath(name))
    throw new UnusableInput(
      `--game must be ${FREEZE_TAG}, tiny or the path of a module, not ${JSON.stringify(name)}`,
    );
  const game = (await loadDefault(name)) as Game<AnySimulation>;
  asGameError(name, () => checkGame(game));
  return game;
}

/** A module whose default export is the option `input` of `stress` and `syncTest`. */
export async function loadInput(path: string): Promise<PlayerSetup<AnySimulation>['input']> {
  const input = await loadDefault(path);
  asGameError(path, () => check({ export: input }, { export: FUNCTION }, 'Its default '));
  return input as PlayerSetup<AnySimulation>['input'];
}

async function loadDefault(path: string): Promise<unknown> {
  if (sizeOfInput(path) === undefined) throw new UnusableInput(`cannot read ${path}: not a regular file`);
  // What a game logs goes to stderr, to keep `--json` clean.
  console.log = console.info = console.debug = console.error;
  const [exports, value] = await importModule(path)
    .then(async (module) => [Object.keys(module), await module.default] as const)
    .catch((error) => {
      throw new UnusableInput(`cannot load ${path}: ${firstLineOf(error)}`);
    });
  if (value !== undefined) return value;
  throw new UnusableInput(
    `${path} has no default export${exports.length > 0 ? `, only ${exports.join(', ')}` : ''}`,
  );
}

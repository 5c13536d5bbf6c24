import { arenaAsOf, isArenaName } from '../../level/arenas/index.ts';
import { MEGABYTE } from '../../level/bytes.ts';
import { type GameHeader, type GameReplay, gameDialect } from '../../replay/any-game/format.ts';
import type { Dialect } from '../../replay/dialect.ts';
import { importerOf } from '../../replay/find-level.ts';
import { REPLAY_LIMITS, type Replay, ReplayError, type ReplayHeader } from '../../replay/format.ts';
import { freezeTagDialect } from '../../replay/freeze-tag-dialect.ts';
import { readLog } from '../../replay/read.ts';
import { decodeText } from '../../replay/read-text.ts';
import { DESYNC_FORMAT_NAME, formatOf, parseDesyncReport, tryJson } from '../../replay/schema.ts';
import { isOfAnotherGame } from '../../replay/schema-parts.ts';
import type { CompiledLevel } from '../../sim/collision/compile.ts';
import { readInputFile } from '../files.ts';
import { loadLevel } from '../load-level.ts';
import { printProblem, UnusableInput } from '../output.ts';

/** A report lists at most 64 fields. */
const MAX_REPORT_BYTES = MEGABYTE;

export interface ReplayFile {
  path: string;
  bytes: number;
  replay: Replay | GameReplay;
}

export interface MapFlags {
  map?: string;
  name?: string;
  game?: string;
}

/** Turns a file's fault into one line that names the file. */
export function aboutFile<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof ReplayError)) throw error;
    const advice = error.problem === 'needs-map' ? '; give its .bsp or .pk3 with --map FILE' : '';
    throw new UnusableInput(`${path}: ${error.message}${advice}`);
  }
}

export function loadReplay(path: string): ReplayFile {
  const bytes = readInputFile(path, REPLAY_LIMITS.fileBytes);
  const eitherDialect = (header: unknown): Dialect<ReplayHeader | GameHeader> =>
    (isOfAnotherGame(header) ? gameDialect : freezeTagDialect)(header);
  const replay = aboutFile(path, () => readLog(bytes, eitherDialect)) as Replay | GameReplay;
  for (const warning of replay.warnings ?? []) printProblem(`warning: ${path}: ${warning}`);
  return { path, bytes: bytes.length, replay };
}

export const isGameReplay = (replay: Replay | GameReplay): replay is GameReplay => 'game' in replay.header;

/** Nothing if the file is something else. */
export function loadDesyncReport(path: string) {
  const bytes = readInputFile(path, REPLAY_LIMITS.fileBytes);
  const value = bytes.length > MAX_REPORT_BYTES ? undefined : tryJson(decodeText(bytes).trim());
  return formatOf(value) === DESYNC_FORMAT_NAME ? aboutFile(path, () => parseDesyncReport(value)) : undefined;
}

/** What `--map` gives for this replay. One that holds its own arena needs none. */
export function mapFor(replay: Replay, { map, name }: MapFlags): CompiledLevel | undefined {
  const { level, simulation } = replay.header;
  if (map === undefined || level.data) return undefined;
  if (isArenaName(map) && name === undefined) return arenaAsOf(map, simulation).physics;
  return loadLevel(map, name ?? level.name, importerOf(replay.header), level.hash).physics;
}

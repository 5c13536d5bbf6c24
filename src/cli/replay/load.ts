import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { arenaAsOf, isArenaName } from '../../level/arenas/index.ts';
import { type GameHeader, type GameReplay, gameDialect } from '../../replay/any-game/format.ts';
import { readDesyncReport } from '../../replay/desync-report.ts';
import type { Dialect } from '../../replay/dialect.ts';
import { importerOf } from '../../replay/find-level.ts';
import {
  DESYNC_FORMAT_NAME,
  REPLAY_EXTENSION,
  type Replay,
  ReplayError,
  type ReplayHeader,
} from '../../replay/format.ts';
import { freezeTagDialect } from '../../replay/freeze-tag-dialect.ts';
import { loadReplayMap } from '../../replay/load-map.ts';
import { LogReader } from '../../replay/read.ts';
import { isOfAnotherGame } from '../../replay/schema-parts.ts';
import type { CompiledLevel } from '../../sim/collision/compile.ts';
import { inputName, inputPieces, PIECE_BYTES, sizeOfInput } from '../files.ts';
import { loadLevel } from '../load-level.ts';
import { printProblem, startProgress, UnusableInput } from '../output.ts';

export interface ReplayFile {
  /** As messages name it. */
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

const eitherDialect = (header: unknown): Dialect<ReplayHeader | GameHeader> =>
  (isOfAnotherGame(header) ? gameDialect : freezeTagDialect)(header);

function readReplayFile(given: string, pieces: Iterable<Uint8Array>): ReplayFile {
  const path = inputName(given);
  const size = sizeOfInput(given);
  const reader = new LogReader(eitherDialect, size);
  const progress = size ? startProgress(`Reading ${path}`, size) : undefined;
  let bytes = 0;
  const replay = aboutFile(path, () => {
    try {
      for (const piece of pieces) {
        reader.push(piece);
        bytes += piece.length;
        progress?.update(bytes);
      }
      return reader.finish() as Replay | GameReplay;
    } finally {
      progress?.finish();
    }
  });
  for (const warning of replay.warnings ?? []) printProblem(`warning: ${path}: ${warning}`);
  return { path, bytes, replay };
}

export const loadReplay = (path: string): ReplayFile => readReplayFile(path, inputPieces(path));

export const isGameReplay = (replay: Replay | GameReplay): replay is GameReplay => 'game' in replay.header;

export type DesyncReport = ReturnType<typeof readDesyncReport>;

/** Outside a comment, since a log's may speak of a report. */
const FIRST_FORMAT = /^(?![ \t]*(?:#|\/\/)).*?(coldsnap-(?:replay|desync))/m;

/** Tells the two apart in one reading, which is all that a pipe allows. */
export function loadReplayOrReport(path: string): ReplayFile | DesyncReport {
  const pieces = inputPieces(path);
  const first: Uint8Array = pieces.next().value;
  const text = legacyHookDecode(first);
  function* allPieces() {
    yield first;
    yield* pieces;
  }
  try {
    if (FIRST_FORMAT.exec(text)?.[1] !== DESYNC_FORMAT_NAME) return readReplayFile(path, allPieces());
    // A report lists at most 64 fields, so one piece holds all of it.
    if (first.length === PIECE_BYTES)
      throw new UnusableInput(`${inputName(path)} is larger than the limit of 1 MB for a desync report`);
    return aboutFile(inputName(path), () => readDesyncReport(text));
  } finally {
    pieces.return(undefined);
  }
}

/** What `--map` gives for this replay, or else the map that it carries. One that holds its own arena needs none. */
export function mapFor(replay: Replay, { map, name }: MapFlags): CompiledLevel | undefined {
  const { level, simulation } = replay.header;
  if (level.data) return undefined;
  if (map === undefined || map.endsWith(REPLAY_EXTENSION)) {
    const { mapFile } = map === undefined ? replay : loadReplay(map).replay;
    return mapFile && loadReplayMap(replay, mapFile);
  }
  if (isArenaName(map) && name === undefined) return arenaAsOf(map, simulation).physics;
  return loadLevel(map, name ?? level.name, importerOf(replay.header), level.hash).physics;
}

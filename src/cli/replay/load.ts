import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { rethrow } from '../../level/rethrow.ts';
import type { Codec } from '../../replay/codec.ts';
import { readDesyncReport } from '../../replay/desync-report.ts';
import { DESYNC_FORMAT_NAME, type Log, ReplayError } from '../../replay/format.ts';
import { freezeTagCodec } from '../../replay/freeze-tag/codec.ts';
import type { Replay, ReplayHeader } from '../../replay/freeze-tag/header.ts';
import { type GameHeader, type GameReplay, genericCodec } from '../../replay/generic/codec.ts';
import { LogReader } from '../../replay/read.ts';
import { describesGame } from '../../replay/schema.ts';
import { inputName, inputPieces, PIECE_BYTES, sizeOfInput } from '../files.ts';
import { printProblem, UnusableInput, withProgress } from '../output.ts';

export interface ReplayFile {
  /** As messages name it. */
  path: string;
  bytes: number;
  codec: Codec<ReplayHeader | GameHeader>;
  replay: Replay | GameReplay;
}

/** Turns a file's fault into one line that names the file. */
export function aboutFile<T>(path: string, work: () => T): T {
  const advice = ({ problem }: ReplayError) =>
    problem === 'needs-map' ? '; give its .bsp or .pk3 with --map FILE' : '';
  return rethrow(
    ReplayError,
    (error) => new UnusableInput(`${path}: ${error.message}${advice(error)}`),
    work,
  );
}

const codecFor = (header: object): ReplayFile['codec'] =>
  describesGame(header) ? genericCodec : freezeTagCodec;

function readReplayFile(given: string, pieces: Iterable<Uint8Array>): ReplayFile {
  const path = inputName(given);
  const size = sizeOfInput(given);
  const reader = new LogReader(codecFor, size);
  let bytes = 0;
  const replay = withProgress(`Reading ${path}`, size, (update) =>
    aboutFile(path, () => {
      for (const piece of pieces) {
        reader.push(piece);
        bytes += piece.length;
        update(bytes);
      }
      return reader.finish() as Replay | GameReplay;
    }),
  );
  for (const warning of replay.warnings ?? []) printProblem(`warning: ${path}: ${warning}`);
  return { path, bytes, codec: codecFor(replay.header), replay };
}

export const loadReplay = (path: string): ReplayFile => readReplayFile(path, inputPieces(path));

export const isGameReplay = (replay: Log): replay is GameReplay => describesGame(replay.header);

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

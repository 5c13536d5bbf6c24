import { MEGABYTE } from '../level/bytes.ts';
import { SIGNATURE } from './chunk.ts';
import type { OpenDialect } from './dialect.ts';
import { type Log, REPLAY_LIMITS, type Replay, ReplayError } from './format.ts';
import { freezeTagDialect } from './freeze-tag-dialect.ts';
import { readBinary } from './read-binary.ts';
import { decodeText, readText } from './read-text.ts';

/** With no more wrong bytes than this in its signature, a file is a damaged replay rather than a foreign file. */
const NEAR_SIGNATURE_BYTES = 4;

export function checkFileSize(bytes: number): void {
  if (bytes <= REPLAY_LIMITS.fileBytes) return;
  throw new ReplayError(
    'too-large',
    `it is larger than the limit of ${REPLAY_LIMITS.fileBytes / MEGABYTE} MB`,
  );
}

/** Reads either form of a replay. Throws a `ReplayError` for a file that cannot be played. */
export function readReplay(file: Uint8Array | string): Replay {
  return readLog(file, freezeTagDialect);
}

/** @internal */
export function readLog<Header>(file: Uint8Array | string, open: OpenDialect<Header>): Log<Header> {
  checkFileSize(file.length);
  if (typeof file === 'string') return readText(file, open);
  const start = file.subarray(0, SIGNATURE.length);
  const wrongBytes = start.filter((byte, at) => byte !== SIGNATURE[at]).length;
  if (file.length > 0 && wrongBytes === 0) return readBinary(file, open);
  if (start.length === SIGNATURE.length && wrongBytes <= NEAR_SIGNATURE_BYTES) {
    throw new ReplayError('damaged', 'the file is damaged: its first bytes are not quite those of a replay');
  }
  return readText(decodeText(file), open);
}

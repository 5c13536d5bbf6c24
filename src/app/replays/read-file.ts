import { freezeTagCodec } from '../../replay/freeze-tag/codec.ts';
import type { Replay } from '../../replay/freeze-tag/header.ts';
import { LogReader } from '../../replay/read.ts';
import { isBackup } from './backup/is-backup.ts';

/** About a frame's work. The page runs between one piece and the next. */
const PIECE_BYTES = 256 * 1024;

export async function readPiece(file: Blob, offset: number, length: number): Promise<Uint8Array> {
  const piece = await file
    .slice(offset, offset + length)
    .arrayBuffer()
    .catch(() => Promise.reject(new Error('it cannot be read. If it was changed or moved, open it again')));
  return new Uint8Array(piece);
}

/** Reads no more of a file than it takes to refuse it. */
export async function readReplayFile(file: File, signal?: AbortSignal): Promise<Replay> {
  if (await isBackup(file)) throw new Error('it is a backup. Open it by itself, on the list of replays');
  const reader = new LogReader(() => freezeTagCodec, file.size);
  for (let at = 0; at < file.size; at += PIECE_BYTES) {
    const piece = await readPiece(file, at, PIECE_BYTES);
    signal?.throwIfAborted();
    reader.push(piece);
  }
  return reader.finish();
}

import type { Replay } from '../../replay/format.ts';
import { freezeTagDialect } from '../../replay/freeze-tag-dialect.ts';
import { LogReader } from '../../replay/read.ts';

/** About a frame's work. The page runs between one piece and the next. */
const PIECE_BYTES = 256 * 1024;

/** Reads no more of a file than it takes to refuse it. */
export async function readReplayFile(file: Blob, signal?: AbortSignal): Promise<Replay> {
  const reader = new LogReader(freezeTagDialect, file.size);
  for (let at = 0; at < file.size; at += PIECE_BYTES) {
    const piece = await file
      .slice(at, at + PIECE_BYTES)
      .arrayBuffer()
      .catch(() => Promise.reject(new Error('it cannot be read. If it was changed or moved, open it again')));
    signal?.throwIfAborted();
    reader.push(new Uint8Array(piece));
  }
  return reader.finish();
}

import { REPLAY_EXTENSION } from '../../replay/format.ts';
import type { StoredMatch } from './store.ts';

/** Such as `2026-12-25-1830`, in local time. */
export function timeStamp(timeMs: number): string {
  const local = new Date(timeMs - new Date(timeMs).getTimezoneOffset() * 60_000).toISOString();
  return `${local.slice(0, 10)}-${local.slice(11, 13)}${local.slice(14, 16)}`;
}

export function fileNameOf({ levelName, startedAtMs }: StoredMatch): string {
  return `${levelName.replace(/[^\p{L}\p{M}\p{N}_-]+/gu, '_')}-${timeStamp(startedAtMs)}${REPLAY_EXTENSION}`;
}

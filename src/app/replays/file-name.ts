import { REPLAY_EXTENSION } from '../../replay/format.ts';
import type { StoredMatch } from './store.ts';

/** Such as `station-2026-12-25-1830.coldsnap`, in local time. */
export function fileNameOf({ levelName, startedAtMs }: StoredMatch): string {
  const local = new Date(startedAtMs - new Date(startedAtMs).getTimezoneOffset() * 60_000).toISOString();
  const when = `${local.slice(0, 10)}-${local.slice(11, 13)}${local.slice(14, 16)}`;
  return `${levelName.replace(/[^\p{L}\p{M}\p{N}_-]+/gu, '_')}-${when}${REPLAY_EXTENSION}`;
}

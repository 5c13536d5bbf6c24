// A guest never had a match's Quake 3 map as a file, so a replay that is kept or downloaded takes a copy with it.

import { firstChunkEnd } from '../../replay/chunk.ts';
import { importerOf } from '../../replay/freeze-tag/find-level.ts';
import type { ReplayHeader } from '../../replay/freeze-tag/header.ts';
import { readReplay } from '../../replay/freeze-tag/index.ts';
import { withMapFile } from '../../replay/map-chunks.ts';
import { download } from '../ui/files.ts';
import { notify } from '../ui/notices.tsx';
import { fileNameOf } from './file-name.ts';
import { replayStore, type StoredMatch } from './store.ts';

export interface MatchMap {
  name: string;
  hash: string;
  /** Missing if neither this browser nor its server has the map any more. */
  bundle?: Uint8Array;
}

const headerOf = (file: Uint8Array): ReplayHeader => readReplay(file.subarray(0, firstChunkEnd(file))).header;

/** Nothing for a built-in arena, which is in the replay already. */
export async function mapOf(file: Uint8Array): Promise<MatchMap | undefined> {
  const header = headerOf(file);
  const { name, hash, data } = header.level;
  if (data || !hash) return undefined;
  const { findBundleByHash } = await import('../maps/index.ts');
  return { name, hash, bundle: await findBundleByHash({ name, hash }, importerOf(header)) };
}

export function tellIfMissing(map: MatchMap | undefined): void {
  if (!map || map.bundle) return;
  notify(['This browser no longer has the map ', { user: map.name }, ', so the replay will ask for it.']);
}

export function downloadMatch(match: StoredMatch, file: Uint8Array, map: MatchMap | undefined): void {
  download(fileNameOf(match), map?.bundle ? new Blob(withMapFile(file, map.bundle) as BlobPart[]) : file);
}

/** Never rejects: a replay without its map is better than none. */
export async function downloadWithMap(match: StoredMatch, file: Uint8Array): Promise<void> {
  const map = await mapOf(file).catch(() => ({ name: match.levelName, hash: '' }));
  downloadMatch(match, file, map);
  tellIfMissing(map);
}

/** For matches that were marked before their maps were kept too, or while the map was missing. */
export async function keepMissingMaps(matches: readonly StoredMatch[]): Promise<void> {
  const store = await replayStore();
  for (const match of matches.filter(({ isKept }) => isKept)) {
    if (await store.hasMap(match.id)) continue;
    const map = await mapOf(await store.read(match.id));
    if (map?.bundle) await store.keepMap(match.id, map.hash, map.bundle);
  }
}

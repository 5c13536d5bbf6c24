import * as v from 'valibot';
import { MEGABYTE } from '../../level/bytes.ts';
import { MAP_LIMITS } from '../../level/quake/limits.ts';
import { MAP_LIST_FILE, MapListLine } from '../../level/quake/map-list.ts';
import { tryJson } from '../../replay/json.ts';
import { LineSplitter } from '../../replay/text-lines.ts';
import { loadSiteConfig, MAPS_FOLDER, offeredMapUrl } from '../../server/site-config.ts';

const STALL_MS = 20_000;
/** The server's ways of saying that a map is broken, or that we must wait. The cause comes as text. */
const EXPLAINED_STATUSES = [422, 429];
const LONGEST_CAUSE = 300;
const LONGEST_LIST = 2 * MEGABYTE;

/** None, if the server cannot be asked. */
export function offeredMaps(): Promise<string[]> {
  return loadSiteConfig(location.href).then(
    ({ maps }) => maps,
    () => [],
  );
}

/** Calls back for each map as the server gets to it. A static site may have no list, and then its maps have only names. */
export async function describeOffered(signal: AbortSignal, onMap: (map: MapListLine) => void): Promise<void> {
  const url = new URL(`${MAPS_FOLDER}/${MAP_LIST_FILE}`, location.href);
  const { ok, body } = await fetch(url, { signal });
  if (!ok || !body) return;
  const lines = new LineSplitter((line) => {
    // A list may be written by hand. A slip in one line costs only that map its title.
    const { success, output: map } = v.safeParse(MapListLine, tryJson(line));
    if (success) onMap({ ...map, shot: map.shot && new URL(map.shot, url).href });
  });
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  for (let length = 0; length < LONGEST_LIST; ) {
    const { value, done } = await reader.read();
    if (done) return lines.finish();
    lines.push(value);
    length += value.length;
  }
  await reader.cancel();
}

export async function downloadMap(
  name: string,
  onProgress: (share: number) => void,
  signal?: AbortSignal,
): Promise<File> {
  const stalled = new AbortController();
  let timer = setTimeout(() => stalled.abort(), STALL_MS);
  const gone = () => {
    throw new Error(`${name}: the server stopped answering`);
  };
  try {
    if (signal?.aborted) stalled.abort();
    signal?.addEventListener('abort', () => stalled.abort(), { signal: stalled.signal });
    const response = await fetch(offeredMapUrl(name, location.href), { signal: stalled.signal }).catch(gone);
    if (EXPLAINED_STATUSES.includes(response.status))
      throw new Error((await response.text()).slice(0, LONGEST_CAUSE));
    if (!response.ok || !response.body) throw new Error(`${name}: the server answered ${response.status}`);
    const total = Number(response.headers.get('content-length'));
    const reader = response.body.getReader();
    const chunks: BlobPart[] = [];
    for (let received = 0; ; ) {
      const { value } = await reader.read().catch(gone);
      if (!value) return new File(chunks, `${name}.pk3`);
      chunks.push(value);
      received += value.length;
      if (received > MAP_LIMITS.bundleBytes)
        throw new Error(`${name}: it is larger than the limit of ${MAP_LIMITS.bundleBytes / MEGABYTE} MB`);
      // A proxy that compresses the map states the packed length.
      if (total > 0) onProgress(Math.min(1, received / total));
      clearTimeout(timer);
      timer = setTimeout(() => stalled.abort(), STALL_MS);
    }
  } finally {
    clearTimeout(timer);
    stalled.abort();
  }
}

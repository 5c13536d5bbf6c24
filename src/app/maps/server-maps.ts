import { MEGABYTE } from '../../level/bytes.ts';
import { MAP_LIMITS } from '../../level/quake/limits.ts';
import { loadSiteConfig, offeredMapUrl } from '../../net/peerjs/site-config.ts';

const STALL_MS = 20_000;
/** The server's ways of saying that a map is broken, or that we must wait. The cause comes as text. */
const EXPLAINED_STATUSES = [422, 429];
const LONGEST_CAUSE = 300;

/** None, if the server cannot be asked. */
export function offeredMaps(): Promise<string[]> {
  return loadSiteConfig(location.href).then(
    ({ maps }) => maps,
    () => [],
  );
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

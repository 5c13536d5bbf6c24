import type { MapDescription } from '../../level/quake/catalogue.ts';
import { Brushes } from '../../sim/collision/brushes.ts';
import { BrushTree } from '../../sim/collision/tree.ts';
import type { Job, JobFile } from './import.worker.ts';
import type { ImportedMap, Survey } from './jobs.ts';

/** Each job has a Worker of its own, so cancelling it is instant and its memory is all given back. */
function runInWorker<Result>(
  job: Job,
  signal?: AbortSignal,
  onPart?: (part: MapDescription) => void,
): Promise<Result> {
  signal?.throwIfAborted();
  const worker = new Worker(new URL('./import.worker.ts', import.meta.url), { type: 'module' });
  const finished = new AbortController();
  return new Promise<Result>((resolve, reject) => {
    signal?.addEventListener('abort', () => reject(signal.reason), { signal: finished.signal });
    worker.onmessage = ({ data }) => {
      if ('part' in data) onPart?.(data.part);
      else if ('problem' in data) reject(new Error(data.problem));
      else resolve(data.result);
    };
    worker.onerror = worker.onmessageerror = () =>
      reject(new Error('the map reader stopped. Check the connection, and try again'));
    worker.postMessage(job);
  }).finally(() => {
    finished.abort();
    worker.terminate();
  });
}

/** A message keeps an object's fields but not its class. Compiling the level again would hold up the page. */
export function restoreClasses(map: ImportedMap): ImportedMap {
  const { brushes, tree, models } = map.level.physics;
  for (const parts of [brushes, ...models.map((model) => model.brushes)])
    Object.setPrototypeOf(parts, Brushes.prototype);
  Object.setPrototypeOf(tree, BrushTree.prototype);
  return map;
}

export function surveyFiles(piles: JobFile[][]): Promise<Survey[]> {
  return runInWorker({ kind: 'survey', piles });
}

export async function describeFiles(
  files: JobFile[],
  names: string[],
  signal: AbortSignal,
  onMap: (map: MapDescription) => void,
): Promise<void> {
  await runInWorker({ kind: 'describe', files, names }, signal, onMap);
}

export async function importMap(
  job: Extract<Job, { kind: 'files' | 'bundle' }>,
  signal?: AbortSignal,
): Promise<ImportedMap> {
  return restoreClasses(await runInWorker(job, signal));
}

import type { MapDescription } from '../../level/quake/catalogue.ts';
import type { CompiledLevel } from '../../sim/collision/compile.ts';
import { restoreLevel } from '../play/cloned.ts';
import { prepareBotsAhead } from '../play/prepare.ts';
import { BUILD } from './build-name.ts';
import type { ImportJob, Job, JobFile, Part, Reply } from './import.worker.ts';
import type { ImportedMap, Survey } from './jobs.ts';
import { recallRoutes } from './routes.ts';

/** Each job has a Worker of its own, so cancelling it is instant and its memory is all given back. */
function runInWorker<Result>(job: Job, signal?: AbortSignal, onPart?: (part: Part) => void): Promise<Result> {
  signal?.throwIfAborted();
  const worker = new Worker(new URL('./import.worker.ts', import.meta.url), { type: 'module' });
  const answered = new AbortController();
  return new Promise<Result>((resolve, reject) => {
    const stop = (reason: unknown) => {
      worker.terminate();
      reject(reason);
    };
    signal?.addEventListener('abort', () => stop(signal.reason), { signal: answered.signal });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ('part' in data) onPart?.(data.part);
      else if ('result' in data) resolve(data.result as Result);
      else if ('problem' in data) reject(new Error(data.problem));
      else worker.terminate();
    };
    worker.onerror = worker.onmessageerror = () =>
      stop(new Error('the map reader stopped. Check the connection, and try again'));
    worker.postMessage(job);
  }).finally(() => answered.abort());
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
  await runInWorker(
    { kind: 'describe', files, names },
    signal,
    ({ description }) => description && onMap(description),
  );
}

export async function importMap(job: ImportJob, signal?: AbortSignal): Promise<ImportedMap> {
  // Only a replay names an importer, and it has no bots.
  const needsBots = job.importer === undefined;
  let early: CompiledLevel | undefined;
  const map = await runInWorker<ImportedMap>({ ...job, build: BUILD }, signal, ({ physics }) => {
    early = physics && restoreLevel(physics);
    if (early && needsBots) prepareBotsAhead(early);
  });
  // The routes belong to the object that they were found for.
  map.level.physics = early ?? restoreLevel(map.level.physics);
  if (!early && needsBots && !(await recallRoutes(map))) prepareBotsAhead(map.level.physics);
  return map;
}

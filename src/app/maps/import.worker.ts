import { MapError } from '../../level/quake/limits.ts';
import { sourceOfFile } from './file-source.ts';
import { describeMaps, importBundle, importFiles, survey } from './jobs.ts';

export interface JobFile {
  path: string;
  file: File;
  /** Higher for files that were added later. */
  batch: number;
}

export type Job =
  | { kind: 'survey'; piles: JobFile[][] }
  | { kind: 'describe'; files: JobFile[]; names: string[] }
  | { kind: 'files'; files: JobFile[]; name: string; hash?: string; importer?: number }
  | { kind: 'bundle'; bundle: Uint8Array; name: string; bundleHash: string; importer?: number };

const sourcesOf = (files: JobFile[]) =>
  files.map(({ file, path, batch }) => ({ ...sourceOfFile(file), name: path, batch }));

function run(job: Job): unknown {
  if (job.kind === 'bundle') return importBundle(job.bundle, job.name, job.bundleHash, job.importer);
  if (job.kind === 'survey') return survey(job.piles.map(sourcesOf));
  if (job.kind === 'files') return importFiles(sourcesOf(job.files), job.name, job.importer, job.hash);
  for (const part of describeMaps(sourcesOf(job.files), job.names)) self.postMessage({ part });
  return undefined;
}

/** The large arrays in a result, which are handed over rather than copied. */
function buffersIn(value: unknown, found = new Set<ArrayBufferLike>()): Set<ArrayBufferLike> {
  if (ArrayBuffer.isView(value)) found.add(value.buffer);
  else if (typeof value === 'object' && value)
    for (const part of Object.values(value)) buffersIn(part, found);
  return found;
}

self.onmessage = ({ data }: MessageEvent<Job>) => {
  try {
    const result = run(data);
    self.postMessage({ result }, { transfer: [...buffersIn(result)] as ArrayBuffer[] });
  } catch (error) {
    self.postMessage({
      problem: error instanceof MapError ? error.message : `the map could not be read (${error})`,
    });
  }
};

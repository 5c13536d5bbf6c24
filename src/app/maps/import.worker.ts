import { MapError } from '../../level/quake/limits.ts';
import { sourceOfFile } from './file-source.ts';
import { importBundle, importFiles, survey } from './jobs.ts';

export type Job = { importer?: number } & (
  | { kind: 'survey'; files: File[] }
  | { kind: 'files'; files: File[]; name: string }
  | { kind: 'bundle'; bundle: Uint8Array; name: string; bundleHash: string }
);

function run(job: Job): unknown {
  if (job.kind === 'bundle') return importBundle(job.bundle, job.name, job.bundleHash, job.importer);
  const sources = job.files.map(sourceOfFile);
  if (job.kind === 'survey') return sources.map((source) => survey(source, job.importer));
  return importFiles(sources, job.name, job.importer);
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

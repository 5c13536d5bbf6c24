import type { MapDescription } from '../../level/quake/catalogue.ts';
import { MAP_LIMITS, MapError } from '../../level/quake/limits.ts';
import { crcOf } from '../../level/quake/pk3.ts';
import { IMPORTER_VERSION } from '../../level/quake/version.ts';
import type { CompiledLevel } from '../../sim/collision/compile.ts';
import { withoutShapes } from '../play/cloned.ts';
import { BuiltStore } from './built.ts';
import { sourceOfFile } from './file-source.ts';
import { describeMaps, hashOf, type ImportedMap, importBundle, importFiles, survey } from './jobs.ts';

export interface JobFile {
  path: string;
  file: File;
  /** Higher for files that were added later. */
  batch: number;
}

export type ImportJob =
  | { kind: 'files'; files: JobFile[]; name: string; hash?: string; importer?: number }
  | { kind: 'bundle'; bundle: Uint8Array; name: string; bundleHash: string; importer?: number };

export type Job =
  | { kind: 'survey'; piles: JobFile[][] }
  | { kind: 'describe'; files: JobFile[]; names: string[] }
  | (ImportJob & { build: string });

/** What may come before a job's result. */
export type Part = { description?: MapDescription; physics?: CompiledLevel };

/** The last is always `isOver`. */
export type Reply = { part: Part } | { result: unknown } | { problem: string } | { isOver: true };

const reply = (message: Reply, transfer: ArrayBuffer[] = []) => self.postMessage(message, { transfer });

const handOver = (map: ImportedMap) => reply({ result: map }, [...buffersIn(map)] as ArrayBuffer[]);

const sourcesOf = (files: JobFile[]) =>
  files.map(({ file, path, batch }) => ({ ...sourceOfFile(file), name: path, batch }));

const mapKey = (bundleHash: string, { name, importer = IMPORTER_VERSION }: ImportJob) =>
  `map ${bundleHash} ${importer} ${name}`;

/** One file, such as a download, is known by its contents. A whole game is too much to read, so its dates must do. */
function filesKey({ files, name, hash, importer }: Extract<Job, { kind: 'files' }>): string {
  const isSmall = files.length === 1 && files[0].file.size <= MAP_LIMITS.bundleBytes;
  const stampOf = (file: File) => (isSmall ? crcOf(sourceOfFile(file)) : file.lastModified);
  const stamps = files.map(({ path, file, batch }) => [path, file.size, batch, stampOf(file)]);
  return `files ${hashOf(new TextEncoder().encode(JSON.stringify([name, hash, importer, stamps])))}`;
}

/** The collision data goes ahead, so that the bots' routes are found while the images are unpacked. */
function importAfresh(job: ImportJob): ImportedMap {
  const onPhysics = (physics: CompiledLevel) => reply({ part: { physics: withoutShapes(physics) } });
  const { level, ...rest } =
    job.kind === 'bundle'
      ? importBundle(job.bundle, job.name, job.bundleHash, job.importer, onPhysics)
      : importFiles(sourcesOf(job.files), job.name, job.importer, job.hash, onPhysics);
  return { ...rest, level: { ...level, physics: withoutShapes(level.physics) } };
}

async function importOrRecall(job: ImportJob & { build: string }): Promise<void> {
  const store = new BuiltStore(job.build);
  const alias = job.kind === 'files' ? filesKey(job) : undefined;
  const bundleHash = job.kind === 'bundle' ? job.bundleHash : alias && (await store.read<string>(alias));
  const known = bundleHash && (await store.read<ImportedMap>(mapKey(bundleHash, job)));
  if (known) return handOver(known);
  const map = importAfresh(job);
  // The page need not wait for the disk. The copy is made here, where it holds up no packet.
  handOver(structuredClone(map));
  await store.write(mapKey(map.bundleHash, job), map);
  if (alias) await store.write(alias, map.bundleHash);
}

async function run(job: Job): Promise<void> {
  if (job.kind === 'survey') return reply({ result: survey(job.piles.map(sourcesOf)) });
  if (job.kind !== 'describe') return importOrRecall(job);
  for (const description of describeMaps(sourcesOf(job.files), job.names)) reply({ part: { description } });
  reply({ result: undefined });
}

/** The large arrays in a result, which are handed over rather than copied. */
function buffersIn(value: unknown, found = new Set<ArrayBufferLike>()): Set<ArrayBufferLike> {
  if (ArrayBuffer.isView(value)) found.add(value.buffer);
  else if (typeof value === 'object' && value)
    for (const part of Object.values(value)) buffersIn(part, found);
  return found;
}

self.onmessage = async ({ data }: MessageEvent<Job>) => {
  await run(data).catch((error) =>
    reply({ problem: error instanceof MapError ? error.message : `the map could not be read (${error})` }),
  );
  reply({ isOver: true });
};

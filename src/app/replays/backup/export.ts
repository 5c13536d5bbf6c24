import { strToU8, Zip, ZipPassThrough } from 'fflate';
import { COURSE_NAMES } from '../../../level/arenas/courses.ts';
import { plainName } from '../../../level/quake/map-names.ts';
import type { SettingsStore } from '../../settings/store.ts';
import { bestFile } from '../../time-trial/records.ts';
import { fileNameOf } from '../file-name.ts';
import { mapOf } from '../match-maps.ts';
import { replayStore, type StoredMatch } from '../store.ts';
import {
  BACKUP_FORMAT,
  BACKUP_LIMITS,
  BACKUP_VERSION,
  type BackupList,
  LIST_FILE,
  runPath,
} from './format.ts';

/** Blobs can wait on the disk, so a large backup is never all in memory. */
async function zipOf(files: ReadonlyMap<string, Blob>): Promise<Blob> {
  const parts: Blob[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    parts.push(new Blob([bytes]));
  });
  for (const [name, contents] of files) {
    const entry = new ZipPassThrough(name);
    zip.add(entry);
    entry.push(new Uint8Array(await contents.arrayBuffer()), true);
  }
  zip.end();
  return new Blob(parts);
}

function listed(match: StoredMatch, file: string, map?: string): BackupList['matches'][number] {
  const { id, startedAtMs, updatedAtMs, levelTitle, people, ticks } = match;
  const { isDecided = false, isKept = false } = match;
  const scores: [number, number] = [match.scores[0], match.scores[1]];
  return { file, map, id, startedAtMs, updatedAtMs, levelTitle, people, ticks, scores, isDecided, isKept };
}

/** Returns the file, how many runs it holds, and the names of the maps that could not be found. */
export async function exportBackup(settings: SettingsStore, matches: readonly StoredMatch[]) {
  const list: BackupList = {
    format: BACKUP_FORMAT,
    version: BACKUP_VERSION,
    settings: settings.toStored(),
    matches: [],
  };
  const files = new Map<string, Blob>();
  const missingMaps = new Set<string>();
  for (const [index, match] of matches.entries()) {
    const file = await (await replayStore()).read(match.id);
    const path = `replays/${index + 1}-${fileNameOf(match)}`;
    files.set(path, new Blob([file as BlobPart]));
    const map = await mapOf(file);
    const mapPath = map?.bundle && `maps/${plainName(map.name)}-${map.hash}.pk3`;
    if (map && !mapPath) missingMaps.add(map.name);
    if (mapPath && !files.has(mapPath)) files.set(mapPath, new Blob([map.bundle as BlobPart]));
    list.matches.push(listed(match, path, mapPath));
  }
  let runs = 0;
  for (const course of COURSE_NAMES) {
    const run = bestFile(course);
    if (!run) continue;
    files.set(runPath(course), new Blob([run]));
    runs++;
  }
  const file = await zipOf(
    new Map([[LIST_FILE, new Blob([strToU8(JSON.stringify(list, null, 1))])], ...files]),
  );
  if (file.size > BACKUP_LIMITS.fileBytes)
    throw new Error('it would be larger than the limit of 4 GB. Download and delete some matches first');
  return { file, runs, missingMaps: [...missingMaps] };
}

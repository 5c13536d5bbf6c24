import { strFromU8 } from 'fflate';
import { COURSE_NAMES } from '../../../level/arenas/courses.ts';
import { MAP_LIMITS } from '../../../level/quake/limits.ts';
import { REPLAY_LIMITS } from '../../../replay/format.ts';
import { readReplay } from '../../../replay/freeze-tag/index.ts';
import { keepIfBest } from '../../time-trial/records.ts';
import { messageOf } from '../../ui/message-of.ts';
import { replayStore } from '../store.ts';
import { BACKUP_LIMITS, type BackupList, LIST_FILE, parseList, runPath } from './format.ts';
import { openArchive } from './open-archive.ts';

type Unpack = Awaited<ReturnType<typeof openArchive>>['unpack'];

/** Returns whether the match was new here. */
async function importMatch({ file, map, isKept, ...row }: BackupList['matches'][number], unpack: Unpack) {
  const bytes = await unpack(file, REPLAY_LIMITS.fileBytes);
  const { header, cut } = readReplay(bytes);
  const { name: levelName, hash } = header.level;
  const store = await replayStore();
  const isNew = await store.addFromBackup(
    { ...row, levelName, bytes: bytes.length, isFinished: !cut },
    bytes,
    isKept,
  );
  if (map && hash && !(await store.hasMap(row.id)))
    await store.keepMap(row.id, hash, await unpack(map, MAP_LIMITS.bundleBytes));
  return isNew;
}

/** Adds a backup's matches to those that are here, and its runs where they are faster. One that is damaged blocks no other. */
export async function importBackup(file: File) {
  const { has, unpack } = await openArchive(file, 2 * BACKUP_LIMITS.matches + 1 + COURSE_NAMES.length);
  const { settings, matches } = parseList(strFromU8(await unpack(LIST_FILE, BACKUP_LIMITS.listBytes)));
  const outcome = { settings, added: 0, known: 0, runs: 0, problems: [] as string[] };
  for (const match of matches) {
    try {
      outcome[(await importMatch(match, unpack)) ? 'added' : 'known']++;
    } catch (error) {
      outcome.problems.push(`${match.file}: ${messageOf(error)}`);
    }
  }
  for (const path of COURSE_NAMES.map(runPath).filter(has)) {
    try {
      if (keepIfBest(await unpack(path, BACKUP_LIMITS.runBytes))) outcome.runs++;
    } catch (error) {
      outcome.problems.push(`${path}: ${messageOf(error)}`);
    }
  }
  return outcome;
}

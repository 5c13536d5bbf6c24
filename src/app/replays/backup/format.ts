// Everything that a browser stores, as one zip file: a list, then the replays, their maps and the best runs.

import * as v from 'valibot';
import { MEGABYTE } from '../../../level/bytes.ts';
import { REPLAY_EXTENSION, REPLAY_LIMITS } from '../../../replay/format.ts';
import { tryJson } from '../../../replay/json.ts';
import { NAME, OBJECT, only, parse, refuseNewer, TEXT, whole } from '../../../replay/schema.ts';

export const BACKUP_FORMAT = 'coldsnap-backup';
export const BACKUP_VERSION = 1;
/** The archive's first file, by which a dropped backup is known. */
export const LIST_FILE = `${BACKUP_FORMAT}.json`;
export const BACKUP_LIMITS = {
  listBytes: MEGABYTE,
  matches: 1000,
  runBytes: MEGABYTE,
  fileBytes: 0xffff_ffff,
};

/** The list does not name these, so a release with no time trial still opens the backup. */
export const runPath = (course: string) => `runs/${course}${REPLAY_EXTENSION}`;

const COUNT = whole(0, REPLAY_LIMITS.ticks);
const TIME = whole(0, Date.UTC(9999, 0));
const FLAG = v.optional(v.boolean('true or false'), false);

const MATCH = only({
  file: TEXT,
  map: v.optional(TEXT),
  id: NAME,
  startedAtMs: TIME,
  updatedAtMs: TIME,
  levelTitle: TEXT,
  people: v.array(NAME, 'a list'),
  ticks: COUNT,
  scores: v.strictTuple([COUNT, COUNT], 'two numbers'),
  isDecided: FLAG,
  isKept: FLAG,
});

const MATCHES = `a list of at most ${BACKUP_LIMITS.matches}`;
const LIST = only({
  format: v.literal(BACKUP_FORMAT),
  version: whole(1, BACKUP_VERSION),
  settings: OBJECT,
  matches: v.pipe(v.array(MATCH, MATCHES), v.maxLength(BACKUP_LIMITS.matches, MATCHES)),
});

export type BackupList = v.InferOutput<typeof LIST>;

export function parseList(text: string): BackupList {
  const value = tryJson(text);
  if (value === undefined) throw new Error(`its ${LIST_FILE} is not JSON`);
  refuseNewer('backup version', (value as BackupList | null)?.version, BACKUP_VERSION);
  return parse(LIST, value);
}

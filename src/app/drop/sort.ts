// Tells replays from maps and from everything else, by a file's name or its first bytes.

import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { MEGABYTE } from '../../level/bytes.ts';
import { ASSET_FILE, isMapFile, MAC_METADATA } from '../../level/quake/file-kinds.ts';
import { someOf } from '../../level/quake/text.ts';
import { isBackup } from '../replays/backup/is-backup.ts';
import { messageOf } from '../ui/message-of.ts';
import { readFolder } from './folders.ts';
import type { PathedFile } from './handlers.ts';

const REPLAY_FILE = /\.(coldsnap|jsonl)$/i;
const REPLAY_START = /^.COLDSNAP|"coldsnap-(replay|desync)"/;
/** Also the maps of other engines, and archives of other kinds: the importer says what each of those is. */
const MAP_START = /^(PK\p{Cc}|[A-Z]BSP|7z\W|Rar!)/u;
const OTHER_ARCHIVE = /\.(gz|tgz|xz)$/i;
const UNREADABLE = 'it cannot be read. If it was changed or moved, try it again';
const NEITHER = 'not a Coldsnap replay or a Quake 3 map';

export interface Sorted {
  /** Backups too, which the same screen opens. */
  replays: File[];
  maps: PathedFile[];
  /** The names of what is of no use, by cause. */
  refused: Map<string, string[]>;
}

function refuse({ refused }: Sorted, name: string, cause: string): void {
  refused.set(cause, [...(refused.get(cause) ?? []), name]);
}

async function sortFile(sorted: Sorted, file: File): Promise<unknown> {
  const path = file.name;
  if (MAC_METADATA.test(path)) return refuse(sorted, path, NEITHER);
  const start = await file
    .slice(0, MEGABYTE)
    .arrayBuffer()
    .then(legacyHookDecode, () => undefined);
  if (start === undefined) return refuse(sorted, path, UNREADABLE);
  if (file.size === 0) return refuse(sorted, path, 'the file is empty');
  if (await isBackup(file)) return sorted.replays.push(file);
  if (MAP_START.test(start)) return sorted.maps.push({ path, file });
  if (REPLAY_START.test(start) || REPLAY_FILE.test(path)) return sorted.replays.push(file);
  if (isMapFile(path) || OTHER_ARCHIVE.test(path)) return sorted.maps.push({ path, file });
  return refuse(sorted, path, NEITHER);
}

async function sortFolder(sorted: Sorted, folder: FileSystemDirectoryEntry): Promise<void> {
  const { files, unreadable } = await readFolder(folder, (path) => isMapFile(path) || REPLAY_FILE.test(path));
  const maps = files.filter(({ path }) => isMapFile(path));
  const replays = files.filter(({ path }) => !isMapFile(path));
  const hasMaps = maps.some(({ path }) => !ASSET_FILE.test(path));
  if (unreadable.length > 0) refuse(sorted, someOf(unreadable), UNREADABLE);
  else if (files.length === 0) refuse(sorted, folder.name, 'the folder holds no map, texture or replay');
  sorted.maps = sorted.maps.concat(maps);
  // A collection of replays that is kept beside its maps is not a request to watch them all.
  if (!hasMaps || replays.length <= 2)
    sorted.replays = sorted.replays.concat(replays.map(({ file }) => file));
}

export async function sortFiles(items: readonly (File | FileSystemDirectoryEntry)[]): Promise<Sorted> {
  const sorted: Sorted = { replays: [], maps: [], refused: new Map() };
  for (const item of items) {
    if ('createReader' in item)
      await sortFolder(sorted, item).catch((error) => refuse(sorted, item.name, messageOf(error)));
    else await sortFile(sorted, item);
  }
  return sorted;
}

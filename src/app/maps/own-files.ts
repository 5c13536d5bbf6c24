// The files that the player has added. They last until the page is closed, whichever screen took them.

import { signal } from '@preact/signals';
import { ASSET_FILE, isMapFile } from '../../level/quake/file-kinds.ts';
import { someOf } from '../../level/quake/text.ts';
import type { PathedFile } from '../drop/handlers.ts';
import { messageOf } from '../ui/message-of.ts';
import type { Words } from '../ui/words.tsx';
import type { JobFile } from './import.worker.ts';
import { surveyFiles } from './importer.ts';
import type { Survey } from './jobs.ts';

const PROBLEMS_SHOWN = 3;

/** What is listed and removed as one: a map, an archive, a folder, or the loose images that came together. */
export interface Pile extends Survey {
  name: string;
  files: JobFile[];
}

export interface Addition {
  /** The piles that were kept. */
  piles: Pile[];
  maps: string[];
  problems: Words[];
}

/** The oldest first. */
export const ownPiles = signal<readonly Pile[]>([]);

let batches = 0;

export const ownFiles = (): JobFile[] => ownPiles.peek().flatMap(({ files }) => files);

/** From the browser's chooser of folders, which gives all that one holds. */
export function chosenFiles(files: readonly File[]): PathedFile[] {
  return files.map((file) => ({ file, path: file.webkitRelativePath })).filter(({ path }) => isMapFile(path));
}

function pilesOf(added: readonly PathedFile[]): Pile[] {
  const batch = ++batches;
  const groups = new Map<string | File, JobFile[]>();
  for (const { path, file } of added) {
    const key = path.includes('/') ? path.slice(0, path.indexOf('/') + 1) : ASSET_FILE.test(path) ? '' : file;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push({ path, file, batch });
  }
  return Array.from(groups, ([key, files]) => {
    const name =
      key && typeof key === 'string'
        ? key
        : someOf(
            files.map(({ path }) => path),
            1,
          );
    return { name, files, maps: [], problems: [] };
  });
}

const isUnusable = ({ files, problems }: Pile) => problems.length === files.length;
const stampOf = ({ files }: Pile) =>
  files.map(({ path, file }) => [path, file.size, file.lastModified]).join();

/** Another version of an archive stays beside the new one, since a replay may need it. */
function isReplacedBy(old: Pile, pile: Pile): boolean {
  return (
    old.name === pile.name && (old.name.endsWith('/') || isUnusable(old) || stampOf(old) === stampOf(pile))
  );
}

/** Surveys the listed piles together with `others`, as a map's name can depend on what is beside it. */
async function surveyWith(others: Pile[]): Promise<Pile[]> {
  const piles = [...ownPiles.peek(), ...others];
  const surveys = await surveyFiles(piles.map(({ files }) => files));
  const found = new Map(piles.map(({ files }, at) => [files, surveys[at]]));
  const update = (pile: Pile) => ({ ...pile, ...found.get(pile.files) });
  ownPiles.value = ownPiles.peek().map(update);
  return others.map(update);
}

export const cannotUse = (problem: string): Words => ['Cannot use ', { user: problem }, '.'];

/** Never rejects. A file that cannot be used is not kept, and changes nothing. */
export async function addFiles(files: readonly PathedFile[]): Promise<Addition> {
  try {
    const surveyed = await surveyWith(pilesOf(files));
    const piles = surveyed.filter((pile) => !isUnusable(pile));
    ownPiles.value = [
      ...ownPiles.peek().filter((old) => !piles.some((pile) => isReplacedBy(old, pile))),
      ...piles,
    ];
    const causes = surveyed.flatMap(({ problems }) => problems);
    const problems = causes.slice(0, PROBLEMS_SHOWN).map(cannotUse);
    if (causes.length > PROBLEMS_SHOWN) problems.push(`Nor ${causes.length - PROBLEMS_SHOWN} more.`);
    return { piles, maps: [...new Set(piles.flatMap(({ maps }) => maps))].sort(), problems };
  } catch (error) {
    return { piles: [], maps: [], problems: [cannotUse(`these files: ${messageOf(error)}`)] };
  }
}

/** Finds out which files have been changed, renamed or deleted on the disk since they were added. */
export async function checkFiles(): Promise<void> {
  // If the reader cannot be fetched, the list stays as it is, and loading a map will say so.
  if (ownPiles.peek().length > 0) await surveyWith([]).catch(() => {});
}

export function removePile({ files }: Pile): Promise<void> {
  ownPiles.value = ownPiles.peek().filter((pile) => pile.files !== files);
  return checkFiles();
}

/** What to tell a player whose screen has no use for a map just now. */
export function describeAddition({ piles, maps, problems }: Addition, advice: string): Words[] {
  if (piles.length === 0) return problems;
  const names = { user: someOf(piles.map(({ name }) => name)) };
  const news: Words =
    maps.length > 0
      ? ['Added ', { user: someOf(maps) }, ` to your maps. ${advice}`]
      : ['There is no map in ', names, '. Any textures will be used by the maps that you add.'];
  return [...problems, news];
}

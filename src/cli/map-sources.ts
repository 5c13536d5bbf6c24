// The files on a disk that a path to a map stands for.

import { readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { ASSET_FILE, isMapFile, MAP_FILE } from '../level/quake/file-kinds.ts';
import { MAP_LIMITS, MapError } from '../level/quake/limits.ts';
import type { Source } from '../level/quake/pk3.ts';
import { withoutExtension } from '../level/quake/text.ts';
import { rethrow } from '../level/rethrow.ts';
import { fileSource, versionOf, withFileErrors } from './files.ts';
import { UnusableInput } from './output.ts';

/** Where games keep what maps draw. A map may lie in a home folder, so no other folder beside it is entered. */
const ASSET_FOLDERS = ['textures', 'scripts', 'models', 'env', 'gfx', 'sprites', 'levelshots', 'maps'];

/** A file that cannot be read is left out by the library, as a damaged one is. */
const asMapError = <T>(work: () => T): T =>
  rethrow(UnusableInput, ({ message }) => new MapError(message), work);

/** A file as it was when its folder was listed. Once it has changed, it cannot be read. */
type ListedSource = Source & { version: string };

function sourceAt(folder: string, name: string, stats: Stats): ListedSource {
  const file = fileSource(join(folder, name), stats);
  const read = (offset: number, length: number) => asMapError(() => file.read(offset, length));
  return { ...file, name, version: versionOf(stats), read };
}

/** Follows links, but enters no folder twice. Stops once it has seen `MAP_LIMITS.entries` names. */
function walk(folder: string, isWanted: (path: string, isFolder: boolean) => boolean) {
  const sources: ListedSource[] = [];
  const problems: string[] = [];
  const entered = new Set<string>();
  const paths = [''];
  for (const path of paths) {
    const full = join(folder, path);
    try {
      withFileErrors(`read ${full}`, () => {
        const stats = statSync(full);
        if (path && !isWanted(path, stats.isDirectory())) return;
        if (stats.isFile()) sources.push(sourceAt(folder, path, stats));
        if (!stats.isDirectory() || entered.has(realpathSync(full))) return;
        entered.add(realpathSync(full));
        const names = readdirSync(full).filter((name) => !name.startsWith('.'));
        if (paths.length + names.length > MAP_LIMITS.entries)
          throw new UnusableInput(`${folder} holds more than the limit of ${MAP_LIMITS.entries} files`);
        for (const name of names.sort()) paths.push(path ? `${path}/${name}` : name);
      });
    } catch (error) {
      if (!(error instanceof UnusableInput)) throw error;
      if (isWanted(path, false) || isWanted(path, true)) problems.push(error.message);
    }
  }
  return { sources, problems };
}

/** Every map, archive, image and script in a folder at any depth, named by its path there. */
export function sourcesInFolder(folder: string): { sources: ListedSource[]; problems: string[] } {
  return walk(folder, (path, isFolder) => isFolder || isMapFile(path));
}

/** A loose map, and the images and scripts beside it. One in a `maps` folder looks beside that too. */
export function sourcesAroundMap(path: string): { map: Source; sources: Source[] } {
  const file = fileSource(path);
  if (!MAP_FILE.test(path)) return { map: file, sources: [] };
  const folder = dirname(resolve(path));
  const isInMaps = basename(folder).toLowerCase() === 'maps';
  const folders = [...ASSET_FOLDERS, withoutExtension(file.name).toLowerCase()];
  const { sources } = walk(isInMaps ? dirname(folder) : folder, (found, isFolder) =>
    isFolder ? folders.includes(found.toLowerCase().split('/')[0]) : ASSET_FILE.test(found),
  );
  return { map: isInMaps ? { ...file, name: `maps/${file.name}` } : file, sources };
}

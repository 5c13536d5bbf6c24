import { existsSync } from 'node:fs';
import { ARENA_NAMES, isArenaName, loadArena } from '../level/arenas/index.ts';
import type { Level } from '../level/level.ts';
import { Library } from '../level/quake/library.ts';
import { MapError } from '../level/quake/limits.ts';
import { loadMap } from '../level/quake/load.ts';
import { someOf } from '../level/quake/text.ts';
import { fileSource } from './files.ts';
import { UnusableInput } from './output.ts';

const NAMES_SHOWN = 60;

function chooseMap(path: string, names: string[], wanted: string | undefined): string {
  if (names.length === 0)
    throw new UnusableInput(`${path} holds no map, though it may supply textures to one`);
  const name = wanted?.toLowerCase().replace(/^maps\/|\.bsp$/g, '');
  // A loose map is named after its file, which may have been renamed.
  if (names.length === 1 && (name === undefined || /\.bsp$/i.test(path))) return names[0];
  if (name !== undefined && names.includes(name)) return name;
  const problem =
    name === undefined ? `holds ${names.length} maps` : `has no map called ${JSON.stringify(wanted)}`;
  throw new UnusableInput(`${path} ${problem}; choose with --name from ${someOf(names.sort(), NAMES_SHOWN)}`);
}

/** Calls `load` for a map in the first file. The others may supply its textures. */
export function withMapFile<T>(
  [path, ...others]: string[],
  name: string | undefined,
  load: (library: Library, name: string) => T,
  importer?: number,
): T {
  try {
    const library = new Library(importer);
    const chosen = chooseMap(path, library.add(fileSource(path)), name);
    for (const other of others) library.add(fileSource(other));
    return load(library, chosen);
  } catch (error) {
    throw error instanceof MapError ? new UnusableInput(error.message) : error;
  }
}

/** `map` is a built-in arena's name, or a .bsp or .pk3 file. `name` picks one of the maps in a .pk3. */
export function loadLevel(map: string, name?: string, importer?: number): Level {
  if (isArenaName(map)) {
    if (name === undefined) return loadArena(map);
    throw new UnusableInput(
      `--name picks a map in a .pk3, and ${map} is a built-in arena; give the file with --map`,
    );
  }
  if (!/[./\\]/.test(map) && !existsSync(map)) {
    throw new UnusableInput(
      `${JSON.stringify(map)} is neither a built-in arena (${ARENA_NAMES.join(', ')}) nor a file`,
    );
  }
  return withMapFile([map], name, loadMap, importer).level;
}

import { closeSync, existsSync, openSync, readSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { ARENA_NAMES, isArenaName, loadArena } from '../level/arenas/index.ts';
import type { Level } from '../level/level.ts';
import { Library } from '../level/quake/library.ts';
import { MapError } from '../level/quake/limits.ts';
import { loadMap } from '../level/quake/load.ts';
import type { Source } from '../level/quake/pk3.ts';
import { someOf } from '../level/quake/text.ts';
import { UnusableInput, withFileErrors } from './output.ts';

const NAMES_SHOWN = 60;

/** Opens the file for each read, so that a folder of any size holds no descriptors. */
export function fileSource(path: string): Source {
  const stats = withFileErrors(`read ${path}`, () => statSync(path));
  if (!stats.isFile()) {
    throw new UnusableInput(
      `cannot read ${path}: ${stats.isDirectory() ? 'it is a folder' : 'not a regular file'}`,
    );
  }
  const read = (offset: number, length: number) => {
    const file = openSync(path, 'r');
    try {
      const bytes = new Uint8Array(length);
      return bytes.subarray(0, readSync(file, bytes, 0, length, offset));
    } finally {
      closeSync(file);
    }
  };
  return {
    name: basename(path),
    size: stats.size,
    read: (offset, length) => withFileErrors(`read ${path}`, () => read(offset, length)),
  };
}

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
): T {
  try {
    const library = new Library();
    const chosen = chooseMap(path, library.add(fileSource(path)), name);
    for (const other of others) library.add(fileSource(other));
    return load(library, chosen);
  } catch (error) {
    throw error instanceof MapError ? new UnusableInput(error.message) : error;
  }
}

/** `map` is a built-in arena's name, or a .bsp or .pk3 file. `name` picks one of the maps in a .pk3. */
export function loadLevel(map: string, name?: string): Level {
  if (isArenaName(map)) return loadArena(map);
  if (!/[./\\]/.test(map) && !existsSync(map)) {
    throw new UnusableInput(
      `${JSON.stringify(map)} is neither a built-in arena (${ARENA_NAMES.join(', ')}) nor a file`,
    );
  }
  return withMapFile([map], name, loadMap).level;
}

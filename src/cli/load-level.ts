import { existsSync, statSync } from 'node:fs';
import { ARENA_NAMES, isArenaName, loadArena } from '../level/arenas/index.ts';
import type { Level } from '../level/level.ts';
import { Library, type MapFile } from '../level/quake/library.ts';
import { MapError } from '../level/quake/limits.ts';
import { findMap, loadMap } from '../level/quake/load.ts';
import { plainName } from '../level/quake/map-names.ts';
import type { Source } from '../level/quake/pk3.ts';
import { someOf } from '../level/quake/text.ts';
import { isPipe, withFileErrors } from './files.ts';
import { sourcesAroundMap, sourcesInFolder } from './map-sources.ts';
import { printProblem, UnusableInput } from './output.ts';

const NAMES_SHOWN = 60;

function chooseMap(library: Library, path: string, names: string[], wanted: string | undefined): MapFile {
  if (names.length === 0)
    throw new UnusableInput(`${path} holds no map, though it may supply textures to one`);
  // A loose map is named after its file, which may have been renamed.
  if (names.length === 1 && (wanted === undefined || /\.bsp$/i.test(path) || isPipe(path)))
    return library.map(names[0]);
  const name = wanted && plainName(wanted.replace(/^maps\/|\.bsp$/gi, ''));
  const [file] = library.named(name ?? '');
  if (file && names.includes(file.name)) return file;
  const problem =
    name === undefined ? `holds ${names.length} maps` : `has no map called ${JSON.stringify(wanted)}`;
  throw new UnusableInput(`${path} ${problem}; choose with --name from ${someOf(names.sort(), NAMES_SHOWN)}`);
}

/** Returns the names of the maps in the file or folder. A bad file in a folder blocks no other. */
function addPath(library: Library, path: string): string[] {
  if (!existsSync(path) || !withFileErrors(`read ${path}`, () => statSync(path).isDirectory())) {
    const { map, sources } = sourcesAroundMap(path);
    library.addAll(sources);
    return library.add(map);
  }
  const { sources, problems } = sourcesInFolder(path);
  for (const problem of problems) printProblem(`warning: ${problem}`);
  const [refusal] = library.addAll(sources).values();
  const own = new Set<Source>(sources);
  const names = new Set(library.files.filter(({ source }) => own.has(source)).map(({ name }) => name));
  if (names.size === 0 && refusal) throw new MapError(refusal);
  return [...names];
}

/**
 * Calls `load` for a map in the first file or folder. The others may supply its textures. A map with the level
 * hash `hash` is chosen whatever it is called.
 */
export function withMapFile<T>(
  [path, ...others]: string[],
  name: string | undefined,
  load: (library: Library, map: MapFile) => T,
  importer?: number,
  hash?: string,
): T {
  try {
    const library = new Library(importer);
    const names = addPath(library, path);
    for (const other of others) addPath(library, other);
    const found = hash && library.files.length > 1 && findMap(library, { name: name ?? '', hash });
    return load(library, found || chooseMap(library, path, names, name));
  } catch (error) {
    throw error instanceof MapError ? new UnusableInput(error.message) : error;
  }
}

/** `map` is a built-in arena's name, a .bsp, an archive or a folder. `name` or `hash` picks one of several maps. */
export function loadLevel(map: string, name?: string, importer?: number, hash?: string): Level {
  if (isArenaName(map)) {
    if (name === undefined) return loadArena(map);
    throw new UnusableInput(
      `--name picks a map in a .pk3, and ${map} is a built-in arena; give the file with --map`,
    );
  }
  if (!/[./\\]|^-$/.test(map) && !existsSync(map)) {
    throw new UnusableInput(
      `${JSON.stringify(map)} is neither a built-in arena (${ARENA_NAMES.join(', ')}) nor a file`,
    );
  }
  return withMapFile([map], name, loadMap, importer, hash).level;
}

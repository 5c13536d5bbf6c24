// What a map is called. Names go into URLs, flags and replays, so they are kept plain and short.

import { readLatin1, readWords } from './encodings.ts';
import { MAP_LIMITS } from './limits.ts';
import type { Entry } from './pk3.ts';
import { clipText, fileNameOf, normalPath, withoutExtension } from './text.ts';

/** Room for a number that tells two maps apart. */
const NUMBER_LENGTH = 8;

/** Letters and digits of any script stay. */
export function plainName(text: string): string {
  const plain = text.toLowerCase().replace(/[^\p{L}\p{M}\p{N}_+.-]/gu, '_');
  return clipText(plain.normalize(), MAP_LIMITS.nameLength) || 'map';
}

/** The first importer kept only ASCII, and went by the bytes of a name in an archive. */
export function firstNameOf({ path, storedName }: Entry): string {
  const stem = withoutExtension(fileNameOf(storedName ? normalPath(readLatin1(storedName)) : path));
  return stem.replace(/[^\w+.-]/g, '_').slice(0, MAP_LIMITS.nameLength) || 'map';
}

function depthOf(path: string): number {
  return path.split('/').length + (/(^|\/)maps\/[^/]*$/.test(path) ? 0 : 1);
}

/**
 * Names the maps of one archive or folder, by their paths. Of several with one file name, the one nearest the top
 * keeps it, and the others have their folders before it: `maps/old/pond.bsp` is `old-pond`.
 */
export function nameMaps(entries: readonly Entry[]): Map<string, string> {
  const byPath = new Map(entries.map((entry) => [entry.path, entry]));
  const paths = [...byPath.keys()].sort().sort((a, b) => depthOf(a) - depthOf(b));
  const partsOf = (path: string) => {
    const storedName = byPath.get(path)?.storedName;
    // The path is right as it is, unless it was read byte by byte for want of a known encoding.
    const isGuessed = storedName && normalPath(readLatin1(storedName)) === path;
    return withoutExtension(isGuessed ? normalPath(readWords(storedName, 'zip')) : path).split('/');
  };
  const pathOfName = new Map<string, string>();
  const clashing = paths.filter((path) => {
    const name = plainName(partsOf(path).at(-1) ?? '');
    return pathOfName.has(name) || !pathOfName.set(name, path);
  });
  for (const path of clashing) {
    const parts = partsOf(path).filter((part, at, all) => part !== 'maps' || at === all.length - 1);
    const base = clipText(plainName(parts.slice(-2).join('-')), MAP_LIMITS.nameLength - NUMBER_LENGTH);
    let name = base;
    for (let number = 2; pathOfName.has(name); number++) name = `${base}-${number}`;
    pathOfName.set(name, path);
  }
  return new Map([...pathOfName].map(([name, path]) => [path, name]));
}

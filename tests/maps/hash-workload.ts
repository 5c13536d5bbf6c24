// Bundled into one plain script, which each engine runs.
import { strToU8 } from 'fflate';
import { Library } from '../../src/level/quake/library.ts';
import { loadMap } from '../../src/level/quake/load.ts';
import { sourceOf } from '../../src/level/quake/pk3.ts';

/** `pk3` is the archive's bytes as Latin-1 text. */
export function run({ name, pk3 }): string {
  const library = new Library();
  library.add(sourceOf('map.pk3', strToU8(pk3, true)));
  return JSON.stringify(loadMap(library, name).level.physics.hash);
}

import { Library } from '../../level/quake/library.ts';
import { MapError } from '../../level/quake/limits.ts';
import { findMap, loadMap } from '../../level/quake/load.ts';
import { sourceOf } from '../../level/quake/pk3.ts';
import type { CompiledLevel } from '../../sim/collision/compile.ts';
import { ReplayError } from '../format.ts';
import { importerOf } from './find-level.ts';
import type { Replay } from './header.ts';

/**
 * Reads the Quake 3 map that a replay was played on from the bytes of a .bsp or .pk3, for use as its `map`.
 * `name` is needed only if the map has been renamed in a .pk3 that holds several.
 */
export function loadReplayMap({ header }: Replay, file: Uint8Array, name = header.level.name): CompiledLevel {
  try {
    const library = new Library(importerOf(header));
    const names = library.add(sourceOf('map', file));
    const { hash } = header.level;
    const found = hash && library.files.length > 1 && findMap(library, { name: name.toLowerCase(), hash });
    return loadMap(library, found || (names.length === 1 ? names[0] : name.toLowerCase())).level.physics;
  } catch (error) {
    throw error instanceof MapError ? new ReplayError('needs-map', error.message) : error;
  }
}

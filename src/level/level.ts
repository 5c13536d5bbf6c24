import type { CompiledLevel } from '../sim/collision/compile.ts';
import type { ArenaScenery } from './arenas/scenery.ts';
import type { QuakeScenery } from './quake/scenery.ts';

/** A place to play, whether built in or imported. */
export interface Level {
  /** What flags, URLs and replays call it, such as `station`. */
  name: string;
  /** What the lobby calls it. */
  title: string;
  /** For the simulation. Its `hash` tells levels apart, and is the same on every engine. */
  physics: CompiledLevel;
  /** @internal The version of the importer that read it. An arena has none. */
  importer?: number;
  /** For the view. `kind` is `arena` or `quake`. */
  scenery: ArenaScenery | QuakeScenery;
  /** What the level asks for that is not supported. */
  warnings: string[];
}

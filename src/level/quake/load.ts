import { type CompiledLevel, compileLevel } from '../../sim/collision/compile.ts';
import type { Level } from '../level.ts';
import type { Archive } from './archive.ts';
import { FaceKind } from './bsp.ts';
import { openMap } from './bundle.ts';
import { parseEntities } from './entities.ts';
import { readImage } from './images.ts';
import type { Library } from './library.ts';
import { readLightGrid, readLightmaps } from './light.ts';
import { MAP_LIMITS, MapError, naming } from './limits.ts';
import { buildMesh } from './mesh.ts';
import { readPhysics } from './physics.ts';
import type { QuakeScenery } from './scenery.ts';
import { SolidReader, solidLevel } from './solids.ts';

interface LoadedMap {
  level: Level & { scenery: QuakeScenery };
  bundle: Archive;
  /** As in the file, whether or not they are solid. */
  brushes: number;
  patches: number;
}

/** Drops Quake's colour codes, and what cannot be shown. */
function titleOf(message: string): string {
  const plain = message.replace(/\^\w/g, '').replace(/(\\n|[\p{Cc}\s])+/gu, ' ');
  return plain.trim().slice(0, MAP_LIMITS.nameLength);
}

/** The simulation has limits of its own, and the last word on what it can run. */
function withinSimulationLimits<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof RangeError ? new MapError(error.message) : error;
  }
}

/** Throws a MapError that names the map and the cause. */
export function loadMap(library: Library, name: string): LoadedMap {
  const { bsp, materials, images, bundle, warnings } = openMap(library, name, readImage);
  const { importer } = library;
  return naming(name, () => {
    const entities = parseEntities(bsp.entityText);
    const world = entities.find(({ kind }) => kind === 'worldspawn');
    const { data, placements } = withinSimulationLimits(() => readPhysics(bsp, entities, warnings, importer));
    const physics = withinSimulationLimits(() => compileLevel(data));
    const scenery: QuakeScenery = {
      kind: 'quake',
      ...buildMesh(bsp, placements, materials),
      images,
      lightmaps: readLightmaps(bsp),
      lightGrid: readLightGrid(bsp, world),
    };
    const title = titleOf(world?.text('message') ?? '') || name;
    return {
      level: { name, title, physics, importer, scenery, warnings: warnings.lines() },
      bundle,
      brushes: bsp.brushes.length,
      patches: bsp.faces.filter(({ kind }) => kind === FaceKind.Patch).length,
    };
  });
}

/** A map's collision without its entities, which is what Quake's own traces of "the world" see. */
export function loadWorldModel(library: Library, name: string, curves: boolean): CompiledLevel {
  const { bsp } = openMap(library, name);
  return naming(name, () => {
    const { brushes, facets } = new SolidReader(bsp).solidsOf(bsp.models[0]);
    return withinSimulationLimits(() => solidLevel({ brushes, facets: curves ? facets : [] }));
  });
}

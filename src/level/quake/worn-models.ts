// Finds the .md3 files that a map's brush models name in `model2`.

import type { Entity } from './entities.ts';
import { MAP_LIMITS, MapError } from './limits.ts';
import { type Md3Surface, readMd3 } from './md3.ts';
import { type Entry, unpack } from './pk3.ts';
import { normalPath } from './text.ts';
import type { Warnings } from './warnings.ts';

export interface WornModel {
  entry: Entry;
  surfaces: Md3Surface[];
}

/** Empty for an entity that wears none. */
export function wornBy(entity: Entity): string {
  return normalPath(entity.text('model2'));
}

/** By path. One that is missing, broken or past a limit is left out with a warning. */
export function findWornModels(
  entities: readonly Entity[],
  lookUp: (path: string) => Entry | undefined,
  warnings: Warnings,
): Map<string, WornModel> {
  const wearers = new Map<string, number>();
  for (const path of entities.map(wornBy).filter(Boolean)) wearers.set(path, (wearers.get(path) ?? 0) + 1);
  const models = new Map<string, WornModel>();
  let bytesLeft: number = MAP_LIMITS.wornModelBytes;
  for (const [path, count] of wearers) {
    try {
      const entry = lookUp(path);
      if (!entry) throw new MapError('it is missing');
      // Each wearer has a copy in the mesh.
      const bytes = Math.max(entry.size, entry.packedSize) * count;
      if (bytes > bytesLeft) throw new MapError('it would pass the limit on models');
      bytesLeft -= bytes;
      models.set(path, { entry, surfaces: readMd3(unpack(entry, MAP_LIMITS.wornModelBytes)) });
    } catch (error) {
      if (!(error instanceof MapError)) throw error;
      warnings.add(`Model left out, as ${error.message}`, path);
    }
  }
  return models;
}

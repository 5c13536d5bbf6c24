import { ARENA_NAMES, arenaAsOf, isArenaName } from '../../level/arenas/index.ts';
import type { Level } from '../../level/level.ts';
import { type CompiledLevel, compileLevel } from '../../sim/collision/compile.ts';
import { asFileError, withPlace } from '../errors.ts';
import { ReplayError } from '../format.ts';
import type { ReplayHeader } from './header.ts';

/** The built-in arena that a replay names, as it stood in the replay's version of the simulation. */
export function arenaOf({ level: { name }, simulation }: ReplayHeader): Level | undefined {
  return isArenaName(name) ? arenaAsOf(name, simulation) : undefined;
}

/** The version of the importer that a replay's map must be read with, to have the hash that the replay names. */
export function importerOf({ level }: ReplayHeader): number {
  return level.importer ?? 1;
}

/** The level that a replay was played on: the one inside it, else `map`, else the built-in arena that it names. */
export function findLevel(header: ReplayHeader, map?: CompiledLevel): CompiledLevel {
  const { name, hash, data } = header.level;
  // A view draws only the very object that it was given.
  if (map && map.hash === hash) return map;
  if (data) {
    const embedded = withPlace('its level', () => asFileError(() => compileLevel(data)));
    if (!hash || embedded.hash === hash) return embedded;
    throw new ReplayError(
      'invalid',
      `its level's data has the hash ${embedded.hash}, not the ${hash} that it states`,
    );
  }
  const wanted = `the map ${JSON.stringify(name)}${hash ? ` with the hash ${hash}` : ''}`;
  const level = map ?? arenaOf(header)?.physics;
  if (!level) {
    throw new ReplayError(
      'needs-map',
      `it needs ${wanted}, which is not built in (${ARENA_NAMES.join(', ')} are)`,
    );
  }
  if (!hash || level.hash === hash) return level;
  const found = map ? 'the one given' : 'the built-in one';
  throw new ReplayError('needs-map', `it needs ${wanted}, but ${found} has ${level.hash}`);
}

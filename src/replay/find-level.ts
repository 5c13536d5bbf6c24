import { ARENA_NAMES, isArenaName, loadArena } from '../level/arenas/index.ts';
import { type CompiledLevel, compileLevel } from '../sim/collision/compile.ts';
import { blameFile, located } from './blame.ts';
import { ReplayError, type ReplayLevel } from './format.ts';

/** The level that a replay was played on: the one inside it, else `map`, else the built-in arena that it names. */
export function findLevel({ name, hash, data }: ReplayLevel, map?: CompiledLevel): CompiledLevel {
  if (data) {
    const embedded = located('its level', () => blameFile(() => compileLevel(data)));
    if (!hash || embedded.hash === hash) return embedded;
    throw new ReplayError(
      'invalid',
      `its level's data has the hash ${embedded.hash}, not the ${hash} that it states`,
    );
  }
  const wanted = `the map ${JSON.stringify(name)}${hash ? ` with the hash ${hash}` : ''}`;
  const level = map ?? (isArenaName(name) ? loadArena(name).physics : undefined);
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

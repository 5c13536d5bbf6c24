import { plainScenery } from '../../level/arenas/plain.ts';
import type { Level } from '../../level/level.ts';
import { arenaOf, importerOf } from '../../replay/freeze-tag/find-level.ts';
import type { Replay } from '../../replay/freeze-tag/header.ts';
import { Playback } from '../../replay/freeze-tag/playback.ts';
import type { Logs, NamedReplay } from './open-files.ts';

export interface Scene {
  playback: Playback;
  level: Level;
  /** What the player knows the replay by. */
  name: string;
  /** A second log of the match, which the viewer compares with this one. */
  other?: NamedReplay;
}

/** A map that the replay carries, that this browser has seen, or that its server offers. */
async function knownMap({ header, mapFile }: Replay): Promise<Level | undefined> {
  const { name, hash, data } = header.level;
  if (data || !hash || arenaOf(header)?.physics.hash === hash) return undefined;
  const { findMapByHash } = await import('../maps/index.ts');
  return findMapByHash({ name, hash }, importerOf(header), mapFile);
}

/** What to simulate and what to draw. Throws a `ReplayError`, whose problem is `needs-map` if `map` would help. */
export async function sceneFor(replay: Replay, map?: Level): Promise<Pick<Scene, 'playback' | 'level'>> {
  const { name, title = name } = replay.header.level;
  const imported = map ?? (await knownMap(replay));
  const playback = new Playback(replay, imported?.physics);
  const physics = playback.world.level;
  const level = imported ?? arenaOf(replay.header);
  // The view draws only a world whose level is the very object that it was given.
  if (level?.physics.hash === physics.hash) return { playback, level: { ...level, physics } };
  // The replay's data is not the built-in arena's, whose decorations would be in the wrong places.
  return { playback, level: { name, title, physics, scenery: plainScenery(physics.data), warnings: [] } };
}

/** Of two logs, the first is played up to where they part. Either may carry the map. */
export async function sceneForLogs([{ name, replay }, other]: Logs, map?: Level): Promise<Scene> {
  const mapFile = replay.mapFile ?? other?.replay.mapFile;
  return { ...(await sceneFor({ ...replay, mapFile }, map)), name, other };
}

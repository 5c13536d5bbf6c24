import { plainScenery } from '../../level/arenas/plain.ts';
import type { Level } from '../../level/level.ts';
import { arenaOf, importerOf } from '../../replay/find-level.ts';
import type { Replay, ReplayHeader } from '../../replay/format.ts';
import { Playback } from '../../replay/playback.ts';

export interface Scene {
  playback: Playback;
  level: Level;
  /** A second log of the match, which the viewer compares with this one. */
  other?: File;
}

/** A map that this browser has seen, or that its server offers. */
async function knownMap(header: ReplayHeader): Promise<Level | undefined> {
  const { name, hash, data } = header.level;
  if (data || !hash || arenaOf(header)?.physics.hash === hash) return undefined;
  const { findMapByHash } = await import('../maps/index.ts');
  return findMapByHash({ name, hash }, importerOf(header));
}

/** What to simulate and what to draw. Throws a `ReplayError`, whose problem is `needs-map` if `map` would help. */
export async function sceneFor(replay: Replay, map?: Level): Promise<Scene> {
  const { name, title = name } = replay.header.level;
  const imported = map ?? (await knownMap(replay.header));
  const playback = new Playback(replay, imported?.physics);
  const physics = playback.world.level;
  const level = imported ?? arenaOf(replay.header);
  // The view draws only a world whose level is the very object that it was given.
  if (level?.physics.hash === physics.hash) return { playback, level: { ...level, physics } };
  // The replay's data is not the built-in arena's, whose decorations would be in the wrong places.
  return { playback, level: { name, title, physics, scenery: plainScenery(physics.data), warnings: [] } };
}

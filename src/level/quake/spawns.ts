import { STANDING_BOX } from '../../sim/body.ts';
import { sweepLevel } from '../../sim/collision/sweep.ts';
import { Trace } from '../../sim/collision/trace.ts';
import { Contents, LEVEL_LIMITS, Mask, type Spawn } from '../../sim/level-data.ts';
import { units } from '../../sim/math/fixed.ts';
import { type Point, Vector } from '../../sim/math/vector.ts';
import { type Entity, entitiesInPlay } from './entities.ts';
import { MapError } from './limits.ts';
import { levelNear } from './nearby.ts';
import { addPoints, type Solids } from './solids.ts';
import type { ImporterVersion } from './version.ts';
import type { Warnings } from './warnings.ts';

/** The team that each kind of spawn point is for. */
const QUAKE_SPAWN_TEAMS: ReadonlyMap<string, number> = new Map([
  ['info_player_deathmatch', -1],
  ['info_player_start', -1],
  ['info_player_dd', -1],
  ['info_player_dd_red', 0],
  ['info_player_dd_blue', 1],
  ['team_ctf_redplayer', 0],
  ['team_ctf_redspawn', 0],
  ['team_ctf_blueplayer', 1],
  ['team_ctf_bluespawn', 1],
]);

/** With those of the games that grew from Quake 3. */
const SPAWN_TEAMS: ReadonlyMap<string, number> = new Map([
  ...QUAKE_SPAWN_TEAMS,
  // Nexuiz and Xonotic.
  ['info_player_team1', 0],
  ['info_player_team2', 1],
  ['info_player_team3', -1],
  ['info_player_team4', -1],
  ['info_player_attacker', 0],
  ['info_player_defender', 1],
  ['info_player_race', -1],
  ['info_player_coop', -1],
  // Tremulous and Unvanquished.
  ['team_alien_spawn', 0],
  ['team_human_spawn', 1],
  // World of Padman.
  ['team_redplayer', 0],
  ['team_redspawn', 0],
  ['team_blueplayer', 1],
  ['team_bluespawn', 1],
  // Urban Terror, which gives the team in a key.
  ['info_ut_spawn', -1],
]);

export function spawnTeams(importer: ImporterVersion): ReadonlyMap<string, number> {
  return importer.otherGamesSpawns ? SPAWN_TEAMS : QUAKE_SPAWN_TEAMS;
}

/** Quake lifts a player by this much, and maps rely on it. */
const SPAWN_LIFT = units(9);
/** Tried in turn when a place is blocked. */
const NUDGES = [0, 8, -8, 16, 24].map(units);
/** Spawn points and teleporters' ends together. */
const MOST_PLACES = 2048;

/** Finds where a player fits near some places. */
export function roomNear(places: readonly Point[], solids: Solids): (place: Point) => Point | undefined {
  if (places.length > MOST_PLACES)
    throw new MapError(`the map has more than ${MOST_PLACES} places to appear at`);
  const level = levelNear(places, solids);
  if (!level) return (place) => place;
  const trace = new Trace();
  const at = new Vector();
  return (place) =>
    NUDGES.map((nudge) => addPoints(place, [0, 0, nudge])).find((nudged) => {
      at.setPoint(nudged);
      sweepLevel(level, trace, at, at, STANDING_BOX, Mask.Walls | Contents.Lava);
      return !trace.startSolid;
    });
}

function readSpawns(entities: readonly Entity[], importer: ImporterVersion): Spawn[] {
  return entities.flatMap((entity) => {
    const team =
      entity.kind === 'info_ut_spawn' && importer.otherGamesSpawns
        ? ['red', 'blue'].indexOf(entity.word('team'))
        : spawnTeams(importer).get(entity.kind);
    if (team === undefined) return [];
    return { position: addPoints(entity.origin, [0, 0, SPAWN_LIFT]), yaw: entity.yaw, team };
  });
}

/** The spawn points for our mode, or failing that for any. */
export function spawnsOf(all: readonly Entity[], importer: ImporterVersion): Spawn[] {
  const own = readSpawns(entitiesInPlay(all, importer), importer);
  const spawns = own.length > 0 ? own : readSpawns(all, importer);
  if (spawns.length === 0) throw new MapError('the map has no spawn point');
  return spawns;
}

/** Keeps one spawn point for each place that has room. */
export function usableSpawns(
  spawns: readonly Spawn[],
  findRoom: (place: Point) => Point | undefined,
  warnings: Warnings,
): Spawn[] {
  const usable = new Map<string, Spawn>();
  for (const spawn of spawns) {
    const position = findRoom(spawn.position);
    if (position) usable.set(`${position} ${spawn.team}`, { ...spawn, position });
    else warnings.add('Left out, being inside a wall or lava', 'spawn point');
  }
  if (usable.size === 0) throw new MapError('the map has no spawn point that is not inside a wall or lava');
  const kept = [...usable.values()].slice(0, LEVEL_LIMITS.spawns);
  if (kept.length < usable.size)
    warnings.add(`Only the first ${LEVEL_LIMITS.spawns} are used`, 'spawn points');
  const bothCanSpawn = [0, 1].every((side) => kept.some(({ team }) => team === side || team === -1));
  return bothCanSpawn ? kept : kept.map((spawn) => ({ ...spawn, team: -1 }));
}

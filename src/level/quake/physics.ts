import { LEVEL_LIMITS, type LevelData } from '../../sim/level-data.ts';
import { round } from '../../sim/math/fixed.ts';
import { RULE_LIMITS } from '../../sim/rules.ts';
import type { Bsp } from './bsp.ts';
import { Conversion, type Placement } from './conversion.ts';
import { type Entity, entitiesInPlay } from './entities.ts';
import { budget } from './limits.ts';
import { boundsOf, MOTIONS } from './movers.ts';
import { moveSolids, type Solids } from './solids.ts';
import { roomNear, spawnsOf, spawnTeams, usableSpawns } from './spawns.ts';
import { type MoverEntity, RELAY_KINDS, TRIGGER_KINDS, TriggerReader } from './triggers.ts';
import type { Warnings } from './warnings.ts';

const TURNING_KINDS = ['func_rotating', 'func_pendulum'];
const STILL_KINDS = ['func_static', ...TURNING_KINDS];
/** Markers that others point at, and what only the map's compiler, Quake's bots or its other modes use. */
const NEEDS_NOTHING =
  /^(worldspawn|light|lightjunior|func_group|path_corner|domination_point|item_botroam|(info_|team_|_).*|misc_(model|teleporter_dest)|target_(position|location|push|teleporter|kill))$/;
const PICKUP = /^((item|weapon|ammo|holdable)_.*|target_(give|remove_powerups))$/;

function gravityOf(entities: readonly Entity[]): number {
  const [, lowest, highest] = RULE_LIMITS.gravity;
  const world = entities.find(({ kind }) => kind === 'worldspawn');
  return world?.isSet('gravity') ? round(world.number('gravity', 0, lowest, highest)) : 0;
}

function warnOfUnsupported({ entities, warnings, importer }: Conversion): void {
  const lists = [TRIGGER_KINDS, RELAY_KINDS, STILL_KINDS, MOTIONS.keys(), spawnTeams(importer).keys()];
  const supported = new Set(lists.flatMap((kinds) => [...kinds]));
  for (const { kind } of entities) {
    if (kind === 'target_delay') warnings.add('Acts at once', kind);
    if (!kind || supported.has(kind) || NEEDS_NOTHING.test(kind)) continue;
    warnings.add('Not supported', PICKUP.test(kind) ? 'pickups' : kind);
  }
}

/** Sorts the brush entities into those that move and those that become part of the world. */
function readModels(conversion: Conversion) {
  const { bsp, entities, reader, warnings } = conversion;
  const still = [reader.solidsOf(bsp.models[0])];
  const placements: Placement[] = [{ model: bsp.models[0], origin: [0, 0, 0], mover: -1 }];
  const movers = new Map<Entity, MoverEntity>();
  for (const entity of entities) {
    const readMotion = MOTIONS.get(entity.kind);
    const model = (readMotion || STILL_KINDS.includes(entity.kind)) && conversion.modelOf(entity);
    if (!model) continue;
    const motion = readMotion?.(entity, model, conversion);
    if (!motion) {
      if (entity.kind !== 'func_static') warnings.add('Stands still', entity.kind);
      still.push(moveSolids(reader.solidsOf(model), entity.origin));
      placements.push({ model, origin: entity.origin, mover: -1 });
    } else if (movers.size < LEVEL_LIMITS.movers) {
      const index = movers.size;
      movers.set(entity, { index, mover: { ...reader.solidsOf(model), ...motion }, bounds: boundsOf(model) });
      placements.push({ model, origin: [0, 0, 0], mover: index });
    } else {
      warnings.add(`Left out, after the first ${LEVEL_LIMITS.movers} moving models`, entity.kind);
    }
  }
  return { world: joinSolids(still), placements, movers };
}

function joinSolids(all: readonly Solids[]): Solids {
  return { brushes: all.flatMap(({ brushes }) => brushes), facets: all.flatMap(({ facets }) => facets) };
}

/** Moves spawn points and the far ends of teleporters out of whatever they are in when a round begins. */
function makeRoom(data: LevelData, warnings: Warnings): void {
  const teleports = data.triggers.flatMap(({ action }) => (action.kind === 'teleport' ? action : []));
  const atRest = data.movers.map((mover) => moveSolids(mover, mover.stops[0].offset));
  const places = [...data.spawns, ...teleports].map(({ position }) => position);
  const findRoom = roomNear(places, joinSolids([data, ...atRest]));
  data.spawns = usableSpawns(data.spawns, findRoom, warnings);
  data.triggers = data.triggers.flatMap(({ brushes, action }) => {
    if (action.kind !== 'teleport') return { brushes, action };
    const position = findRoom(action.position);
    if (!position) warnings.add('Left out, leading into a wall or lava', 'teleporter');
    return position ? { brushes, action: { ...action, position } } : [];
  });
}

/** All that the simulation needs of a map, and where its brush models are to be drawn. */
export function readPhysics(bsp: Bsp, all: readonly Entity[], warnings: Warnings, importer: number) {
  const conversion = new Conversion(bsp, entitiesInPlay(all, importer), warnings, importer);
  const spawns = spawnsOf(all, importer);
  const { world, placements, movers } = readModels(conversion);
  const triggerReader = new TriggerReader(conversion, movers);
  const spendTriggers = budget(LEVEL_LIMITS.triggers, 'triggers');
  const data: LevelData = {
    ...world,
    terrains: [],
    movers: [...movers.values()].map(({ mover }) => mover),
    triggers: conversion.entities.flatMap((entity) => {
      const triggers = triggerReader.triggersOf(entity);
      spendTriggers(triggers.length);
      return triggers;
    }),
    spawns,
    gravity: gravityOf(all),
  };
  makeRoom(data, warnings);
  warnOfUnsupported(conversion);
  return { data, placements };
}

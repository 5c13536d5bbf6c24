import { LEVEL_LIMITS, type LevelData } from '../../sim/level-data.ts';
import { units } from '../../sim/math/fixed.ts';
import type { Bsp, BspModel } from './bsp.ts';
import { cocoaItems, readCocoa } from './cocoa.ts';
import { Conversion, type Placement } from './conversion.ts';
import type { Entity } from './entities.ts';
import { budget } from './limits.ts';
import { boundsOf, motionsOf } from './movers.ts';
import { moveSolids, type Solids } from './solids.ts';
import { roomNear, spawnsOf, spawnTeams, usableSpawns } from './spawns.ts';
import { type MoverEntity, RELAY_KINDS, TRIGGER_KINDS, TriggerReader } from './triggers.ts';
import type { ImporterVersion } from './version.ts';
import type { Warnings } from './warnings.ts';
import { wornBy } from './worn-models.ts';

const TURNING_KINDS = ['func_rotating', 'func_pendulum'];
/** Nexuiz keeps these from the first Quake. The second is drawn, but is not solid. */
const WALL_KINDS = ['func_wall', 'func_illusionary'];
/** Markers that others point at, and what only the map's compiler, Quake's bots or its other modes use. */
const NEEDS_NOTHING =
  /^(worldspawn|light|lightjunior|func_group|path_corner|domination_point|item_botroam|(info_|team_|_).*|misc_(model|teleporter_dest)|target_(position|location|push|teleporter|kill))$/;
const PICKUP = /^((item|weapon|ammo|holdable)_.*|target_(give|remove_powerups))$/;

/** The brush models that become part of the world if they cannot move. */
function stillKinds(importer: ImporterVersion): string[] {
  return ['func_static', ...TURNING_KINDS, ...(importer.walls ? WALL_KINDS : [])];
}

function canTurn(model: BspModel): boolean {
  const { min, max } = boundsOf(model);
  return [...min, ...max].every((value) => Math.abs(value) <= units(LEVEL_LIMITS.turningReach / 2));
}

function warnOfUnsupported(conversion: Conversion): void {
  const { entities, warnings, importer } = conversion;
  const mugs = cocoaItems(conversion);
  const lists = [
    TRIGGER_KINDS,
    RELAY_KINDS,
    stillKinds(importer),
    motionsOf(importer).keys(),
    spawnTeams(importer).keys(),
  ];
  const supported = new Set(lists.flatMap((kinds) => [...kinds]));
  for (const { kind } of entities.filter((entity) => !mugs.includes(entity))) {
    if (kind === 'target_delay') warnings.add('Acts at once', kind);
    if (!kind || supported.has(kind) || NEEDS_NOTHING.test(kind)) continue;
    warnings.add('Not supported', PICKUP.test(kind) ? 'pickups' : kind);
  }
}

/** Sorts the brush entities into those that move and those that become part of the world. */
function readModels(conversion: Conversion) {
  const { bsp, entities, reader, warnings, importer } = conversion;
  const motions = motionsOf(importer);
  const still = [reader.solidsOf(bsp.models[0])];
  const placements: Placement[] = [{ model: bsp.models[0], origin: [0, 0, 0], mover: -1 }];
  const movers = new Map<Entity, MoverEntity>();
  // Doors and lifts matter more than fans, which may stand still.
  let roomForFans =
    LEVEL_LIMITS.movers -
    entities.filter(({ kind }) => motions.has(kind) && !TURNING_KINDS.includes(kind)).length;
  for (const entity of entities) {
    const readMotion = motions.get(entity.kind);
    const model = (readMotion || stillKinds(importer).includes(entity.kind)) && conversion.modelOf(entity);
    if (!model) continue;
    const worn = wornBy(entity);
    let motion = readMotion?.(entity, model, conversion);
    if (motion?.turn && (!canTurn(model) || (TURNING_KINDS.includes(entity.kind) && roomForFans-- <= 0)))
      motion = undefined;
    if (!motion) {
      if (readMotion || TURNING_KINDS.includes(entity.kind)) warnings.add('Stands still', entity.kind);
      if (entity.kind !== 'func_illusionary') still.push(moveSolids(reader.solidsOf(model), entity.origin));
      placements.push({ model, origin: entity.origin, mover: -1, worn });
    } else if (movers.size < LEVEL_LIMITS.movers) {
      const index = movers.size;
      movers.set(entity, { index, mover: { ...reader.solidsOf(model), ...motion }, bounds: boundsOf(model) });
      placements.push({ model, origin: [0, 0, 0], mover: index, turn: motion.turn, worn });
    } else {
      warnings.add(`Left out, after the first ${LEVEL_LIMITS.movers} moving models`, entity.kind);
    }
  }
  return { world: joinSolids(still), placements, movers };
}

function joinSolids(all: readonly Solids[]): Solids {
  return { brushes: all.flatMap(({ brushes }) => brushes), facets: all.flatMap(({ facets }) => facets) };
}

/** All that is solid when a round begins. A mover that starts askew is left to the simulation, which finds room again. */
function solidsAtRest(data: LevelData): Solids {
  const square = data.movers.filter(({ turn }) => !turn || (turn.from === 0 && turn.yaw === 0));
  return joinSolids([data, ...square.map((mover) => moveSolids(mover, mover.stops[0].offset))]);
}

/** Moves spawn points and the far ends of teleporters out of whatever they are in when a round begins. */
function makeRoom(data: LevelData, solids: Solids, warnings: Warnings): void {
  const teleports = data.triggers.flatMap(({ action }) => (action.kind === 'teleport' ? action : []));
  const places = [...data.spawns, ...teleports].map(({ position }) => position);
  const findRoom = roomNear(places, solids);
  data.spawns = usableSpawns(data.spawns, findRoom, warnings);
  data.triggers = data.triggers.flatMap((trigger) => {
    const { action } = trigger;
    if (action.kind !== 'teleport') return trigger;
    const position = findRoom(action.position);
    if (!position) warnings.add('Left out, leading into a wall or lava', 'teleporter');
    return position ? { ...trigger, action: { ...action, position } } : [];
  });
}

/** All that the simulation needs of a map, and where its brush models are to be drawn. */
export function readPhysics(bsp: Bsp, all: readonly Entity[], warnings: Warnings, importer: ImporterVersion) {
  const conversion = new Conversion(bsp, all, warnings, importer);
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
    gravity: conversion.gravity,
  };
  const solids = solidsAtRest(data);
  makeRoom(data, solids, warnings);
  const cocoa = readCocoa(conversion, solids);
  // An empty list would change the hash.
  if (cocoa.length > 0) data.cocoa = cocoa;
  warnOfUnsupported(conversion);
  return { data, placements };
}

// Doors, platforms, buttons, trains, and models that bob, spin or swing. The defaults are those of Quake 3's mapping manual.

import { pointInUnits } from '../../sim/collision/box.ts';
import { LEVEL_LIMITS, type Mover, type Turn } from '../../sim/level-data.ts';
import { degrees, FULL_TURN } from '../../sim/math/angle.ts';
import {
  clamp,
  type Fixed,
  magnitude,
  mulDiv,
  rootOfProduct,
  round,
  scale,
  seconds,
  TICKS_PER_SECOND,
  type Ticks,
  units,
} from '../../sim/math/fixed.ts';
import { type Point, Vector } from '../../sim/math/vector.ts';
import { type BspModel, checkReach } from './bsp.ts';
import type { Conversion } from './conversion.ts';
import type { Entity } from './entities.ts';
import { addPoints } from './solids.ts';
import type { ImporterVersion } from './version.ts';

export type Motion = Omit<Mover, 'brushes' | 'facets'>;

export interface Bounds {
  min: Point;
  max: Point;
}

const DoorFlag = { StartOpen: 1, Crusher: 4 };
const BobFlag = { AlongX: 1, AlongY: 2 };
const SpinFlag = { AboutX: 4, AboutY: 8 };
/** In degrees a second. Any faster would seem to turn backward. */
const FASTEST_SPIN = 3600;
const SHORTEST_PENDULUM = units(8);
const PI = 355 / 113;
const USUAL_GRAVITY = 800;
const LONGEST_SECONDS = 600;
const FARTHEST_TRAVEL = 8192;
/** Quake deals a blocked mover's damage 20 times a second. */
const TICKS_PER_BLOW = 3;
/** What cannot turn back clears its way at once. */
const UNSTOPPABLE = { waitTicks: 0, damage: 1000, crushes: true };
/** Quake grows a model's box by a unit each way, which lengthens its travel. */
const MARGINS = units(2);

export function boundsOf(model: BspModel): Bounds {
  checkReach([...model.min, ...model.max], 'a brush model');
  return { min: pointInUnits(model.min), max: pointInUnits(model.max) };
}

function sizeOf(model: BspModel): Fixed[] {
  const { min, max } = boundsOf(model);
  return max.map((high, axis) => high - min[axis] + MARGINS);
}

function length(entity: Entity, key: string, fallback: number): Fixed {
  return units(entity.number(key, fallback, -FARTHEST_TRAVEL, FARTHEST_TRAVEL));
}

function speedOf(entity: Entity, fallback: number): Fixed {
  return units(entity.number('speed', 0, 0, 10_000)) || units(fallback);
}

function travelTicks(from: Point, to: Point, speed: Fixed): Ticks {
  const distance = magnitude(to[0] - from[0], to[1] - from[1], to[2] - from[2]);
  const ticks = mulDiv(distance, TICKS_PER_SECOND, Math.max(speed, units(1)));
  return Math.min(Math.max(ticks, 1), seconds(LONGEST_SECONDS));
}

function waitOf(entity: Entity, fallback: number): Ticks {
  const wait = entity.number('wait', 0, -1, LONGEST_SECONDS) || fallback;
  return wait < 0 ? -1 : seconds(wait);
}

function blowOf(entity: Entity): number {
  return Math.ceil(entity.number('dmg', 2, 0, 1000) / TICKS_PER_BLOW);
}

function shuttle(entity: Entity, from: Point, to: Point, speed: Fixed, waitTicks: Ticks): Motion {
  const ticks = travelTicks(from, to, speed);
  const stops = [from, to].map((offset) => ({ offset, ticks }));
  return { motion: 'shuttle', stops, waitTicks, damage: blowOf(entity), crushes: false };
}

/** Where a door or button ends up: its own size away, less the lip that stays showing. */
function slidOpen(entity: Entity, model: BspModel, lip: number): Point {
  const { direction } = entity;
  const size = sizeOf(model);
  const across = direction.toPoint().reduce((sum, part, axis) => sum + scale(size[axis], Math.abs(part)), 0);
  return new Vector()
    .setPoint(entity.origin)
    .addScaled(direction, across - length(entity, 'lip', lip))
    .toPoint();
}

function door(entity: Entity, model: BspModel): Motion {
  const ends = [entity.origin, slidOpen(entity, model, 8)];
  if (entity.hasFlag(DoorFlag.StartOpen)) ends.reverse();
  const motion = shuttle(entity, ends[0], ends[1], speedOf(entity, 400), waitOf(entity, 2));
  return { ...motion, crushes: entity.hasFlag(DoorFlag.Crusher) };
}

function button(entity: Entity, model: BspModel): Motion {
  const motion = shuttle(
    entity,
    entity.origin,
    slidOpen(entity, model, 4),
    speedOf(entity, 40),
    waitOf(entity, 1),
  );
  return { ...motion, damage: 0 };
}

/** A platform is built where it ends up, and rests below. */
function platform(entity: Entity, model: BspModel): Motion {
  const height = length(entity, 'height', 0) || sizeOf(model)[2] - length(entity, 'lip', 8);
  const low = addPoints(entity.origin, [0, 0, -height]);
  return { ...shuttle(entity, low, entity.origin, speedOf(entity, 200), seconds(1)), motion: 'lift' };
}

/** Its `speed` is the seconds that a whole swing takes. */
function bobbing(entity: Entity): Motion {
  const axis = entity.hasFlag(BobFlag.AlongX) ? 0 : entity.hasFlag(BobFlag.AlongY) ? 1 : 2;
  const ticks = Math.max(1, seconds((entity.number('speed', 0, 0, LONGEST_SECONDS) || 4) / 2));
  const phase = entity.number('phase', 0, 0, 1);
  // A swing starts at one end, so a phase can only choose which.
  const reach = length(entity, 'height', 32) * (phase >= 0.25 && phase < 0.75 ? -1 : 1);
  const stops = [-reach, reach].map((away) => {
    const [x, y, z] = entity.origin.map((value, other) => (other === axis ? value + away : value));
    return { offset: [x, y, z] as const, ticks };
  });
  return { motion: 'bob', stops, ...UNSTOPPABLE };
}

function train(entity: Entity, _model: BspModel, conversion: Conversion): Motion | undefined {
  const next = (from: Entity) => conversion.targetsOf(from).find(({ kind }) => kind === 'path_corner');
  const corners: Entity[] = [];
  // A corner with a wait takes two stops.
  for (let corner = next(entity); corner && !corners.includes(corner); corner = next(corner)) {
    if (corners.push(corner) > LEVEL_LIMITS.stopsPerMover / 2) return undefined;
  }
  if (corners.length < 2) return undefined;
  const stops = corners.flatMap((corner, at) => {
    const offset = corner.origin;
    const speed = speedOf(corner, 0) || speedOf(entity, 100);
    const leave = { offset, ticks: travelTicks(offset, corners[(at + 1) % corners.length].origin, speed) };
    const wait = waitOf(corner, 0);
    return wait > 0 ? [{ offset, ticks: wait }, leave] : [leave];
  });
  return { motion: 'loop', stops, ...UNSTOPPABLE };
}

/** A motion that stays at the entity's origin and turns about it. */
function pivoting(entity: Entity, ticks: Ticks, turn: Partial<Turn>): Pick<Motion, 'stops' | 'turn'> {
  const stop = { offset: entity.origin, ticks: Math.min(Math.max(ticks, 1), seconds(LONGEST_SECONDS)) };
  return { stops: [stop, stop], turn: { axis: 2, yaw: 0, from: 0, to: 0, leadTicks: 0, ...turn } };
}

/** Its `speed` is in degrees a second. Each of its two stops takes a whole turn, which keeps a fast one true. */
function rotating(entity: Entity): Motion {
  const axis = entity.hasFlag(SpinFlag.AboutX) ? 0 : entity.hasFlag(SpinFlag.AboutY) ? 1 : 2;
  const speed = entity.number('speed', 0, -FASTEST_SPIN, FASTEST_SPIN) || 100;
  const ticks = seconds(Math.min(360 / Math.abs(speed), LONGEST_SECONDS));
  const course = pivoting(entity, ticks, { axis, to: Math.sign(speed) * FULL_TURN });
  return { motion: 'loop', ...course, waitTicks: 0, damage: blowOf(entity), crushes: true };
}

/** Its `speed` is the degrees that it swings each way. It keeps the time of a weight on a string three times its length. */
function pendulum(entity: Entity, model: BspModel, { gravity }: Conversion): Motion {
  const length = Math.max(Math.abs(boundsOf(model).min[2]), SHORTEST_PENDULUM);
  // Half a period is pi * sqrt(3 * length / gravity). The root is taken in whole numbers, as engines may differ.
  const pull = units(gravity || USUAL_GRAVITY);
  const ticks = seconds((PI * rootOfProduct(3 * length, pull)) / pull);
  const reach = degrees(entity.number('speed', 30, -180, 180));
  // It starts in the middle of its swing, and a phase delays it.
  const leadTicks = round((2.5 - 2 * entity.number('phase', 0, 0, 1)) * ticks) % (2 * ticks);
  const turn = { axis: 0, yaw: entity.yaw, from: 0 - reach, to: reach, leadTicks };
  return { motion: 'bob', ...pivoting(entity, ticks, turn), ...UNSTOPPABLE };
}

/** As in Nexuiz: its angles say how far it opens, about the axis with the largest. */
function hingedDoor(entity: Entity): Motion {
  const [pitch, yaw, roll] = entity.triple('angles');
  const sweeps = [roll, pitch, entity.number('angle', yaw, -360, 360)];
  const axis = sweeps.findLastIndex((sweep) => sweeps.every((other) => Math.abs(other) <= Math.abs(sweep)));
  const sweep = clamp(sweeps[axis], -360, 360) || 90;
  const ticks = seconds(Math.abs(sweep) / (round(entity.number('speed', 0, 0, FASTEST_SPIN)) || 50));
  const [from, to] = entity.hasFlag(DoorFlag.StartOpen) ? [degrees(sweep), 0] : [0, degrees(sweep)];
  const course = pivoting(entity, ticks, { axis, from, to });
  return {
    motion: 'shuttle',
    ...course,
    waitTicks: waitOf(entity, 2),
    damage: blowOf(entity),
    crushes: false,
  };
}

type ReadMotion = (entity: Entity, model: BspModel, conversion: Conversion) => Motion | undefined;

const SLIDING_MOTIONS: ReadonlyMap<string, ReadMotion> = new Map<string, ReadMotion>([
  ['func_door', door],
  ['func_button', button],
  ['func_plat', platform],
  ['func_bobbing', bobbing],
  ['func_train', train],
]);

const MOTIONS: ReadonlyMap<string, ReadMotion> = new Map<string, ReadMotion>([
  ...SLIDING_MOTIONS,
  ['func_rotating', rotating],
  ['func_pendulum', pendulum],
  ['func_door_rotating', hingedDoor],
]);

export function motionsOf(importer: ImporterVersion): ReadonlyMap<string, ReadMotion> {
  return importer.turningMovers ? MOTIONS : SLIDING_MOTIONS;
}

// Moves a body along its velocity for one tick, turning it along whatever it meets.

import { boxOf, type Player, STANDING_BOX, Status } from '../body.ts';
import { isBlocked, sweep } from '../collision/sweep.ts';
import { seatOfThing, type Trace } from '../collision/trace.ts';
import { bumpBlock } from '../game/bumps.ts';
import { Mask } from '../level-data.ts';
import {
  type Fixed,
  mulDiv,
  type Ratio,
  round,
  scale,
  TICKS_PER_SECOND,
  UNIT,
  WHOLE,
} from '../math/fixed.ts';
import { Vector } from '../math/vector.ts';
import { NONE } from '../seats.ts';
import type { World } from '../world.ts';

/** Ground is walkable up to about 45.6 degrees. */
const WALKABLE_NORMAL_Z: Ratio = round(0.7 * WHOLE);
/** Enough for a floor, two walls and one surface met twice. */
const MAX_BUMPS = 4;
const SAME_SURFACE: Ratio = round(0.9999 * WHOLE);
/** A speed away from a surface that outweighs any rounding. */
const NUDGE: Fixed = UNIT;
/** A speed into a surface that is only rounding. */
const NOISE: Fixed = 8;

const target = new Vector();
const crease = new Vector();
const floor = new Vector();
const walls = Array.from({ length: MAX_BUMPS }, () => new Vector());

export function isWalkable(normal: Vector): boolean {
  return normal.z >= WALKABLE_NORMAL_Z;
}

export function sweepBody(world: World, body: Player, from: Vector, to: Vector): Trace {
  const trace = world.traces[body.seat];
  sweep(world, trace, from, to, boxOf(body), Mask.Movement, body.seat);
  return trace;
}

export function sweepVertically(world: World, body: Player, from: Vector, rise: Fixed): Trace {
  return sweepBody(world, body, from, target.set(from.x, from.y, from.z + rise));
}

/** Removes the part of a velocity that is along a normal. */
export function flattenAgainst(velocity: Vector, normal: Vector): void {
  velocity.addScaled(normal, 0 - velocity.along(normal));
}

/** Tilts a velocity or direction onto walkable ground, keeping its size and its compass heading. */
export function layOnGround(motion: Vector, normal: Vector): void {
  const height = mulDiv(0 - scale(motion.x, normal.x) - scale(motion.y, normal.y), WHOLE, normal.z);
  if (Math.abs(height - motion.z) > NOISE) {
    const size = motion.length();
    motion.z = height;
    if (!motion.isZero()) motion.resize(size, motion.length());
  }
  if (normal.z === WHOLE) motion.z = 0;
}

function followCrease(velocity: Vector, a: Vector, b: Vector): void {
  crease.setCross(a, b).normalize();
  const speed = velocity.along(crease);
  velocity.clear().addScaled(crease, speed);
}

/** The first of the walls met so far, other than `except`, that the velocity leads into. */
function wallInTheWay(velocity: Vector, count: number, except: number): number {
  for (let wall = 0; wall < count; wall++) {
    if (wall !== except && velocity.along(walls[wall]) < -NOISE) return wall;
  }
  return NONE;
}

function wasMetBefore(normal: Vector, count: number): boolean {
  for (let wall = 0; wall < count; wall++) if (normal.along(walls[wall]) > SAME_SURFACE) return true;
  return false;
}

/** In free motion one surface leaves a plane to move in, two a line, and three nothing. */
function deflectFreely(velocity: Vector, normal: Vector, wallCount: number): void {
  if (velocity.along(normal) < 0) flattenAgainst(velocity, normal);
  const second = wallInTheWay(velocity, wallCount, NONE);
  if (second === NONE) return;
  followCrease(velocity, normal, walls[second]);
  if (wallInTheWay(velocity, wallCount, second) !== NONE) velocity.clear();
}

/** On foot the floor is always one of the surfaces, so a runner is never lifted by a steep bank. */
function deflectOnFoot(velocity: Vector, normal: Vector, wallCount: number): void {
  if (isWalkable(normal)) {
    layOnGround(velocity, floor.copy(normal));
    const wall = wallInTheWay(velocity, wallCount, NONE);
    if (wall !== NONE && !isWalkable(walls[wall])) followCrease(velocity, floor, walls[wall]);
    return;
  }
  followCrease(velocity, floor, normal);
  const other = wallInTheWay(velocity, wallCount, NONE);
  if (other !== NONE && !isWalkable(walls[other])) velocity.clear();
}

function bumpIfBlock(world: World, body: Player, trace: Trace): void {
  const seat = seatOfThing(trace.thing);
  if (seat !== NONE && trace.normal.z === 0 && world.players[seat].status === Status.Frozen)
    bumpBlock(world, body, world.players[seat], trace.normal);
}

/** Returns whether the body met something that it cannot walk on. */
export function slide(world: World, body: Player, isOnFoot: boolean): boolean {
  const { position, velocity } = body;
  let timeLeft: Ratio = WHOLE;
  let metWall = false;
  floor.copy(body.groundNormal);
  for (let bump = 0; bump < MAX_BUMPS && !velocity.isZero(); bump++) {
    target
      .copy(velocity)
      .resize(timeLeft, WHOLE * TICKS_PER_SECOND)
      .add(position);
    const trace = sweepBody(world, body, position, target);
    position.copy(trace.position);
    if (trace.fraction === WHOLE) break;
    const { normal } = trace;
    timeLeft -= scale(timeLeft, trace.fraction);
    metWall ||= !isWalkable(normal);
    bumpIfBlock(world, body, trace);
    if (normal.isZero()) velocity.clear();
    else if (isOnFoot) deflectOnFoot(velocity, normal, bump);
    else deflectFreely(velocity, normal, bump);
    if (wasMetBefore(normal, bump)) velocity.addScaled(normal, NUDGE);
    walls[bump].copy(normal);
  }
  return metWall;
}

export function standUpIfThereIsRoom(world: World, body: Player): void {
  const { seat, position } = body;
  if (body.sliding && !isBlocked(world, world.traces[seat], position, STANDING_BOX, Mask.Movement, seat)) {
    body.sliding = 0;
  }
}

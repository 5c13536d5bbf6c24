// One tick of travel for any body: gravity, sliding, stairs and finding the ground again.

import type { Player } from '../body.ts';
import { Thing, type Trace } from '../collision/trace.ts';
import { EventKind } from '../events.ts';
import { sufferFall } from '../game/hazards.ts';
import { clamp, type Fixed, perTick, UNIT, units, WHOLE } from '../math/fixed.ts';
import { Vector } from '../math/vector.ts';
import { NONE } from '../seats.ts';
import type { World } from '../world.ts';
import { flattenAgainst, isWalkable, layOnGround, slide, sweepVertically } from './slide.ts';

export const Gait = {
  /** Keeps its speed and its footing over crests and down stairs. */
  Feet: 0,
  /** Follows small bumps, and takes off from large ones. */
  Glide: 1,
  Fall: 2,
  Float: 3,
} as const;
export type Gait = (typeof Gait)[keyof typeof Gait];

/** On each axis. It keeps every product in the simulation exact. */
export const MAX_SPEED: Fixed = units(8000);
/** Faster than this away from the ground is off it. */
const LIFT_OFF_SPEED: Fixed = units(4);
const TOUCHING: Fixed = units(0.25);
const GLIDE_GRIP: Fixed = units(3);
/** A stair has to gain more ground than rounding could. */
const WORTHWHILE: Fixed = 16;
const NOTICEABLE_STAIR: Fixed = units(2);

const start = new Vector();
const startVelocity = new Vector();
const low = new Vector();
const lowVelocity = new Vector();

export function isGrounded(body: Player): boolean {
  return body.ground !== Thing.Nothing;
}

export function leaveGround(body: Player): void {
  body.ground = Thing.Nothing;
  body.groundSurface = 0;
  body.groundNormal.clear();
}

/** Since the last tick a body may have been pushed: off the ground, into it, or too hard. */
export function absorbPushes(body: Player): void {
  const { velocity, groundNormal } = body;
  velocity.set(
    clamp(velocity.x, -MAX_SPEED, MAX_SPEED),
    clamp(velocity.y, -MAX_SPEED, MAX_SPEED),
    clamp(velocity.z, -MAX_SPEED, MAX_SPEED),
  );
  if (!isGrounded(body)) return;
  const rising = velocity.along(groundNormal);
  if (rising > LIFT_OFF_SPEED) leaveGround(body);
  else if (rising < -LIFT_OFF_SPEED) flattenAgainst(velocity, groundNormal);
}

function noteStair(world: World, body: Player, rise: Fixed): void {
  if (Math.abs(rise) >= NOTICEABLE_STAIR) world.events.addAt(EventKind.Stair, body, NONE, rise);
}

/** Tries the blocked move again from one step higher, and keeps whichever got farther. */
function climbStair(world: World, body: Player, gait: Gait): void {
  const { position, velocity } = body;
  const stepHeight = world.rules.stepHeight * UNIT;
  const isJumpingUp = gait === Gait.Fall && startVelocity.z > 0;
  if (isJumpingUp && !isWalkable(sweepVertically(world, body, start, -stepHeight).normal)) return;

  low.copy(position);
  lowVelocity.copy(velocity);
  position.copy(sweepVertically(world, body, start, stepHeight).position);
  const lift = position.z - start.z;
  velocity.copy(startVelocity);
  slide(world, body, gait === Gait.Feet);
  const landing = sweepVertically(world, body, position, 0 - lift);
  const hasFooting = landing.fraction === WHOLE || isWalkable(landing.normal);
  if (hasFooting && position.flatDistanceTo(start) > low.flatDistanceTo(start) + WORTHWHILE) {
    position.copy(landing.position);
    noteStair(world, body, position.z - low.z);
  } else {
    position.copy(low);
    velocity.copy(lowVelocity);
  }
}

function gripOf(world: World, gait: Gait): Fixed {
  if (gait === Gait.Feet) return world.rules.stepHeight * UNIT + TOUCHING;
  return gait === Gait.Glide ? GLIDE_GRIP : TOUCHING;
}

function standOn(world: World, body: Player, ground: Trace, gait: Gait): void {
  const { position, velocity, groundNormal } = body;
  const drop = ground.position.z - position.z;
  position.z += drop;
  body.ground = ground.thing;
  body.groundSurface = ground.surface;
  groundNormal.copy(ground.normal);
  if (gait === Gait.Feet) layOnGround(velocity, groundNormal);
  else flattenAgainst(velocity, groundNormal);
  noteStair(world, body, drop);
}

function findGround(world: World, body: Player, gait: Gait): void {
  const { position, velocity } = body;
  const ground = sweepVertically(world, body, position, -gripOf(world, gait));
  const wasOnGround = gait === Gait.Feet || gait === Gait.Glide;
  const isLeaving = !wasOnGround && velocity.z > 0 && velocity.along(ground.normal) > LIFT_OFF_SPEED;
  if (!isWalkable(ground.normal) || isLeaving) {
    leaveGround(body);
    return;
  }
  standOn(world, body, ground, gait);
  if (gait !== Gait.Fall) return;
  const impact = Math.max(0, 0 - startVelocity.along(body.groundNormal));
  world.events.addAt(EventKind.Land, body, NONE, (impact / UNIT) | 0);
  sufferFall(world, body, impact);
}

function stayInBounds({ level: { min, max } }: World, { position, velocity }: Player): void {
  const x = clamp(position.x, min[0], max[0]);
  const y = clamp(position.y, min[1], max[1]);
  const z = clamp(position.z, min[2], max[2]);
  if (x !== position.x) velocity.x = 0;
  if (y !== position.y) velocity.y = 0;
  if (z !== position.z) velocity.z = 0;
  position.set(x, y, z);
}

export function travel(world: World, body: Player, gait: Gait): void {
  const { position, velocity } = body;
  // Half of gravity before the move and half after, so the move is at the tick's mean velocity.
  const halfPull = gait === Gait.Fall ? perTick(world.gravity >> 1) : 0;
  velocity.z -= halfPull;
  start.copy(position);
  startVelocity.copy(velocity);
  if (slide(world, body, gait === Gait.Feet)) climbStair(world, body, gait);
  velocity.z -= halfPull;
  findGround(world, body, gait);
  stayInBounds(world, body);
}

// What is under a body's feet, and under the ground ahead of it.

import { Depth, type Player, STANDING_BOX } from '../body.ts';
import { contentsAt, sweepLevel } from '../collision/sweep.ts';
import { Contents, Mask, Surface } from '../level-data.ts';
import {
  type Angle,
  type Fixed,
  scale,
  TICKS_PER_SECOND,
  type Ticks,
  UNIT,
  units,
  WHOLE,
} from '../math/fixed.ts';
import { Vector } from '../math/vector.ts';
import { isWalkable } from '../movement/slide.ts';
import { isGrounded } from '../movement/travel.ts';
import { NONE } from '../seats.ts';
import type { BotContext } from './context.ts';

export const BURNING = Contents.Lava | Contents.Slime;
/** How far to the side a body has to be passed, corner to corner. */
export const PASSING_ROOM: Fixed = 3 * STANDING_BOX.maxX;
const DASH = units(100);
const SAFE_DROP = units(40);

const direction = new Vector();
const above = new Vector();
const below = new Vector();

export function isSwimming(body: Player): boolean {
  return body.depth >= Depth.Waist;
}

export function isSupported(body: Player): boolean {
  return isGrounded(body) || isSwimming(body);
}

export function isSkating(body: Player): boolean {
  return (body.groundSurface & Surface.Slick) !== 0;
}

export function hasFirmFooting(body: Player): boolean {
  return body.depth === Depth.Dry ? !isSkating(body) : isGrounded(body) && !isSwimming(body);
}

/** Whether a step to a position would end on something safe, or against a wall. */
function hasGroundAt({ world, trace }: BotContext, position: Vector): boolean {
  below.copy(position).z -= SAFE_DROP;
  above.copy(position).z += world.rules.stepHeight * UNIT;
  sweepLevel(world.level, trace, above, below, STANDING_BOX, Mask.Walls);
  if (trace.startSolid) return true;
  if (!isWalkable(trace.normal)) return false;
  below.copy(trace.position).z += STANDING_BOX.minZ + UNIT;
  return contentsAt(world.level, trace, below, BURNING) === 0;
}

export function hasGroundAhead(context: BotContext, ticks: Ticks): boolean {
  const { velocity, position } = context.me;
  return hasGroundAt(context, above.copy(velocity).resize(ticks, TICKS_PER_SECOND).add(position));
}

/**
 * How far the body last seen nearby is to the left of a level heading, if it is in the way within `reach`.
 * Otherwise PASSING_ROOM.
 */
export function bodyInTheWay({ seen, me }: BotContext, heading: Vector, reach: Fixed): Fixed {
  if (seen.obstacle === NONE) return PASSING_ROOM;
  below.set(seen.obstacleX - me.position.x, seen.obstacleY - me.position.y, 0);
  const ahead = below.along(heading);
  const left = scale(below.y, heading.x) - scale(below.x, heading.y);
  return ahead > 0 && ahead <= reach && Math.abs(left) < PASSING_ROOM ? left : PASSING_ROOM;
}

/** Whether a short run off the graph would meet no wall, no edge and no body that the bot has seen. */
export function hasRoomToDash(context: BotContext, yaw: Angle): boolean {
  const { me, world, trace } = context;
  direction.setDirection(yaw, 0);
  if (bodyInTheWay(context, direction, DASH) !== PASSING_ROOM) return false;
  above.copy(me.position).z += world.rules.stepHeight * UNIT;
  sweepLevel(
    world.level,
    trace,
    above,
    below.copy(above).addScaled(direction, DASH),
    STANDING_BOX,
    Mask.Walls,
  );
  if (trace.fraction < WHOLE) return false;
  return isSwimming(me) || hasGroundAt(context, above.copy(me.position).addScaled(direction, DASH));
}

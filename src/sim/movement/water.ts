import { boxOf, Depth, eyeHeight, type Player } from '../body.ts';
import { contentsAt } from '../collision/sweep.ts';
import { Button, type Command } from '../command.ts';
import { EventKind } from '../events.ts';
import { Contents, Mask } from '../level-data.ts';
import { type Fixed, mulDiv, rootOfProduct, seconds, UNIT, units, WHOLE } from '../math/fixed.ts';
import { Vector } from '../math/vector.ts';
import { speedFor } from '../modes/index.ts';
import { NONE } from '../seats.ts';
import type { World } from '../world.ts';
import { accelerate, brake, readMoveDirection } from './forces.ts';
import { isWalkable, sweepBody, sweepVertically } from './slide.ts';
import { Gait, leaveGround, travel } from './travel.ts';

/** Water brakes anything slower as if it had this speed, so that it does stop. */
const STOP_SPEED: Fixed = units(10);
const CLIMB_REACH: Fixed = units(6);
/** Height to spare at the top of the hop, which is the time to move over the edge. */
const CLIMB_SPARE: Fixed = units(10);
const CLIMB_TICKS = seconds(0.4);
const UP = new Vector().set(0, 0, WHOLE);

const moveDirection = new Vector();
const probe = new Vector();
const ahead = new Vector();

function contentsAtHeight(world: World, body: Player, height: Fixed): number {
  probe.copy(body.position).z += height;
  return contentsAt(world.level, world.traces[body.seat], probe, Mask.Liquid | Contents.Pit);
}

export function senseSurroundings(world: World, body: Player): void {
  const feet = boxOf(body).minZ + UNIT;
  const eye = eyeHeight(body);
  const contents = contentsAtHeight(world, body, feet);
  const liquid = contents & Mask.Liquid;
  if (liquid && body.depth === Depth.Dry) world.events.addAt(EventKind.Splash, body, NONE, liquid);
  body.surroundings = contents;
  if (!liquid) body.depth = Depth.Dry;
  else if (!(contentsAtHeight(world, body, (feet + eye) >> 1) & Mask.Liquid)) body.depth = Depth.Feet;
  else body.depth = contentsAtHeight(world, body, eye) & Mask.Liquid ? Depth.Under : Depth.Waist;
}

/** A body that was just pushed, or is hopping out, flies through water as through air. */
export function isAfloat(body: Player): boolean {
  return body.depth >= Depth.Waist && body.skidTicks === 0;
}

export function dragInWater(world: World, body: Player): void {
  brake(body.velocity, 100 * world.rules.waterFriction * body.depth, STOP_SPEED);
}

export function floatUp({ rules }: World, body: Player): void {
  if (body.depth === Depth.Under)
    accelerate(body.velocity, UP, rules.floatSpeed * UNIT, rules.swimAcceleration);
}

/** At the surface and against a bank that is low enough, hops just high enough to get onto it. */
function climbOut(world: World, player: Player): boolean {
  const { position } = player;
  ahead.copy(position).addScaled(moveDirection, CLIMB_REACH);
  const bank = sweepBody(world, player, position, ahead);
  if (bank.fraction === WHOLE || isWalkable(bank.normal)) return false;
  probe.copy(sweepVertically(world, player, position, world.rules.climbOutHeight * UNIT).position);
  ahead.copy(probe).addScaled(moveDirection, CLIMB_REACH * 3);
  ahead.copy(sweepBody(world, player, probe, ahead).position);
  const top = sweepVertically(world, player, ahead, position.z - ahead.z);
  if (!isWalkable(top.normal)) return false;
  player.velocity.z = rootOfProduct(2 * world.gravity, top.position.z - position.z + CLIMB_SPARE);
  player.skidTicks = CLIMB_TICKS;
  leaveGround(player);
  return true;
}

export function swim(world: World, player: Player, command: Command): void {
  const { rules } = world;
  const topSpeed = mulDiv(speedFor(world, player, rules.runSpeed), rules.swimSpeedPercent, 100);
  let targetSpeed = readMoveDirection(moveDirection, command, player.yaw, topSpeed);
  if (targetSpeed > 0 && player.depth === Depth.Waist && climbOut(world, player)) {
    travel(world, player, Gait.Fall);
    return;
  }
  dragInWater(world, player);
  const rise = (player.buttons & Button.Jump ? 1 : 0) - (player.buttons & Button.Slide ? 1 : 0);
  if (rise === 0) {
    floatUp(world, player);
  } else {
    moveDirection.z = rise * WHOLE;
    moveDirection.normalize();
    targetSpeed = topSpeed;
  }
  accelerate(player.velocity, moveDirection, targetSpeed, rules.swimAcceleration);
  travel(world, player, Gait.Float);
}

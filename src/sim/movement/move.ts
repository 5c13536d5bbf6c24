import type { Player } from '../body.ts';
import { Button, type Command } from '../command.ts';
import { EventKind } from '../events.ts';
import { touchTriggers } from '../game/triggers.ts';
import { Surface } from '../level-data.ts';
import { UNIT } from '../math/fixed.ts';
import { Vector } from '../math/vector.ts';
import { speedFor } from '../modes/index.ts';
import type { World } from '../world.ts';
import { bellySlide, choosePosture, regainDiveSpeed } from './belly-slide.ts';
import { accelerate, brake, pullDownhill, readMoveDirection } from './forces.ts';
import { layOnGround } from './slide.ts';
import { absorbPushes, Gait, isGrounded, leaveGround, travel } from './travel.ts';
import { dragInWater, floatUp, isAfloat, senseSurroundings, swim } from './water.ts';

const moveDirection = new Vector();

function hasGrip(body: Player): boolean {
  return !(body.groundSurface & Surface.Slick) && body.skidTicks === 0;
}

function jump(world: World, player: Player): void {
  regainDiveSpeed(world, player);
  player.velocity.z = world.rules.jumpSpeed * UNIT;
  leaveGround(player);
  world.events.addAt(EventKind.Jump, player);
}

function fly(world: World, player: Player, command: Command): void {
  const { rules } = world;
  const targetSpeed = readMoveDirection(
    moveDirection,
    command,
    player.yaw,
    speedFor(world, player, rules.runSpeed),
  );
  accelerate(player.velocity, moveDirection, targetSpeed, rules.airAcceleration);
  travel(world, player, Gait.Fall);
}

function run(world: World, player: Player, command: Command): void {
  const { rules } = world;
  const grips = hasGrip(player);
  if (grips) brake(player.velocity, 100 * rules.friction, rules.stopSpeed * UNIT);
  else pullDownhill(world, player);
  const targetSpeed = readMoveDirection(
    moveDirection,
    command,
    player.yaw,
    speedFor(world, player, rules.runSpeed),
  );
  layOnGround(moveDirection, player.groundNormal);
  accelerate(
    player.velocity,
    moveDirection,
    targetSpeed,
    grips ? rules.groundAcceleration : rules.airAcceleration,
  );
  travel(world, player, Gait.Feet);
}

function finishMove(world: World, body: Player): void {
  if (body.skidTicks > 0) body.skidTicks--;
  if (body.diveCooldown > 0) body.diveCooldown--;
  if (body.hopTicks > 0) body.hopTicks--;
  senseSurroundings(world, body);
  touchTriggers(world, body);
}

/** One tick for a live player, whose angles and buttons `readCommand` has set. */
export function movePlayer(world: World, player: Player, command: Command): void {
  absorbPushes(player);
  choosePosture(world, player);
  if (player.buttons & Button.Jump && isGrounded(player) && !isAfloat(player)) jump(world, player);

  if (isAfloat(player)) swim(world, player, command);
  else if (!isGrounded(player)) fly(world, player, command);
  else if (player.sliding) bellySlide(world, player, command);
  else run(world, player, command);
  finishMove(world, player);
}

/** One tick for a block of ice. */
export function moveBlock(world: World, block: Player): void {
  const { rules } = world;
  absorbPushes(block);
  if (isAfloat(block)) {
    dragInWater(world, block);
    floatUp(world, block);
    travel(world, block, Gait.Float);
  } else if (isGrounded(block)) {
    if (hasGrip(block)) brake(block.velocity, 100 * rules.blockFriction, rules.stopSpeed * UNIT);
    else pullDownhill(world, block);
    travel(world, block, Gait.Glide);
  } else {
    travel(world, block, Gait.Fall);
  }
  finishMove(world, block);
}

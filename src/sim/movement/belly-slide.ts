import { Depth, type Player } from '../body.ts';
import { Button, type Command } from '../command.ts';
import { EventKind } from '../events.ts';
import { Surface } from '../level-data.ts';
import { FULL_TURN, sine } from '../math/angle.ts';
import { clamp, mulDiv, scale, seconds, TICKS_PER_SECOND, UNIT } from '../math/fixed.ts';
import { Vector } from '../math/vector.ts';
import { speedFor } from '../modes/index.ts';
import type { World } from '../world.ts';
import { accelerate, brake, pullDownhill, readMoveDirection } from './forces.ts';
import { layOnGround, standUpIfThereIsRoom } from './slide.ts';
import { Gait, isGrounded, travel } from './travel.ts';

/** Feet brake a dive to a run in two ticks, which is far sooner than a thumb gets from Slide to Jump. */
const LATE_HOP_TICKS = seconds(0.3);

const moveDirection = new Vector();
const aside = new Vector();

function dive(world: World, player: Player): void {
  const { rules } = world;
  const speed = player.velocity.length();
  const diveSpeed = speedFor(world, player, rules.slideDiveSpeed);
  const isRunning = isGrounded(player) && speed > rules.slideCrawlSpeed * UNIT;
  if (!isRunning || player.diveCooldown > 0 || speed >= diveSpeed) return;
  player.velocity.resize(diveSpeed, speed);
  player.diveCooldown = rules.slideDiveCooldownTicks;
}

function endSlide(world: World, player: Player): void {
  standUpIfThereIsRoom(world, player);
  if (player.sliding || player.diveCooldown === 0 || !world.version.lateHops) return;
  player.hopSpeed = Math.min(
    player.velocity.flatLength(),
    speedFor(world, player, world.rules.slideDiveSpeed),
  );
  player.hopTicks = LATE_HOP_TICKS;
}

/** Gives a jump the speed of the dive just before it, if the player has kept running since. */
export function regainDiveSpeed(world: World, player: Player): void {
  if (player.hopTicks === 0) return;
  player.hopTicks = 0;
  const speed = player.velocity.flatLength();
  const isRunning = speed > mulDiv(speedFor(world, player, world.rules.runSpeed), 3, 4);
  if (isRunning && speed < player.hopSpeed) player.velocity.resize(player.hopSpeed, speed);
}

export function choosePosture(world: World, player: Player): void {
  if (!(player.buttons & Button.Slide) || player.depth >= Depth.Waist) {
    if (player.sliding) endSlide(world, player);
  } else if (!player.sliding) {
    player.sliding = 1;
    dive(world, player);
    world.events.addAt(EventKind.Slide, player);
  }
}

/** Turns the velocity a little toward `moveDirection`, without changing the speed. */
function steer(world: World, { velocity, groundNormal }: Player): void {
  const speed = aside.copy(velocity).normalize();
  aside.setCross(groundNormal, aside);
  const sharpest = sine(mulDiv(world.rules.slideSteering, FULL_TURN, 360 * TICKS_PER_SECOND));
  velocity.addScaled(aside, scale(speed, clamp(moveDirection.along(aside), -sharpest, sharpest)));
  velocity.resize(speed, velocity.length());
}

export function bellySlide(world: World, player: Player, command: Command): void {
  const { rules } = world;
  const { velocity } = player;
  if (!(player.groundSurface & Surface.Slick))
    brake(velocity, rules.slideDragPercent, 2 * rules.stopSpeed * UNIT);
  pullDownhill(world, player);
  const crawlSpeed = readMoveDirection(moveDirection, command, player.yaw, rules.slideCrawlSpeed * UNIT);
  if (crawlSpeed > 0) {
    layOnGround(moveDirection, player.groundNormal);
    if (velocity.length() > rules.slideCrawlSpeed * UNIT) steer(world, player);
    else accelerate(velocity, moveDirection, crawlSpeed, rules.slideCrawlAcceleration);
  }
  travel(world, player, Gait.Glide);
}

import { findEye, STANDING_BOX } from '../body.ts';
import { Button, type Command } from '../command.ts';
import { attackFor } from '../game/attacks.ts';
import { Mask } from '../level-data.ts';
import { angleOf, degrees, wrapAngle } from '../math/angle.ts';
import {
  type Angle,
  clamp,
  type Fixed,
  mulDiv,
  TICKS_PER_SECOND,
  type Ticks,
  UNIT,
  units,
  WHOLE,
} from '../math/fixed.ts';
import { Vector } from '../math/vector.ts';
import { isUnarmed, modeOf } from '../modes/index.ts';
import { hasOnlyTags, isRushed } from './duel.ts';
import { Intent } from './memory.ts';
import { between, chance, isLineClear, type Mind, mercyPercent } from './mind.ts';

/** The view closes this share of what is left each tick: briskly on a foe, and lazily along a route. */
const AIM_EASE_TICKS = 6;
const GAZE_EASE_TICKS = 12;
/** A hand takes this long to get up to its full rate. */
const SPIN_UP_TICKS = 4;
const ON_TARGET = degrees(3);
/** A near foe crosses the view too fast to be tracked exactly. */
const CLOSE_QUARTERS = units(300);
const ROUGHLY_ON_TARGET = degrees(10);
/** A snowball is thrown at the feet, where a miss still splashes, and only across a middling range. */
const FEET = units(-18);

const NEAREST_THROW = units(160);
const FARTHEST_THROW = units(900);
/** What shows of someone behind a parapet. */
const HEAD = units(26);
const MIDDLING_RANGE = units(500);
/** Nobody runs straight for longer than this. */
const MAX_LEAD_TICKS = 60;

const eye = new Vector();
const target = new Vector();

/** Where the foe will be this much later, if they keep going as they were last seen to. */
export function predictFoe({ seen, world, skill }: Mind, laterTicks: Ticks, position: Vector): Vector {
  const ticks = Math.min(MAX_LEAD_TICKS, world.game.tick - seen.tick + laterTicks);
  return position
    .copy(seen.foeVelocity)
    .resize(ticks * skill.leadPercent, 100 * TICKS_PER_SECOND)
    .add(seen.foePosition);
}

function turn({ memory, me, skill }: Mind, yaw: Angle, pitch: Angle, easeTicks: Ticks): void {
  const { turnRate } = skill;
  const spinUp = (turnRate / SPIN_UP_TICKS) | 0;
  const left = wrapAngle(yaw - memory.yaw - me.yawOffset);
  const wanted = clamp(mulDiv(left, 1, easeTicks), -turnRate, turnRate);
  memory.turnSpeed += clamp(wanted - memory.turnSpeed, -spinUp, spinUp);
  memory.yaw = wrapAngle(memory.yaw + memory.turnSpeed);
  memory.pitch += clamp(mulDiv(pitch - memory.pitch, 1, easeTicks), -turnRate >> 1, turnRate >> 1);
}

/** Turns toward a place, keeping the view level. */
export function lookToward(mind: Mind, x: Fixed, y: Fixed): void {
  const { position } = mind.me;
  turn(mind, angleOf(x - position.x, y - position.y), 0, GAZE_EASE_TICKS);
}

export function lookAhead(mind: Mind): void {
  turn(mind, mind.memory.yaw + mind.me.yawOffset, 0, GAZE_EASE_TICKS);
}

/** Turns toward the foe, and returns the attack to make, if it is time for one. A flick goes into `command`. */
export function aimAtFoe(mind: Mind, command: Command): number {
  const { memory, me, world } = mind;
  findEye(me, eye);
  const range = eye.distanceTo(mind.seen.foePosition);
  if (memory.weapon === 0) chooseShot(mind, range);
  const throwing = memory.weapon === Button.Snowball;
  const flightTicks = throwing ? mulDiv(range, TICKS_PER_SECOND, world.rules.snowballSpeed * UNIT) : 0;
  predictFoe(mind, flightTicks + AIM_EASE_TICKS - 1, target);
  target.z += memory.aimHeight;

  const yaw = angleOf(target.x - eye.x, target.y - eye.y) + memory.slipYaw;
  const pitch = angleOf(target.flatDistanceTo(eye), target.z - eye.z) + memory.slipPitch;
  turn(mind, yaw, clamp(pitch, -degrees(88), degrees(88)), AIM_EASE_TICKS);

  if (me.attackCooldown > 0 || isUnarmed(world, me)) return 0;
  if (canTag(mind)) return Button.Tag;
  if (memory.intent === Intent.Charge || hasOnlyTags(mind) || savesItsTag(mind)) return 0;
  if (memory.aimTicks > 0) {
    memory.aimTicks--;
    return 0;
  }
  const off = Math.abs(wrapAngle(yaw - memory.yaw - me.yawOffset)) + Math.abs(pitch - memory.pitch);
  if (off > (range < CLOSE_QUARTERS || mind.skill.flicks ? ROUGHLY_ON_TARGET : ON_TARGET)) return 0;
  const { weapon } = memory;
  memory.weapon = 0;
  if (!isWayClear(mind, weapon, range)) return 0;
  if (mind.skill.flicks) flick(mind, flightTicks, command);
  return weapon;
}

/** Makes up what the view is still off by, as a person's aim does from over the shoulder. */
function flick(mind: Mind, flightTicks: Ticks, command: Command): void {
  const { memory, me } = mind;
  predictFoe(mind, flightTicks, target).z += memory.aimHeight;
  const yaw = angleOf(target.x - eye.x, target.y - eye.y) + memory.slipYaw;
  const pitch = angleOf(target.flatDistanceTo(eye), target.z - eye.z) + memory.slipPitch;
  command.aimYawOffset = wrapAngle(yaw - memory.yaw - me.yawOffset);
  command.aimPitchOffset = wrapAngle(pitch - memory.pitch);
}

function chooseShot(mind: Mind, range: Fixed): void {
  const { memory, skill } = mind;
  const { foePosition } = mind.seen;
  const isInCover = !isLineClear(mind, eye, foePosition, Mask.Sight);
  const wantsToThrow =
    !isInCover && range > NEAREST_THROW && range < FARTHEST_THROW && !chance(mind, skill.beamPercent);
  memory.weapon = attackFor(mind.world, mind.me, wantsToThrow ? Button.Snowball : Button.Beam);
  const throws = memory.weapon === Button.Snowball;
  memory.aimHeight = isInCover ? HEAD : throws && foePosition.z < eye.z ? FEET : 0;
  const aimTicks = mulDiv(
    skill.aimTicks * modeOf(mind.world.rules).botRestraintPercent,
    100 + mercyPercent(mind),
    100 * 100,
  );
  memory.aimTicks = between(mind, aimTicks, 2 * aimTicks);
  // Half of the slip grows with the range, and half does not: nobody is a dead shot up close either.
  const wide = mulDiv(skill.slip, range + MIDDLING_RANGE, 2 * MIDDLING_RANGE);
  const slip = angleOf(Math.max(range, NEAREST_THROW), wide);
  // The difference of two draws makes small slips the common ones.
  memory.slipYaw = between(mind, 0, slip) - between(mind, 0, slip);
  memory.slipPitch = (between(mind, 0, slip) - between(mind, 0, slip)) >> 1;
}

/** A tag needs a fresh press. A bot makes one when it has run in, or has been run at. */
function canTag(mind: Mind): boolean {
  const { me, world, memory } = mind;
  const isEager = memory.intent === Intent.Charge || memory.intent === Intent.Errand || isRushed(mind);
  if (!isEager || me.buttons & Button.Tag) return false;
  const reach = 2 * STANDING_BOX.maxX + world.rules.tagReach * UNIT;
  return predictFoe(mind, 0, target).distanceTo(me.position) < reach;
}

/** The attacks share one cooldown. Where any tag freezes, a shot at a rusher who is this near would cost the answer. */
function savesItsTag(mind: Mind): boolean {
  if (mind.world.rules.tagBehindDegrees < 360 || !isRushed(mind)) return false;
  return predictFoe(mind, 0, target).distanceTo(mind.me.position) < NEAREST_THROW;
}

/** Holds back a shot that would only hit the cover that the bot has since moved behind. */
function isWayClear(mind: Mind, weapon: number, range: Fixed): boolean {
  const { world, memory, me } = mind;
  const splash = weapon === Button.Snowball ? world.rules.splashRadius * UNIT : 0;
  target.setDirection(memory.yaw + me.yawOffset, memory.pitch);
  target.resize(Math.max(splash, range >> 1), WHOLE).add(eye);
  return isLineClear(mind, eye, target, Mask.Sight);
}

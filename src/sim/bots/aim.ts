import { Depth, findEye, STANDING_BOX } from '../body.ts';
import { Button, type Command } from '../command.ts';
import { attackFor } from '../game/attacks.ts';
import { Mask } from '../level-data.ts';
import { angleOf, degrees, wrapAngle } from '../math/angle.ts';
import {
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
import { NONE } from '../seats.ts';
import { Phase } from '../world.ts';
import { type BotContext, between, chance, holdBackPercent, isLineClear } from './context.ts';
import { hasOnlyTags, isRushed } from './duel.ts';
import { DECISION_TICKS, Intent } from './memory.ts';

/** The view closes this share of what is left each tick: briskly on a foe, and lazily along a route. */
const AIM_EASE_TICKS = 5;
const LOOK_EASE_TICKS = 12;
/** A hand takes this long to get up to its full rate. */
const SPIN_UP_TICKS = 4;
const STEEPEST = degrees(88);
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
const BODY_WIDTH = 2 * STANDING_BOX.maxX;

const eye = new Vector();
const target = new Vector();

/** Where the foe will be this much later, if they keep going as they were last seen to. */
export function predictFoe(context: BotContext, laterTicks: Ticks, position: Vector): Vector {
  const { seen, world, skill, me } = context;
  const ticks = Math.min(MAX_LEAD_TICKS, world.game.tick - seen.tick + laterTicks);
  position.copy(seen.foeVelocity).resize(ticks * skill.leadPercent, 100 * TICKS_PER_SECOND);
  // One who runs at the bot stops at its body. To expect them beyond it would be to turn its back on them.
  if (isRushed(context)) {
    const room = Math.max(0, seen.foePosition.distanceTo(me.position) - BODY_WIDTH);
    const length = position.length();
    if (length > room) position.resize(room, length);
  }
  return position.add(seen.foePosition);
}

/** One tick of turning toward the wanted view. */
export function turnView({ memory, skill: { turnRate } }: BotContext): void {
  const spinUp = (turnRate / SPIN_UP_TICKS) | 0;
  const wanted = clamp(
    (wrapAngle(memory.wantedYaw - memory.yaw) / memory.easeTicks) | 0,
    -turnRate,
    turnRate,
  );
  memory.turnSpeed += clamp(wanted - memory.turnSpeed, -spinUp, spinUp);
  memory.yaw = wrapAngle(memory.yaw + memory.turnSpeed);
  memory.pitch += clamp(
    ((memory.wantedPitch - memory.pitch) / memory.easeTicks) | 0,
    -turnRate >> 1,
    turnRate >> 1,
  );
}

function isFighting({ seen, me, world }: BotContext): boolean {
  return seen.inSight !== 0 && me.depth !== Depth.Under && world.game.phase <= Phase.Play;
}

/** At the foe; otherwise level, toward where one was or along the route. */
export function chooseView(context: BotContext): void {
  const { memory, graph, seen } = context;
  if (isFighting(context)) {
    aimAtFoe(context);
    return;
  }
  memory.wantedPitch = 0;
  memory.easeTicks = LOOK_EASE_TICKS;
  if (memory.threatTicks === 0) memory.weapon = 0;
  if (memory.threatTicks > 0) face(context, memory.threat.x, memory.threat.y);
  else if (memory.lookNode !== NONE) face(context, graph.x[memory.lookNode], graph.y[memory.lookNode]);
  else if (memory.intent === Intent.Errand) face(context, seen.errandPosition.x, seen.errandPosition.y);
  else memory.wantedYaw = memory.yaw;
}

function face({ memory, me }: BotContext, x: Fixed, y: Fixed): void {
  memory.wantedYaw = angleOf(x - me.position.x, y - me.position.y) - me.yawOffset;
}

function aimAtFoe(context: BotContext): void {
  const range = findEye(context.me, eye).distanceTo(context.seen.foePosition);
  if (context.memory.weapon === 0) chooseShot(context, range);
  aimAhead(context, range, AIM_EASE_TICKS);
  context.memory.easeTicks = AIM_EASE_TICKS;
}

/** Wants the view in which a shot, made this much later, would meet the foe but for the bot's error. */
function aimAhead(context: BotContext, range: Fixed, laterTicks: Ticks): void {
  const { memory, world } = context;
  const throws = memory.weapon === Button.Snowball;
  const flightTicks = throws ? mulDiv(range, TICKS_PER_SECOND, world.rules.snowballSpeed * UNIT) : 0;
  predictFoe(context, flightTicks + laterTicks, target).z += memory.aimHeight;
  face(context, target.x, target.y);
  memory.wantedYaw += memory.yawError;
  const pitch = angleOf(target.flatDistanceTo(eye), target.z - eye.z) + memory.pitchError;
  memory.wantedPitch = clamp(pitch, -STEEPEST, STEEPEST);
}

/** Returns the attack to make, if it is time for one. A flick goes into `command`. */
export function chooseAttack(context: BotContext, command: Command): number {
  const { memory, me, world } = context;
  if (!isFighting(context) || me.attackCooldown > 0 || isUnarmed(world, me)) return 0;
  if (canTag(context)) return Button.Tag;
  if (memory.intent === Intent.Charge || hasOnlyTags(context) || savesItsTag(context)) return 0;
  if (memory.aimTicks >= DECISION_TICKS) {
    memory.aimTicks -= DECISION_TICKS;
    return 0;
  }
  if (context.skill.timesShots && world.game.tick - context.seen.tick > context.skill.lookTicks) return 0;
  const range = findEye(me, eye).distanceTo(context.seen.foePosition);
  const off =
    Math.abs(wrapAngle(memory.wantedYaw - memory.yaw)) + Math.abs(memory.wantedPitch - memory.pitch);
  if (off > Math.max(context.skill.flick, range < CLOSE_QUARTERS ? ROUGHLY_ON_TARGET : ON_TARGET)) return 0;
  const { weapon } = memory;
  const isClear = isWayClear(context, weapon, range);
  if (isClear && context.skill.flick > 0) flick(context, range, command);
  memory.weapon = 0;
  return isClear ? weapon : 0;
}

/** Makes up what the view is still off by, as a person's aim does from over the shoulder. */
function flick(context: BotContext, range: Fixed, command: Command): void {
  const { memory } = context;
  aimAhead(context, range, 0);
  command.aimYawOffset = wrapAngle(memory.wantedYaw - memory.yaw);
  command.aimPitchOffset = wrapAngle(memory.wantedPitch - memory.pitch);
}

function chooseShot(context: BotContext, range: Fixed): void {
  const { memory, skill } = context;
  const { foePosition } = context.seen;
  const isInCover = !isLineClear(context, eye, foePosition, Mask.Sight);
  const wantsToThrow =
    !isInCover && range > NEAREST_THROW && range < FARTHEST_THROW && !chance(context, skill.beamPercent);
  memory.weapon = attackFor(context.world, context.me, wantsToThrow ? Button.Snowball : Button.Beam);
  const throws = memory.weapon === Button.Snowball;
  memory.aimHeight = isInCover ? HEAD : throws && foePosition.z < eye.z ? FEET : 0;
  const aimTicks = mulDiv(
    skill.aimTicks * modeOf(context.world.rules).botRestraintPercent,
    100 + holdBackPercent(context),
    100 * 100,
  );
  memory.aimTicks = between(context, aimTicks, 2 * aimTicks);
  // Half of the error grows with the range, and half does not: nobody is a dead shot up close either.
  const wide = mulDiv(skill.aimError, range + MIDDLING_RANGE, 2 * MIDDLING_RANGE);
  const error = angleOf(Math.max(range, NEAREST_THROW), wide);
  // The difference of two draws makes small errors the common ones.
  memory.yawError = between(context, 0, error) - between(context, 0, error);
  memory.pitchError = (between(context, 0, error) - between(context, 0, error)) >> 1;
}

/** A tag needs a fresh press. A bot makes one when it has run in, or has been run at. */
function canTag(context: BotContext): boolean {
  const { me, world, memory } = context;
  const isEager = memory.intent === Intent.Charge || memory.intent === Intent.Errand || isRushed(context);
  if (!isEager || me.buttons & Button.Tag) return false;
  const reach = BODY_WIDTH + world.rules.tagReach * UNIT;
  return predictFoe(context, 0, target).distanceTo(me.position) < reach;
}

/** The attacks share one cooldown. Where any tag freezes, a shot at a rusher who is this near would cost the answer. */
function savesItsTag(context: BotContext): boolean {
  if (context.world.rules.tagBehindDegrees < 360 || !isRushed(context)) return false;
  return predictFoe(context, 0, target).distanceTo(context.me.position) < NEAREST_THROW;
}

/** Holds back a shot that would only hit the cover that the bot has since moved behind. */
function isWayClear(context: BotContext, weapon: number, range: Fixed): boolean {
  const { world, memory, me } = context;
  const splash = weapon === Button.Snowball ? world.rules.splashRadius * UNIT : 0;
  target.setDirection(memory.yaw + me.yawOffset, memory.pitch);
  target.resize(Math.max(splash, range >> 1), WHOLE).add(eye);
  return isLineClear(context, eye, target, Mask.Sight);
}

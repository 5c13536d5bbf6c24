// Turns a bot's intent into a push on the move axes, and the buttons that go with it.

import { Depth, findEye } from '../body.ts';
import { Button } from '../command.ts';
import { Mask } from '../level-data.ts';
import { cosine, degrees } from '../math/angle.ts';
import { magnitude, mulDiv, scale, UNIT, units } from '../math/fixed.ts';
import { Vector } from '../math/vector.ts';
import { Errand } from '../modes/mode.ts';
import { NONE } from '../seats.ts';
import { predictFoe } from './aim.ts';
import { type BotContext, isLineClear } from './context.ts';
import { duelLink } from './duel.ts';
import { isSupported, PASSING_ROOM } from './footing.ts';
import {
  AT_REST,
  allowForDrift,
  avoidBody,
  backPedal,
  isHeadingOverTheEdge,
  roundCorner,
  wantsToSlide,
} from './footwork.ts';
import { Intent, Stage } from './memory.ts';
import { followLink } from './moves.ts';
import { Move } from './navigation/graph.ts';
import { clearRoute, SAME_FLOOR, takeLink, trackProgress } from './route.ts';
import { dash, isSeekingWayOut, wantsRespawn, watchForStalls } from './stalls.ts';

/** Of the thaw radius. It goes well inside, so that a nudge neither breaks the thaw nor makes it shuffle. */
const THAW_FROM_PERCENT = 75;
const THAW_UNTIL_PERCENT = 95;
/** Within this of a foe or a block, a bot may leave the graph and go straight. */
const LAST_STRETCH = units(130);
const DIVING_SPEED = units(200);
const DIVING_COURSE = cosine(degrees(14));

const spot = new Vector();

/** The run up to a jump, and a way out that is still to be found, cannot wait for the next decision. */
export function needsEveryTick({ memory, graph }: BotContext): boolean {
  if (memory.careTicks > 0 || isSeekingWayOut(memory)) return true;
  return memory.link !== NONE && memory.stage === Stage.Run && graph.move[memory.link] === Move.Jump;
}

/** Chooses the `push` and the `buttons` to hold. */
export function steer(context: BotContext): void {
  const { memory, me } = context;
  if (memory.warps !== me.warps) clearRoute(context);
  memory.warps = me.warps;
  memory.buttons = chooseKeys(context, memory.push);
  memory.heldTicks = 0;
}

function chooseKeys(context: BotContext, push: Vector): number {
  const { memory, me } = context;
  let buttons = memory.escapeTicks > 0 ? dash(context, push) : travel(context, push.clear());
  if (push.normalize() > 0) watchForStalls(context);
  if (wantsRespawn(context)) buttons |= Button.Respawn;
  if (me.depth === Depth.Under) buttons |= Button.Jump;
  if (isSupported(me)) return buttons | adjustForGround(context, push);
  // Getting up at every bump would look like a fit.
  return me.sliding && memory.link !== NONE ? buttons | Button.Slide : buttons;
}

function travel(context: BotContext, push: Vector): number {
  const { memory, me } = context;
  if (isSupported(me) && (closesOnErrand(context, push) || lunges(context, push))) {
    clearRoute(context);
    return 0;
  }
  if (trackProgress(context)) takeLink(context, chooseLink(context));
  // Off the graph altogether, any way is as good as another, and a stall will change it.
  if (memory.node === NONE && isSupported(me)) push.setDirection(memory.escapeYaw, 0);
  return followLink(context, push);
}

function chooseLink(context: BotContext): number {
  const { memory, routes } = context;
  if (memory.intent === Intent.Duel) return duelLink(context);
  return memory.goal === NONE ? NONE : routes.nextLink(memory.node, memory.goal);
}

/** It dives at a teammate's ice as it comes up at a run, unless that might knock the block over an edge. */
function divesAtBlock({ memory, seen, me, world, graph, skill }: BotContext): boolean {
  if (memory.intent !== Intent.Errand || seen.errand !== Errand.Thaw) return false;
  if (!skill.divesAndDrinks || world.rules.slideThawPercent === 0) return false;
  if (memory.goal === NONE || graph.nearEdge[memory.goal]) return false;
  const block = seen.errandPosition;
  if (Math.abs(block.z - me.position.z) > SAME_FLOOR) return false;
  const distance = spot.set(block.x - me.position.x, block.y - me.position.y, 0).normalize();
  const speed = me.velocity.flatLength();
  return (
    distance < LAST_STRETCH && speed > DIVING_SPEED && me.velocity.along(spot) > scale(speed, DIVING_COURSE)
  );
}

/** The last stretch to a mug, the objective or a frozen teammate, and the wait beside a block. */
function closesOnErrand(context: BotContext, push: Vector): boolean {
  const { memory, seen, me, world } = context;
  if (memory.intent !== Intent.Errand || seen.errand === Errand.None || seen.errand === Errand.Flee)
    return false;
  const place = seen.errandPosition;
  const isWaiting = memory.node === NONE && me.velocity.flatLength() < AT_REST;
  const percent = isWaiting ? THAW_UNTIL_PERCENT : THAW_FROM_PERCENT;
  const near = seen.errand === Errand.Thaw ? mulDiv(world.rules.thawRadius * UNIT, percent, 100) : 0;
  const distance = place.distanceTo(me.position);
  const isAtEndOfRoute = memory.node === NONE || memory.node === memory.goal;
  if (distance > (isAtEndOfRoute ? Math.max(near, LAST_STRETCH) : near)) return false;
  if (!isLineClear(context, findEye(me, spot), place, Mask.Sight)) return false;
  if (distance > near) push.set(place.x - me.position.x, place.y - me.position.y, 0);
  return true;
}

function lunges(context: BotContext, push: Vector): boolean {
  const { memory, seen, me } = context;
  if (memory.intent !== Intent.Charge || !seen.inSight) return false;
  predictFoe(context, 0, spot);
  if (spot.distanceTo(me.position) > LAST_STRETCH || Math.abs(spot.z - me.position.z) > SAME_FLOOR)
    return false;
  push.set(spot.x - me.position.x, spot.y - me.position.y, 0);
  return true;
}

/** A foe is there to be run into, and so is the block that it has come for, or that the objective lies in. */
function meansToTouch({ memory, seen }: BotContext): boolean {
  if (memory.intent !== Intent.Errand) return memory.intent === Intent.Charge;
  const { x, y } = seen.errandPosition;
  return magnitude(x - seen.obstacleX, y - seen.obstacleY, 0) < PASSING_ROOM >> 1;
}

function adjustForGround(context: BotContext, push: Vector): number {
  if (divesAtBlock(context)) return Button.Slide;
  if (!push.isZero()) {
    if (!meansToTouch(context)) avoidBody(context, push);
    roundCorner(context, push);
  }
  if (isHeadingOverTheEdge(context)) backPedal(context, push);
  else if (wantsToSlide(context, push)) return Button.Slide;
  else allowForDrift(context, push);
  return 0;
}

// Turns a bot's intent into a push and the buttons that go with it.

import { Depth, type Player } from '../body.ts';
import { POINT_BOX } from '../collision/box.ts';
import { sweepLevel } from '../collision/sweep.ts';
import { Thing } from '../collision/trace.ts';
import { Button } from '../command.ts';
import { Mask, Surface } from '../level-data.ts';
import { cosine, degrees, sine } from '../math/angle.ts';
import { mulDiv, seconds, UNIT, units, WHOLE } from '../math/fixed.ts';
import { Vector } from '../math/vector.ts';
import { NONE } from '../seats.ts';
import { predictFoe } from './aim.ts';
import {
  followLink,
  giveWay,
  hasGroundAhead,
  isSupported,
  keepTrack,
  loseTheWay,
  Stage,
  takeLink,
} from './legs.ts';
import { Intent } from './memory.ts';
import type { Mind } from './mind.ts';
import { Footing, Move } from './navigation/graph.ts';
import { duelLink, takeDetour } from './tactics.ts';

/** Of the thaw radius: near enough that a nudge does not break the thaw. */
const THAW_FROM_PERCENT = 75;
const THAW_UNTIL_PERCENT = 92;
/** Within this of a foe or a block, a bot leaves the graph and goes straight. */
const LAST_STRETCH = units(130);
const SAME_FLOOR = units(48);

/** Getting no further than this in that time, or twice as long on ice or afloat, is a stall. */
const HEADWAY = units(72);
const STALL_TICKS = seconds(1.2);
/** With so many in a row, or so long cut off from the level, it asks to respawn. */
const STALLS_TO_GIVE_UP = 4;
const STRANDED_TICKS = seconds(6);

/** How far ahead it looks for an edge, in time. */
const STOP_TICKS = 5;
const SKATING_STOP_TICKS = 20;
const SKATING_PERCENT = 75;
const CREEPING = units(70);
const UP_TO_SPEED_TICKS = 8;
const AT_REST = units(20);
/** It dives where the route ahead runs straight, and falls at least this far. */
const SLIDE_DESCENT = units(36);
const GENTLE_SLOPE = sine(degrees(7));
const STARTS_SLIDING = cosine(degrees(25));
const KEEPS_SLIDING = cosine(degrees(60));

const spot = new Vector();
const drift = new Vector();

/** Sets `push` to the way to press the move axes, or to zero. Returns the buttons to hold. */
export function steer(mind: Mind, push: Vector): number {
  const { memory } = mind;
  push.clear();
  let buttons = 0;
  if (goesStraight(mind, push)) {
    loseTheWay(mind);
  } else {
    if (keepTrack(mind)) takeLink(mind, chooseLink(mind));
    buttons = followLink(mind, push);
    if (memory.node === NONE && isSupported(mind)) wander(mind, push);
  }
  const isTrying = push.normalize() > 0;
  if (!isSupported(mind)) {
    // Getting up at every bump would look like a fit.
    if (mind.me.sliding && memory.link !== NONE) buttons |= Button.Slide;
  } else {
    if (isTrying && memory.intent !== Intent.Charge) giveWay(mind, push);
    if (isTrying) slipPastCorner(mind, push);
    if (mind.me.depth === Depth.Under) buttons |= Button.Jump;
    if (wantsToSlide(mind, push)) buttons |= Button.Slide;
    else allowForDrift(mind, push);
    if (isHeadingOverTheEdge(mind)) {
      buttons &= ~Button.Slide;
      brake(mind, push);
    }
  }
  if (isTrying) buttons |= watchForStalls(mind, push);
  const isStranded = memory.strandedSince > 0 && mind.world.game.tick - memory.strandedSince > STRANDED_TICKS;
  return isStranded ? buttons | giveUp(mind) : buttons;
}

function chooseLink(mind: Mind): number {
  const { memory, routes } = mind;
  if (memory.intent === Intent.Duel) return duelLink(mind);
  return memory.goal === NONE ? NONE : routes.nextLink(memory.node, memory.goal);
}

/** The last stretch to a block, the wait beside it, and the lunge at a foe. */
function goesStraight(mind: Mind, push: Vector): boolean {
  const { memory, seen, me, world } = mind;
  const isRescuing = memory.intent === Intent.Rescue && seen.friend !== NONE;
  if (isRescuing) spot.copy(seen.friendPosition);
  else if (memory.intent === Intent.Charge && seen.inSight) predictFoe(mind, 0, spot);
  else return false;
  const distance = spot.distanceTo(me.position);
  if (distance > LAST_STRETCH || !isSupported(mind) || !isLineClear(mind, spot)) return false;
  const near = mulDiv(
    world.rules.thawRadius * UNIT,
    memory.node === NONE && me.velocity.length() < AT_REST ? THAW_UNTIL_PERCENT : THAW_FROM_PERCENT,
    100,
  );
  if (isRescuing && distance < near) return true;
  if (isRescuing && memory.node !== memory.goal && memory.node !== NONE) return false;
  if (!isRescuing && Math.abs(spot.z - me.position.z) > SAME_FLOOR) return false;
  push.set(spot.x - me.position.x, spot.y - me.position.y, 0);
  return true;
}

function isLineClear({ world, trace, me }: Mind, to: Vector): boolean {
  sweepLevel(world.level, trace, me.position, to, POINT_BOX, Mask.Sight);
  return trace.fraction === WHOLE;
}

/** Off the graph altogether: any way is as good as another, and a stall will change it. */
function wander({ memory }: Mind, push: Vector): void {
  push.setDirection(memory.yaw, 0);
}

/** Pressed against a wall, it creeps toward the line of its link. A push that way gets it round at once. */
function slipPastCorner({ me, memory }: Mind, push: Vector): void {
  if (memory.linkTicks < UP_TO_SPEED_TICKS || !hasGrip(me)) return;
  const speed = drift.set(me.velocity.x, me.velocity.y, 0).normalize();
  if (speed < CREEPING && drift.along(push) >= 0) push.add(drift).normalize();
}

function hasGrip(me: Player): boolean {
  return me.depth < Depth.Waist && !(me.groundSurface & Surface.Slick);
}

/** Pushes against the part of its velocity that is wrong: hard on ice, where nothing else will. */
function allowForDrift({ me, world }: Mind, push: Vector): void {
  const isSkating = (me.groundSurface & Surface.Slick) !== 0;
  if (push.isZero() && !(isSkating && me.velocity.length() > AT_REST)) return;
  push.resize(mulDiv(world.rules.runSpeed * UNIT, isSkating ? SKATING_PERCENT : 100, 100), WHOLE);
  push.subtract(drift.set(me.velocity.x, me.velocity.y, 0).resize(isSkating ? 7 : 2, 8));
}

/** Corners cut, swerves and skids all stray from the line that the scout found safe. */
function isHeadingOverTheEdge(mind: Mind): boolean {
  const { memory, graph, me } = mind;
  const { node, link } = memory;
  if (me.ground !== Thing.Level || me.velocity.flatLength() < AT_REST) return false;
  if (link !== NONE) {
    const to = graph.target[link];
    const isLeaving = graph.move[link] !== Move.Walk && memory.stage !== Stage.RunUp;
    if (isLeaving || graph.footing[to] >= Footing.Water || graph.brink[node] + graph.brink[to] === 0)
      return false;
  } else if (node !== NONE && graph.brink[node] === 0) {
    return false;
  }
  return !hasGroundAhead(mind, me.groundSurface & Surface.Slick ? SKATING_STOP_TICKS : STOP_TICKS);
}

function brake({ me, world }: Mind, push: Vector): void {
  const runSpeed = world.rules.runSpeed * UNIT;
  push.normalize();
  drift.set(me.velocity.x, me.velocity.y, 0).normalize();
  push.resize(runSpeed, WHOLE).addScaled(drift, -2 * runSpeed);
}

/** It dives down a slope that its route follows, and gets up once running would be faster or it has to turn. */
function wantsToSlide({ memory, graph, me, world }: Mind, push: Vector): boolean {
  const { gaze, link } = memory;
  if (link === NONE || graph.move[link] !== Move.Walk || memory.intent === Intent.Duel) return false;
  const speed = drift.set(me.velocity.x, me.velocity.y, 0).normalize();
  const runSpeed = world.rules.runSpeed * UNIT;
  if (me.sliding) return speed > runSpeed && push.along(drift) > KEEPS_SLIDING && graph.isOpenGround(gaze);
  const isDownhill =
    me.groundNormal.along(push) > GENTLE_SLOPE && graph.z[gaze] < me.position.z - SLIDE_DESCENT;
  if (!isDownhill || me.diveCooldown > 0 || 4 * speed < 3 * runSpeed || !graph.isOpenGround(gaze))
    return false;
  const room = spot.set(graph.x[gaze] - me.position.x, graph.y[gaze] - me.position.y, 0).normalize();
  return room > LAST_STRETCH && spot.along(drift) > STARTS_SLIDING && push.along(drift) > STARTS_SLIDING;
}

/** First a hop and a step aside, then some other way, and at last a respawn. */
function watchForStalls(mind: Mind, push: Vector): number {
  const { memory, me } = mind;
  if (me.position.distanceTo(memory.anchor) > HEADWAY) {
    memory.anchor.copy(me.position);
    memory.anchorTicks = 0;
    memory.stalls = 0;
  }
  if (++memory.anchorTicks > (hasGrip(me) ? STALL_TICKS : 2 * STALL_TICKS)) {
    memory.anchorTicks = 0;
    memory.stalls++;
    memory.side = memory.side > 0 ? -1 : 1;
    takeDetour(mind);
    loseTheWay(mind);
  }
  if (memory.stalls >= STALLS_TO_GIVE_UP) return giveUp(mind);
  if (memory.stalls < 2 || memory.anchorTicks > STALL_TICKS >> 1) return 0;
  push.set(-push.y * memory.side, push.x * memory.side, 0);
  return Button.Jump;
}

/** It takes a fresh press. */
function giveUp({ me }: Mind): number {
  return me.respawnCooldown === 0 && !(me.buttons & Button.Respawn) ? Button.Respawn : 0;
}

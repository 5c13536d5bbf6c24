// Small corrections to the way that a route says to go. Each takes a unit heading and may change it.

import { Thing } from '../collision/trace.ts';
import { cosine, degrees, sine } from '../math/angle.ts';
import { mulDiv, UNIT, units, WHOLE } from '../math/fixed.ts';
import { Vector } from '../math/vector.ts';
import { NONE } from '../seats.ts';
import type { BotContext } from './context.ts';
import { bodyInTheWay, hasFirmFooting, hasGroundAhead, isSkating, PASSING_ROOM } from './footing.ts';
import { Intent, Stage } from './memory.ts';
import { Footing, Move } from './navigation/graph.ts';

const LOOK_OUT = units(90);
const CREEPING = units(70);
const UP_TO_SPEED_TICKS = 8;
export const AT_REST = units(20);
const SKATING_PERCENT = 75;
/** How far ahead it looks for an edge, in time. */
const STOP_TICKS = 8;
const SKATING_STOP_TICKS = 22;
/** It dives where the route runs straight for this far, and falls at least that far. */
const SLIDE_ROOM = units(130);
const SLIDE_DESCENT = units(36);
const GENTLE_SLOPE = sine(degrees(7));
const STARTS_SLIDING = cosine(degrees(25));
const KEEPS_SLIDING = cosine(degrees(60));

const spot = new Vector();
const drift = new Vector();

/** Bends the heading around the body that was last seen nearby, the more sharply the nearer it is. */
export function avoidBody(context: BotContext, heading: Vector): void {
  const { seen, me } = context;
  const left = bodyInTheWay(context, heading, LOOK_OUT);
  if (left === PASSING_ROOM) return;
  const ahead = spot.set(seen.obstacleX - me.position.x, seen.obstacleY - me.position.y, 0).along(heading);
  const swerve = mulDiv(PASSING_ROOM - (Math.abs(left) >> 1), WHOLE, Math.max(ahead, PASSING_ROOM >> 1));
  heading.addScaled(spot.set(-heading.y, heading.x, 0), left < 0 ? swerve : -swerve).normalize();
}

/** Pressed against a wall, it creeps toward the line of its link. A push that way gets it round at once. */
export function roundCorner({ me, memory }: BotContext, push: Vector): void {
  if (memory.linkTicks < UP_TO_SPEED_TICKS || !hasFirmFooting(me)) return;
  const speed = drift.set(me.velocity.x, me.velocity.y, 0).normalize();
  if (speed < CREEPING && drift.along(push) >= 0) push.add(drift).normalize();
}

/** Pushes against the part of its velocity that is wrong: hard on ice, where nothing else will. */
export function allowForDrift({ me, world }: BotContext, push: Vector): void {
  const skates = isSkating(me);
  if (push.isZero() && !(skates && me.velocity.length() > AT_REST)) return;
  push.resize(mulDiv(world.rules.runSpeed * UNIT, skates ? SKATING_PERCENT : 100, 100), WHOLE);
  push.subtract(drift.set(me.velocity.x, me.velocity.y, 0).resize(skates ? 7 : 2, 8)).normalize();
}

/** Cut corners, swerves and skids all stray from the line that the scout found safe. */
export function isHeadingOverTheEdge(context: BotContext): boolean {
  const { memory, graph, me } = context;
  const { node, link } = memory;
  if (me.ground !== Thing.Level || me.velocity.flatLength() < AT_REST) return false;
  if (link !== NONE) {
    const to = graph.target[link];
    const meansToLeave = graph.move[link] !== Move.Walk && memory.stage !== Stage.RunUp;
    if (meansToLeave || graph.nearEdge[node] + graph.nearEdge[to] === 0) return false;
  }
  const heading = link === NONE ? node : graph.target[link];
  if (heading !== NONE && graph.footing[heading] >= Footing.Water) return false;
  return !hasGroundAhead(context, isSkating(me) ? SKATING_STOP_TICKS : STOP_TICKS);
}

export function backPedal({ me }: BotContext, push: Vector): void {
  drift.set(me.velocity.x, me.velocity.y, 0).normalize();
  push.subtract(drift).subtract(drift);
}

/** It dives down a slope that its route follows, and gets up once running would be faster or it has to turn. */
export function wantsToSlide({ memory, graph, me, world }: BotContext, push: Vector): boolean {
  const { lookNode, link } = memory;
  if (link === NONE || graph.move[link] !== Move.Walk || memory.intent === Intent.Duel) return false;
  if (!me.sliding && (me.diveCooldown > 0 || me.groundNormal.along(push) < GENTLE_SLOPE)) return false;
  if (graph.nearEdge[lookNode] || lookNode === memory.goal) return false;
  const speed = drift.set(me.velocity.x, me.velocity.y, 0).normalize();
  const runSpeed = world.rules.runSpeed * UNIT;
  if (me.sliding) return 8 * speed > 7 * runSpeed && push.along(drift) > KEEPS_SLIDING;
  if (graph.z[lookNode] > me.position.z - SLIDE_DESCENT || 4 * speed < 3 * runSpeed) return false;
  const room = graph.wayTo(lookNode, me.position, spot).normalize();
  return room > SLIDE_ROOM && spot.along(drift) > STARTS_SLIDING && push.along(drift) > STARTS_SLIDING;
}

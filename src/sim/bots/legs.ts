// Follows the graph, one link at a time. Nothing here trusts a link to work: a bot that is knocked off it,
// or gets nowhere on it, finds itself again.

import { Depth, STANDING_BOX } from '../body.ts';
import { POINT_BOX } from '../collision/box.ts';
import { contentsAt, sweepLevel } from '../collision/sweep.ts';
import { Button } from '../command.ts';
import { Mask, Surface } from '../level-data.ts';
import {
  type Fixed,
  mulDiv,
  rootOfProduct,
  scale,
  seconds,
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
import { Intent } from './memory.ts';
import type { Mind } from './mind.ts';
import { Move } from './navigation/graph.ts';
import { DANGER } from './navigation/scout.ts';

export const Stage = { RunUp: 0, Run: 1, Flight: 2 } as const;

/** A node counts as reached from this far: in the open a bot cuts corners, and by a wall or edge it does not. */
const REACHED_IN_THE_OPEN = units(44);
const REACHED = units(18);
const SAME_FLOOR = units(48);
/** Beyond the link's own time and half as much again. */
const SPARE_TICKS = seconds(0.8);
const LOCATE_TRIES = 3;
const SAFE_DROP = units(40);
/** A jump longer than this needs speed, and backs off this far for it. */
const LONG_JUMP = units(120);
const RUN_UP = units(44);
const RUN_UP_TICKS = seconds(0.4);
const AT_TAKE_OFF = units(6);
/** In the air, a smaller error in speed than this is left alone. */
const CLOSE_ENOUGH_SPEED = units(24);
/** A pad that needs more correction than this is going to bounce the bot off another. */
const MOST_PAD_CORRECTION = units(160);
const GAZE_LINKS = 4;
/** It steers for a point this far along the line of a link, which is where the scout went. */
const PURSUIT = units(40);

const spot = new Vector();
const way = new Vector();
const above = new Vector();
const below = new Vector();

export function isSupported({ me }: Mind): boolean {
  return isGrounded(me) || me.depth >= Depth.Waist;
}

export function loseTheWay({ memory }: Mind): void {
  memory.node = NONE;
  memory.link = NONE;
  memory.gaze = NONE;
  memory.linkTicks = 0;
}

/** The nearest node that is not behind a wall or, failing that, the nearest. */
export function locate({ graph, world, trace }: Mind, position: Vector): number {
  const nearest = graph.nearest(position);
  for (let node = nearest, tries = 0; node !== NONE && tries < LOCATE_TRIES; tries++) {
    sweepLevel(world.level, trace, position, graph.positionOf(node, spot), POINT_BOX, Mask.Walls);
    if (trace.fraction === WHOLE) return node;
    node = graph.nearest(position, node);
  }
  return nearest;
}

function isAt({ graph, me }: Mind, node: number): boolean {
  const isSkating = (me.groundSurface & Surface.Slick) !== 0 || me.sliding !== 0;
  const radius = graph.isOpenGround(node) || isSkating ? REACHED_IN_THE_OPEN : REACHED;
  return (
    graph.flatDistance(node, me.position) < radius && Math.abs(graph.z[node] - me.position.z) < SAME_FLOOR
  );
}

/** Notes arrivals and failures. Returns whether the bot is at a node, and ready for another link. */
export function keepTrack(mind: Mind): boolean {
  const { memory, graph, me } = mind;
  const { link } = memory;
  memory.linkTicks++;
  if (!isSupported(mind)) {
    if (link !== NONE && graph.move[link] !== Move.Walk) memory.stage = Stage.Flight;
    return false;
  }
  if (link !== NONE && isAt(mind, graph.target[link])) {
    memory.node = graph.target[link];
  } else if (link !== NONE && memory.stage !== Stage.Flight && !isOverdue(mind) && !hasOvershot(mind)) {
    return false;
  } else if (link !== NONE || memory.node === NONE || memory.linkTicks > SPARE_TICKS) {
    memory.node = locate(mind, me.position);
    memory.link = NONE;
    memory.linkTicks = 0;
    if (memory.node === NONE || (!graph.isOpenGround(memory.node) && !isAt(mind, memory.node))) return false;
  } else if (!isAt(mind, memory.node)) {
    return false;
  }
  memory.link = NONE;
  memory.linkTicks = 0;
  return true;
}

function isOverdue({ memory, graph }: Mind): boolean {
  return memory.linkTicks > SPARE_TICKS + ((3 * graph.ticks[memory.link]) >> 1);
}

/** Past the end of a walk, as happens on ice, on the belly and after a hit: turning back would be silly. */
function hasOvershot({ memory, graph, me }: Mind): boolean {
  if (graph.move[memory.link] !== Move.Walk) return false;
  const to = graph.target[memory.link];
  const east = (graph.x[to] - graph.x[memory.node]) >> 10;
  const north = (graph.y[to] - graph.y[memory.node]) >> 10;
  return east * ((me.position.x - graph.x[to]) >> 10) + north * ((me.position.y - graph.y[to]) >> 10) > 0;
}

export function takeLink(mind: Mind, link: number): void {
  const { memory, graph, routes, me, world } = mind;
  memory.link = link;
  memory.stage = Stage.Run;
  memory.gaze = link === NONE ? NONE : graph.target[link];
  if (link === NONE) return;
  if (graph.move[link] === Move.Jump) {
    const length = toNode(mind, graph.target[link]).normalize();
    const isUpToSpeed = 10 * me.velocity.along(way) > 7 * world.rules.runSpeed * UNIT;
    if (length > LONG_JUMP && !isUpToSpeed) memory.stage = Stage.RunUp;
  }
  if (graph.move[link] !== Move.Walk || memory.intent === Intent.Duel || memory.goal === NONE) return;
  for (let count = 1; count < GAZE_LINKS; count++) {
    const next = routes.nextLink(memory.gaze, memory.goal);
    if (next === NONE || graph.move[next] !== Move.Walk) break;
    memory.gaze = graph.target[next];
  }
}

function toNode({ graph, me }: Mind, node: number): Vector {
  return way.set(graph.x[node] - me.position.x, graph.y[node] - me.position.y, 0);
}

function toVia({ graph, me, memory: { node, link } }: Mind): Vector {
  const x = graph.x[node] + graph.viaX[link] * UNIT;
  const y = graph.y[node] + graph.viaY[link] * UNIT;
  return way.set(x - me.position.x, y - me.position.y, 0);
}

/** Sets `heading` to the way to go, or to zero. Returns the buttons to hold. */
export function followLink(mind: Mind, heading: Vector): number {
  const { memory, graph, me } = mind;
  const { link, node } = memory;
  if (link === NONE) {
    if (node !== NONE && !isAt(mind, node)) heading.copy(toNode(mind, node));
    return 0;
  }
  const to = graph.target[link];
  const move = graph.move[link];
  if (move === Move.Walk) {
    followLine(mind, graph.x[to] - graph.x[node], graph.y[to] - graph.y[node], heading);
  } else if (memory.stage === Stage.Flight) {
    steerToLand(mind, heading);
  } else if (move === Move.Jump) {
    return runAndJump(mind, heading);
  } else if (move !== Move.Ride) {
    followLine(mind, graph.viaX[link] * UNIT, graph.viaY[link] * UNIT, heading);
  } else if (me.position.z > graph.z[to] - REACHED) {
    heading.copy(toNode(mind, to));
  } else if (graph.flatDistance(node, me.position) > AT_TAKE_OFF * 2) {
    heading.copy(toNode(mind, node));
  }
  return 0;
}

function followLine({ graph, memory: { node }, me }: Mind, x: Fixed, y: Fixed, heading: Vector): void {
  spot.set(x, y, 0).normalize();
  way.set(me.position.x - graph.x[node], me.position.y - graph.y[node], 0);
  const progress = Math.max(-PURSUIT, way.along(spot));
  heading.addScaled(spot, progress + PURSUIT).subtract(way);
}

function runAndJump(mind: Mind, heading: Vector): number {
  const { memory, graph } = mind;
  const to = graph.target[memory.link];
  spot.set(graph.x[to] - graph.x[memory.node], graph.y[to] - graph.y[memory.node], 0).normalize();
  const ahead = toVia(mind).along(spot);
  if (memory.stage === Stage.RunUp && ahead < RUN_UP && memory.linkTicks < RUN_UP_TICKS) {
    heading.copy(way).addScaled(spot, -2 * RUN_UP);
    return 0;
  }
  memory.stage = Stage.Run;
  if (ahead > AT_TAKE_OFF && hasGroundAhead(mind, 2)) {
    heading.copy(way).addScaled(spot, RUN_UP);
    return 0;
  }
  heading.copy(toNode(mind, to));
  return Button.Jump;
}

/** Pushes toward the speed at which the bot would come down right on the link's end. */
function steerToLand(mind: Mind, heading: Vector): void {
  const { memory, graph, me, world } = mind;
  const to = graph.target[memory.link];
  const { velocity } = me;
  const isThrown = graph.move[memory.link] === Move.Pad;
  const aboveAtApex: Fixed = me.position.z - graph.z[to] + mulDiv(velocity.z, velocity.z, 2 * world.gravity);
  const gainedSpeed = aboveAtApex > 0 ? velocity.z + rootOfProduct(2 * world.gravity, aboveAtApex) : 0;
  toNode(mind, to);
  // Too low to get there by falling: only a step up the ledge, or another pad, can do it.
  if (gainedSpeed < world.gravity >> 4) {
    if (!isThrown) heading.copy(way);
    return;
  }
  way.resize(world.gravity, gainedSpeed).subtract(spot.set(velocity.x, velocity.y, 0));
  const error = way.length();
  if (error > CLOSE_ENOUGH_SPEED && !(isThrown && error > MOST_PAD_CORRECTION)) heading.copy(way);
}

/** Whether there is something safe to stand on where its velocity will have taken it. */
export function hasGroundAhead({ me, world, trace }: Mind, ticks: Ticks): boolean {
  above.copy(me.velocity).resize(ticks, TICKS_PER_SECOND).add(me.position);
  below.set(above.x, above.y, Math.min(above.z, me.position.z) - SAFE_DROP);
  above.z += world.rules.stepHeight * UNIT;
  sweepLevel(world.level, trace, above, below, STANDING_BOX, Mask.Walls);
  if (trace.startSolid) return true;
  if (!isWalkable(trace.normal)) return false;
  below.copy(trace.position).z += STANDING_BOX.minZ + UNIT;
  return contentsAt(world.level, trace, below, DANGER) === 0;
}

/** How far to the side a body has to be passed, corner to corner. */
const BERTH = 3 * STANDING_BOX.maxX;
const LOOK_OUT = units(90);

/** Bends a unit heading around the body that was last seen nearby. */
export function giveWay({ seen, me }: Mind, heading: Vector): void {
  if (seen.obstacle === NONE) return;
  way.set(seen.obstacleX - me.position.x, seen.obstacleY - me.position.y, 0);
  const ahead = way.along(heading);
  const left = scale(way.y, heading.x) - scale(way.x, heading.y);
  if (ahead <= 0 || ahead > LOOK_OUT || Math.abs(left) > BERTH) return;
  const swerve = mulDiv(BERTH - (Math.abs(left) >> 1), WHOLE, Math.max(ahead, BERTH >> 1));
  heading.addScaled(spot.set(-heading.y, heading.x, 0), left < 0 ? swerve : -swerve).normalize();
}

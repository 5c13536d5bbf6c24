// Where a bot is on the graph. Nothing here trusts a link to work: a bot that is knocked off one, or gets
// nowhere on it, finds itself again.

import { Mask } from '../level-data.ts';
import { magnitude, mulDiv, seconds, UNIT, units } from '../math/fixed.ts';
import { Vector } from '../math/vector.ts';
import { NONE } from '../seats.ts';
import { type BotContext, isLineClear } from './context.ts';
import { hasFirmFooting, isSkating, isSupported } from './footing.ts';
import { Intent, Stage } from './memory.ts';
import { Move } from './navigation/graph.ts';

/** A node counts as reached from this far: in the open a bot cuts corners, and by a wall or edge it does not. */
const REACHED_IN_THE_OPEN = units(44);
const REACHED = units(18);
const REACHED_WITH_CARE = units(10);
/** A body on a node keeps others this far from it, corner to corner. */
const REACHED_IF_TAKEN = units(64);
const TAKEN_WITHIN = units(40);
export const SAME_FLOOR = units(48);
/** Beyond the link's own time and half as much again. */
const SPARE_TICKS = seconds(0.8);
/** Still this slow after that long on a walk, it has cut a corner too fine. */
const BUMPED_SPEED = units(12);
const BUMPED_TICKS = seconds(0.3);
const CARE_TICKS = seconds(1);
/** A node this far above or below is on some other floor. */
const OFF_THE_GRAPH = units(256);
const LOCATE_TRIES = 3;
/** A jump longer than this needs most of a run's speed. */
const LONG_JUMP = units(120);
const JUMP_SPEED_PERCENT = 70;
const LOOK_AHEAD_LINKS = 4;

const spot = new Vector();

export function clearRoute({ memory }: BotContext): void {
  memory.node = NONE;
  memory.link = NONE;
  memory.lookNode = NONE;
  memory.linkTicks = 0;
}

/** The nearest node that is not behind a wall or, failing that, the nearest. */
export function locate(context: BotContext, position: Vector): number {
  const { graph } = context;
  const nearest = graph.nearest(position);
  for (let node = nearest, tries = 0; node !== NONE && tries < LOCATE_TRIES; tries++) {
    if (isLineClear(context, position, graph.positionOf(node, spot), Mask.Walls)) return node;
    node = graph.nearest(position, node);
  }
  return nearest;
}

export function isAt(context: BotContext, node: number): boolean {
  const { graph, me } = context;
  const distance = graph.flatDistance(node, me.position);
  if (distance >= REACHED_IF_TAKEN || Math.abs(graph.z[node] - me.position.z) >= SAME_FLOOR) return false;
  if (isTaken(context, node)) return true;
  if (isSkating(me) || me.sliding) return distance < REACHED_IN_THE_OPEN;
  if (context.memory.careTicks > 0) return distance < REACHED_WITH_CARE;
  return distance < (graph.isOpenGround(node) ? REACHED_IN_THE_OPEN : REACHED);
}

function isTaken({ graph, seen }: BotContext, node: number): boolean {
  if (seen.obstacle === NONE) return false;
  return magnitude(graph.x[node] - seen.obstacleX, graph.y[node] - seen.obstacleY, 0) < TAKEN_WITHIN;
}

/** Notes arrivals and failures. Returns whether the bot is at a node, and ready for another link. */
export function trackProgress(context: BotContext): boolean {
  const { memory, graph, me } = context;
  const { link } = memory;
  memory.linkTicks += memory.heldTicks;
  memory.careTicks = Math.max(0, memory.careTicks - memory.heldTicks);
  if (!isSupported(me)) {
    // A pad that it did not mean to step on is best left to do its work.
    if (me.padTouched !== 0 && (link === NONE || graph.move[link] !== Move.Pad)) clearRoute(context);
    else if (link !== NONE && graph.move[link] !== Move.Walk) memory.stage = Stage.Flight;
    return false;
  }
  if (link === NONE) {
    if (memory.node === NONE || memory.linkTicks > SPARE_TICKS) return rejoinGraph(context);
    return isAt(context, memory.node) && standAt(context, memory.node);
  }
  if (isAt(context, graph.target[link])) {
    // Getting to a goal is headway, however near it was.
    if (graph.target[link] === memory.goal) memory.stallTicks = 0;
    return standAt(context, graph.target[link]);
  }
  if (memory.stage === Stage.Flight || isOverdue(context) || hasOvershot(context))
    return rejoinGraph(context);
  if (hasBumped(context)) {
    memory.careTicks = CARE_TICKS;
    standAt(context, memory.node);
  }
  return false;
}

function standAt({ memory }: BotContext, node: number): true {
  memory.node = node;
  memory.link = NONE;
  memory.linkTicks = 0;
  return true;
}

function rejoinGraph(context: BotContext): boolean {
  const { graph, me, memory } = context;
  const nearest = locate(context, me.position);
  const node =
    nearest !== NONE && Math.abs(graph.z[nearest] - me.position.z) < OFF_THE_GRAPH ? nearest : NONE;
  standAt(context, node);
  return node !== NONE && ((graph.isOpenGround(node) && memory.careTicks === 0) || isAt(context, node));
}

function isOverdue({ memory, graph }: BotContext): boolean {
  return memory.linkTicks > SPARE_TICKS + ((3 * graph.ticks[memory.link]) >> 1);
}

/** Past the end of a walk, as happens on ice, on the belly and after a hit: turning back would be silly. */
function hasOvershot({ memory, graph, me }: BotContext): boolean {
  if (graph.move[memory.link] !== Move.Walk) return false;
  const to = graph.target[memory.link];
  const east = (graph.x[to] - graph.x[memory.node]) >> 10;
  const north = (graph.y[to] - graph.y[memory.node]) >> 10;
  return east * ((me.position.x - graph.x[to]) >> 10) + north * ((me.position.y - graph.y[to]) >> 10) > 0;
}

function hasBumped({ memory, graph, me }: BotContext): boolean {
  if (memory.linkTicks < BUMPED_TICKS || memory.careTicks > 0 || graph.move[memory.link] === Move.Ride)
    return false;
  return hasFirmFooting(me) && me.velocity.flatLength() < BUMPED_SPEED;
}

export function takeLink(context: BotContext, link: number): void {
  const { memory, graph, routes } = context;
  memory.link = link;
  memory.lookNode = link === NONE ? NONE : graph.target[link];
  if (link === NONE) return;
  memory.stage =
    graph.move[link] === Move.Jump && needsRunUp(context, graph.target[link]) ? Stage.RunUp : Stage.Run;
  if (graph.move[link] !== Move.Walk || memory.intent === Intent.Duel || memory.goal === NONE) return;
  for (let count = 1; count < LOOK_AHEAD_LINKS; count++) {
    const next = routes.nextLink(memory.lookNode, memory.goal);
    if (next === NONE || graph.move[next] !== Move.Walk) break;
    memory.lookNode = graph.target[next];
  }
}

/** It is too slow for a long jump, or would drift wide of any. */
function needsRunUp({ graph, me, world }: BotContext, landing: number): boolean {
  const length = graph.wayTo(landing, me.position, spot).normalize();
  const fast = mulDiv(world.rules.runSpeed * UNIT, JUMP_SPEED_PERCENT, 100);
  if (length > LONG_JUMP && me.velocity.along(spot) < fast) return true;
  return Math.abs(me.velocity.along(spot.set(-spot.y, spot.x, 0))) > fast;
}

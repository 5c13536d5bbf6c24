// How each kind of link is carried out.

import { Button } from '../command.ts';
import { type Fixed, mulDiv, rootOfProduct, seconds, UNIT, units } from '../math/fixed.ts';
import { Vector } from '../math/vector.ts';
import { NONE } from '../seats.ts';
import { pursue } from './axes.ts';
import type { BotContext } from './context.ts';
import { hasGroundAhead } from './footing.ts';
import { Stage } from './memory.ts';
import { Move, RUN_UP } from './navigation/graph.ts';
import { isAt } from './route.ts';

const RUN_UP_TICKS = seconds(0.4);
const AT_TAKE_OFF = units(6);
/** It jumps early rather than run off an edge within this many ticks. */
const LAST_MOMENT_TICKS = 2;
/** In the air, a smaller error in speed than this is left alone. */
const CLOSE_ENOUGH_SPEED = units(24);
/** A pad that needs more correction than this is going to bounce the bot off another. */
const MOST_PAD_CORRECTION = units(160);
const ON_THE_PLATFORM = units(12);

const spot = new Vector();
const way = new Vector();

/** Sets `heading` to the way to go, or to zero. Returns the buttons to hold. */
export function followLink(context: BotContext, heading: Vector): number {
  const { memory, graph, me } = context;
  const { link, node } = memory;
  if (link === NONE) {
    if (node !== NONE && !isAt(context, node)) heading.copy(toNode(context, node));
    return 0;
  }
  const to = graph.target[link];
  const move = graph.move[link];
  if (move === Move.Walk) {
    pursue(graph.positionOf(node, spot), graph.positionOf(to, way), me.position, heading);
  } else if (memory.stage === Stage.Flight) {
    steerToLand(context, heading);
  } else if (move === Move.Jump) {
    return runAndJump(context, heading);
  } else if (move !== Move.Ride) {
    // Twice as far, so that it does not dither over the spot.
    way
      .set(graph.viaX[link], graph.viaY[link], 0)
      .resize(2 * UNIT, 1)
      .add(graph.positionOf(node, spot));
    pursue(spot, way, me.position, heading);
  } else if (me.position.z > graph.z[to] - context.world.rules.stepHeight * UNIT) {
    heading.copy(toNode(context, to));
  } else if (graph.flatDistance(node, me.position) > ON_THE_PLATFORM) {
    heading.copy(toNode(context, node));
  }
  return 0;
}

function toNode({ graph, me }: BotContext, node: number): Vector {
  return graph.wayTo(node, me.position, way);
}

function toVia({ graph, me, memory: { node, link } }: BotContext): Vector {
  const x = graph.x[node] + graph.viaX[link] * UNIT;
  const y = graph.y[node] + graph.viaY[link] * UNIT;
  return way.set(x - me.position.x, y - me.position.y, 0);
}

function runAndJump(context: BotContext, heading: Vector): number {
  const { memory, graph } = context;
  const to = graph.target[memory.link];
  spot.set(graph.x[to] - graph.x[memory.node], graph.y[to] - graph.y[memory.node], 0).normalize();
  const ahead = toVia(context).along(spot);
  if (memory.stage === Stage.RunUp && ahead < RUN_UP && memory.linkTicks < RUN_UP_TICKS) {
    heading.copy(way).addScaled(spot, -2 * RUN_UP);
    return 0;
  }
  memory.stage = Stage.Run;
  if (ahead > AT_TAKE_OFF && hasGroundAhead(context, LAST_MOMENT_TICKS)) {
    heading.copy(way).addScaled(spot, RUN_UP);
    return 0;
  }
  heading.copy(toNode(context, to));
  return Button.Jump;
}

/** Pushes toward the speed at which the bot would come down right on the link's end. */
function steerToLand(context: BotContext, heading: Vector): void {
  const { memory, graph, me, world } = context;
  const to = graph.target[memory.link];
  const { velocity } = me;
  const isThrown = graph.move[memory.link] === Move.Pad;
  const aboveAtApex: Fixed = me.position.z - graph.z[to] + mulDiv(velocity.z, velocity.z, 2 * world.gravity);
  const gainedSpeed = aboveAtApex > 0 ? velocity.z + rootOfProduct(2 * world.gravity, aboveAtApex) : 0;
  toNode(context, to);
  // Too low to get there by falling: only a step up the ledge, or another pad, can do it.
  if (gainedSpeed < world.gravity >> 4) {
    if (!isThrown) heading.copy(way);
    return;
  }
  way.resize(world.gravity, gainedSpeed).subtract(spot.set(velocity.x, velocity.y, 0));
  const error = way.length();
  if (error > CLOSE_ENOUGH_SPEED && !(isThrown && error > MOST_PAD_CORRECTION)) heading.copy(way);
}

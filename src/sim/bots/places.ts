// Picks places to go by drawing nodes at random, a bounded number of times.

import { mulDiv, seconds } from '../math/fixed.ts';
import { NONE } from '../seats.ts';
import { type BotContext, between, chance } from './context.ts';
import { UNREACHABLE } from './navigation/routes.ts';

const PLACE_TRIES = 40;
/** How long a way round may be, against the direct one. Those who go for height allow more. */
const FLANK_PERCENT = 150;
const CLIMB_PERCENT = 190;
const CLIMBER_PERCENT = 40;
const SHORTEST_FLIGHT = seconds(1);
const LONGEST_CHASE = seconds(12);
const CLEARLY_SAFER = seconds(2);

/** A roomy place about half way to the goal that does not add too much to the journey. Some go for height. */
export function flank(context: BotContext, goal: number, directCost: number): number {
  const { graph, routes, memory } = context;
  const climbs = chance(context, CLIMBER_PERCENT);
  const longest = mulDiv(directCost, climbs ? CLIMB_PERCENT : FLANK_PERCENT, 100);
  let best = NONE;
  for (let tries = 0; tries < PLACE_TRIES && (climbs || best === NONE); tries++) {
    const place = between(context, 0, graph.size - 1);
    if (!graph.isRoomy(place) || (best !== NONE && graph.z[place] <= graph.z[best])) continue;
    const there = routes.cost(memory.node, place);
    const onward = routes.cost(place, goal);
    if (there + onward < longest && there < 3 * onward && onward < 2 * there) best = place;
  }
  return best;
}

/** Somewhere fairly near to a foe who is out of reach, from where there may be a shot. */
export function vantage(context: BotContext): number {
  const { graph, routes, memory, seen } = context;
  let best = NONE;
  let least = 0;
  for (let tries = 0; tries < PLACE_TRIES; tries++) {
    const place = between(context, 0, graph.size - 1);
    if (!graph.isRoomy(place) || routes.cost(memory.node, place) === UNREACHABLE) continue;
    const distance = graph.flatDistance(place, seen.foePosition);
    if (best !== NONE && distance >= least) continue;
    best = place;
    least = distance;
  }
  return best;
}

/** Somewhere that it can come back from: a roomy place, if it soon finds one. */
export function anywhere(context: BotContext): number {
  const { graph, routes, memory } = context;
  const from = memory.node === NONE ? graph.nearest(context.me.position) : memory.node;
  let found = NONE;
  for (let tries = 0; tries < PLACE_TRIES && from !== NONE; tries++) {
    const place = between(context, 0, graph.size - 1);
    if (routes.cost(from, place) + routes.cost(place, from) >= UNREACHABLE) continue;
    found = place;
    if (graph.isRoomy(place)) break;
  }
  return found;
}

/** How good a place is to run to: the bot should be there well before the foe, and the further from them the better. */
function safetyOf({ routes, memory }: BotContext, place: number, foeNode: number): number {
  const mine = routes.cost(memory.node, place);
  if (mine < SHORTEST_FLIGHT || mine + routes.cost(place, memory.node) >= UNREACHABLE) return -UNREACHABLE;
  return 4 * Math.min(routes.cost(foeNode, place), LONGEST_CHASE) - 3 * mine;
}

/** Somewhere away from the foe. It keeps to the `chosen` place, if it has one, unless another is clearly better. */
export function refuge(context: BotContext, chosen: number): number {
  const { graph, seen } = context;
  const foeNode = seen.foe === NONE ? NONE : graph.nearest(seen.foePosition);
  if (foeNode === NONE) return chosen === NONE ? anywhere(context) : chosen;
  let best = chosen;
  let most = chosen === NONE ? -UNREACHABLE : safetyOf(context, chosen, foeNode) + CLEARLY_SAFER;
  for (let tries = 0; tries < PLACE_TRIES; tries++) {
    const place = between(context, 0, graph.size - 1);
    const safety = graph.isRoomy(place) ? safetyOf(context, place, foeNode) : -UNREACHABLE;
    if (safety <= most) continue;
    best = place;
    most = safety;
  }
  return best;
}

// What to do and where to go, decided once for each look.

import { type Fixed, mulDiv, seconds, units, WHOLE } from '../math/fixed.ts';
import { Vector } from '../math/vector.ts';
import { NONE } from '../seats.ts';
import { hasGrip } from './footing.ts';
import { Intent } from './memory.ts';
import { between, chance, type Mind, mercyPercent } from './mind.ts';
import { Footing, Move } from './navigation/graph.ts';
import { UNREACHABLE } from './navigation/routes.ts';
import { locate, loseTheWay } from './route.ts';

const CHARGE_RANGE = units(220);
const CHARGE_TICKS = seconds(1.2);
/** Beyond this a bot closes in, shooting as it goes. */
const DUEL_RANGE = units(850);
/** The range that it keeps while it is warm, and when one more hit would freeze it. */
const BOLD_RANGE = units(400);
const WARY_RANGE = units(600);
/** A foe this near is dealt with before a rescue, unless the bot is at the block already. */
const TOO_NEAR_TO_IGNORE = units(240);
const AT_THE_BLOCK = units(130);
const THREAT_TICKS = seconds(1);
const CHASE_TICKS = seconds(3);
const SEARCH_TICKS = seconds(8);
const DETOUR_TICKS = seconds(1.5);
/** A longer journey than this goes by way of some other place, so that bots take every lane. */
const FLANKING_COST = seconds(3);
const FLANK_PERCENT = 150;
const CLIMBER_PERCENT = 40;
const CLIMB_PERCENT = 190;
const PLACE_TRIES = 40;
const DODGE_TICKS = seconds(0.35);
const SHORTEST_WEAVE_TICKS = seconds(0.6);
const LONGEST_WEAVE_TICKS = seconds(1.6);
const RANGE_SLACK = units(80);
const CORNERED_TICKS = seconds(0.4);
/** A step straight to the side, on open ground, scores four. */
const WORTH_A_STEP = WHOLE;

const toFoe = new Vector();
const stride = new Vector();

export function decide(mind: Mind): void {
  const { memory, seen, me } = mind;
  if (seen.dodgeYaw !== NONE) dodge(mind);
  if (seen.inSight) {
    memory.threat.copy(seen.foePosition);
    memory.threatTicks = THREAT_TICKS;
  }
  if (memory.intent === Intent.Detour && memory.intentTicks > 0) return;
  const range = seen.inSight ? me.position.distanceTo(seen.foePosition) : 0;
  if (wantsRescue(mind, range)) {
    setGoal(mind, Intent.Rescue, locate(mind, seen.friendPosition), 0);
  } else if (seen.inSight) {
    fight(mind, range);
  } else if (memory.intent === Intent.Duel && memory.threatTicks > 0) {
    // A foe who ducks behind a post has not gone. Rushing in and backing out by turns would look foolish.
    return;
  } else if (memory.intentTicks === 0 || memory.goal === NONE || isAlmostAt(mind, memory.goal)) {
    search(mind);
  } else {
    memory.intent = Intent.Hunt;
  }
}

/** Choosing the next goal a few steps early keeps a bot from pausing at each. */
function isAlmostAt({ memory }: Mind, node: number): boolean {
  return node !== NONE && (node === memory.node || node === memory.gaze);
}

function setGoal({ memory }: Mind, intent: number, goal: number, ticks: number): void {
  memory.intent = intent;
  memory.goal = goal;
  memory.intentTicks = ticks;
}

function wantsRescue({ seen, me, memory }: Mind, range: Fixed): boolean {
  if (seen.friend === NONE) return false;
  if (me.position.distanceTo(seen.friendPosition) < AT_THE_BLOCK) return true;
  const room = memory.intent === Intent.Rescue ? TOO_NEAR_TO_IGNORE : TOO_NEAR_TO_IGNORE + RANGE_SLACK;
  return !seen.inSight || range > room;
}

function fight(mind: Mind, range: Fixed): void {
  const { memory, seen, graph, routes, skill } = mind;
  const foeNode = graph.nearest(seen.foePosition);
  const reachable =
    foeNode !== NONE && memory.node !== NONE && routes.cost(memory.node, foeNode) < UNREACHABLE;
  const goal = reachable ? foeNode : NONE;
  if (memory.intent === Intent.Charge && memory.intentTicks > 0) {
    memory.goal = goal;
  } else if (reachable && range < CHARGE_RANGE && chance(mind, skill.chargePercent)) {
    setGoal(mind, Intent.Charge, goal, CHARGE_TICKS);
  } else {
    const farthest = memory.intent === Intent.Duel ? DUEL_RANGE + 2 * RANGE_SLACK : DUEL_RANGE;
    const closesIn = reachable && (range > farthest || graph.footing[memory.node] === Footing.Water);
    setGoal(mind, closesIn ? Intent.Hunt : Intent.Duel, goal, CHASE_TICKS);
  }
}

/** With nobody in sight, a bot sets off for where the nearest opponent is now, and learns no more on the way. */
function search(mind: Mind): void {
  const { memory, seen, graph, routes, world } = mind;
  if (memory.node === NONE) return;
  const hunch = seen.foe === NONE ? NONE : graph.nearest(seen.foePosition);
  const cost = hunch === NONE ? UNREACHABLE : routes.cost(memory.node, hunch);
  if (seen.foe === NONE || isAlmostAt(mind, hunch) || chance(mind, mercyPercent(mind))) {
    setGoal(mind, Intent.Hunt, anywhere(mind), CHASE_TICKS);
  } else if (cost === UNREACHABLE) {
    setGoal(mind, Intent.Hunt, vantage(mind), SEARCH_TICKS);
  } else {
    setGoal(mind, Intent.Hunt, cost > FLANKING_COST ? flank(mind, hunch, cost) : hunch, SEARCH_TICKS);
  }
  if (cost < UNREACHABLE || !routes.isDeadEnd(memory.node)) memory.strandedSince = 0;
  else if (memory.strandedSince === 0) memory.strandedSince = world.game.tick;
}

/** Somewhere fairly near to a foe who is out of reach, from where there may be a shot. */
function vantage(mind: Mind): number {
  const { graph, routes, memory, seen } = mind;
  let best = NONE;
  let least = 0;
  for (let tries = 0; tries < PLACE_TRIES; tries++) {
    const place = between(mind, 0, graph.size - 1);
    if (!graph.isRoomy(place) || routes.cost(memory.node, place) === UNREACHABLE) continue;
    const distance = graph.flatDistance(place, seen.foePosition);
    if (best !== NONE && distance >= least) continue;
    best = place;
    least = distance;
  }
  return best;
}

/** A roomy place about half way to the goal that does not add too much to the journey. Some go for height. */
function flank(mind: Mind, goal: number, directCost: number): number {
  const { graph, routes, memory } = mind;
  const climbs = chance(mind, CLIMBER_PERCENT);
  const longest = mulDiv(directCost, climbs ? CLIMB_PERCENT : FLANK_PERCENT, 100);
  let best = NONE;
  for (let tries = 0; tries < PLACE_TRIES && (climbs || best === NONE); tries++) {
    const place = between(mind, 0, graph.size - 1);
    if (!graph.isRoomy(place) || (best !== NONE && graph.z[place] <= graph.z[best])) continue;
    const there = routes.cost(memory.node, place);
    const onward = routes.cost(place, goal);
    if (there + onward < longest && there < 3 * onward && onward < 2 * there) best = place;
  }
  return best === NONE ? goal : best;
}

/** Somewhere that it can come back from: a roomy place, if it soon finds one. */
function anywhere(mind: Mind): number {
  const { graph, routes, memory } = mind;
  const from = memory.node === NONE ? graph.nearest(mind.me.position) : memory.node;
  let found = NONE;
  for (let tries = 0; tries < PLACE_TRIES && from !== NONE; tries++) {
    const place = between(mind, 0, graph.size - 1);
    if (routes.cost(from, place) + routes.cost(place, from) >= UNREACHABLE) continue;
    found = place;
    if (graph.isRoomy(place)) break;
  }
  return found;
}

export function takeDetour(mind: Mind): void {
  setGoal(mind, Intent.Detour, anywhere(mind), DETOUR_TICKS);
}

function dodge(mind: Mind): void {
  const { memory, graph, seen, me } = mind;
  const isLeaping = memory.link !== NONE && graph.move[memory.link] !== Move.Walk;
  if (isLeaping || memory.escapeTicks > 0 || !hasGrip(me) || !chance(mind, mind.skill.dodgePercent)) return;
  memory.escapeYaw = seen.dodgeYaw;
  memory.escapeTicks = DODGE_TICKS;
  loseTheWay(mind);
}

/** The next step of a duel, or NONE to stand. It too is a link of the graph, so nobody dodges into lava. */
export function duelLink(mind: Mind): number {
  const { memory, graph, me, world } = mind;
  if (memory.sideTicks === 0) {
    memory.side = nextSide(mind);
    memory.sideTicks = between(mind, SHORTEST_WEAVE_TICKS, LONGEST_WEAVE_TICKS);
  }
  if (memory.side === 0) return NONE;
  const { node } = memory;
  const range = toFoe.set(memory.threat.x - me.position.x, memory.threat.y - me.position.y, 0).normalize();
  const wanted = me.warmth > world.rules.snowballDamage ? BOLD_RANGE : WARY_RANGE;
  const advance = range > wanted + RANGE_SLACK ? 1 : range < wanted - RANGE_SLACK ? -1 : 0;
  let best = NONE;
  let highest = WORTH_A_STEP;
  for (let link = graph.firstLink(node); link < graph.endLink(node); link++) {
    const next = graph.target[link];
    if (graph.move[link] !== Move.Walk || graph.footing[next] >= Footing.Water) continue;
    stride.set(graph.x[next] - graph.x[node], graph.y[next] - graph.y[node], 0).normalize();
    const forward = stride.along(toFoe);
    const left = stride.set(stride.y, -stride.x, 0).along(toFoe);
    const score =
      3 * left * memory.side +
      2 * forward * advance +
      (graph.isOpenGround(next) ? WHOLE : 0) -
      (graph.brink[next] + graph.footing[next]) * WHOLE;
    if (score <= highest) continue;
    best = link;
    highest = score;
  }
  // With no room on this side it waits a moment, then tries the other.
  if (best === NONE) memory.sideTicks = Math.min(memory.sideTicks, CORNERED_TICKS);
  return best;
}

function nextSide(mind: Mind): number {
  const { side } = mind.memory;
  if (side === 0) return chance(mind, 50) ? 1 : -1;
  return chance(mind, mind.skill.standPercent) ? 0 : -side;
}

// What to do and where to go, decided once for each look.

import { mulDiv, seconds, units } from '../math/fixed.ts';
import { Vector } from '../math/vector.ts';
import { NONE } from '../seats.ts';
import { locate } from './legs.ts';
import { Intent } from './memory.ts';
import { between, chance, type Mind } from './mind.ts';
import { Footing, Move } from './navigation/graph.ts';
import { UNREACHABLE } from './navigation/routes.ts';

const CHARGE_RANGE = units(220);
const CHARGE_TICKS = seconds(1.2);
/** Beyond this a bot closes in, shooting as it goes. */
const DUEL_RANGE = units(720);
/** The range that it keeps while it is warm, and when one more hit would freeze it. */
const BOLD_RANGE = units(340);
const WARY_RANGE = units(560);
/** A foe this near is dealt with before a rescue, unless the bot is at the block already. */
const TOO_NEAR_TO_IGNORE = units(420);
const AT_THE_BLOCK = units(130);
const CHASE_TICKS = seconds(3);
const SEARCH_TICKS = seconds(8);
const DETOUR_TICKS = seconds(1.5);
/** A longer journey than this goes by way of some other hub, so that bots take every lane. */
const FLANKING_COST = seconds(3);
const HUB_TRIES = 10;

const toFoe = new Vector();
const stride = new Vector();

export function decide(mind: Mind): void {
  const { memory, seen, me } = mind;
  if (seen.dodge !== 0 && chance(mind, mind.skill.dodgePercent)) weave(mind, seen.dodge);
  if (memory.intent === Intent.Detour && memory.intentTicks > 0) return;
  const range = seen.inSight ? me.position.distanceTo(seen.foePosition) : 0;
  if (wantsRescue(mind, range)) {
    setGoal(mind, Intent.Rescue, locate(mind, seen.friendPosition), 0);
  } else if (seen.inSight) {
    fight(mind, range);
  } else if (memory.intentTicks === 0 || memory.goal === NONE || memory.goal === memory.node) {
    search(mind);
  } else {
    memory.intent = Intent.Hunt;
  }
}

function setGoal({ memory }: Mind, intent: number, goal: number, ticks: number): void {
  memory.intent = intent;
  memory.goal = goal;
  memory.intentTicks = ticks;
}

function wantsRescue({ seen, me }: Mind, range: number): boolean {
  if (seen.friend === NONE) return false;
  return (
    !seen.inSight || range > TOO_NEAR_TO_IGNORE || me.position.distanceTo(seen.friendPosition) < AT_THE_BLOCK
  );
}

function fight(mind: Mind, range: number): void {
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
    const closesIn = reachable && (range > DUEL_RANGE || graph.footing[memory.node] === Footing.Water);
    setGoal(mind, closesIn ? Intent.Hunt : Intent.Duel, goal, CHASE_TICKS);
  }
}

/** With nobody in sight, a bot knows only which part of the level the nearest opponent is in. */
function search(mind: Mind): void {
  const { memory, seen, graph, routes, skill } = mind;
  if (memory.node === NONE) return;
  const foeNode = seen.foe === NONE ? NONE : graph.nearest(seen.foePosition);
  const hunch = foeNode === NONE ? NONE : routes.hubOf(foeNode);
  const cost = hunch === NONE ? UNREACHABLE : routes.cost(memory.node, hunch);
  if (cost === UNREACHABLE || hunch === memory.node) {
    setGoal(mind, Intent.Hunt, anyHub(mind), CHASE_TICKS);
  } else {
    setGoal(mind, Intent.Hunt, cost > FLANKING_COST ? flank(mind, hunch, cost) : hunch, SEARCH_TICKS);
  }
  memory.strandedTicks =
    cost === UNREACHABLE && routes.isDeadEnd(memory.node) ? memory.strandedTicks + skill.lookTicks : 0;
}

/** A hub about half way to the goal that does not add too much to the journey. */
function flank(mind: Mind, goal: number, directCost: number): number {
  const { routes, memory } = mind;
  for (let tries = 0; tries < HUB_TRIES; tries++) {
    const hub = routes.hubs[between(mind, 0, routes.hubs.length - 1)];
    const there = routes.cost(memory.node, hub);
    const onward = routes.cost(hub, goal);
    if (there + onward < mulDiv(directCost, 7, 5) && there < 2 * onward && onward < 2 * there) return hub;
  }
  return goal;
}

/** One that it can come back from. */
function anyHub(mind: Mind): number {
  const { routes, memory } = mind;
  if (memory.node === NONE) return NONE;
  for (let tries = 0; tries < HUB_TRIES; tries++) {
    const hub = routes.hubs[between(mind, 0, routes.hubs.length - 1)];
    if (routes.cost(memory.node, hub) + routes.cost(hub, memory.node) < UNREACHABLE) return hub;
  }
  return NONE;
}

export function takeDetour(mind: Mind): void {
  setGoal(mind, Intent.Detour, anyHub(mind), DETOUR_TICKS);
}

function weave(mind: Mind, side: number): void {
  const { memory, graph } = mind;
  const turnsBack = side !== memory.side && memory.intent === Intent.Duel;
  if (turnsBack && memory.link !== NONE && graph.move[memory.link] === Move.Walk) memory.link = NONE;
  memory.side = side;
  memory.sideTicks = between(mind, seconds(0.6), seconds(1.6));
}

/** The next step of a duel. It too is a link of the graph, so a bot never dodges into lava. */
export function duelLink(mind: Mind): number {
  const { memory, graph, seen, me, world } = mind;
  if (memory.sideTicks === 0) weave(mind, -memory.side);
  const range = toFoe.copy(seen.foePosition).subtract(me.position).set(toFoe.x, toFoe.y, 0).normalize();
  const wanted = me.warmth > world.rules.snowballDamage ? BOLD_RANGE : WARY_RANGE;
  const advance = range > wanted + units(80) ? 1 : range < wanted - units(80) ? -1 : 0;
  let best = NONE;
  let highest = 0;
  for (let link = graph.firstLink(memory.node); link < graph.endLink(memory.node); link++) {
    const next = graph.target[link];
    if (graph.move[link] !== Move.Walk || graph.footing[next] >= Footing.Water) continue;
    stride.set(graph.x[next] - graph.x[memory.node], graph.y[next] - graph.y[memory.node], 0).normalize();
    const forward = stride.along(toFoe) >> 16;
    const left = stride.set(stride.y, -stride.x, 0).along(toFoe) >> 16;
    const score = 3 * left * memory.side + 2 * forward * advance + 24 * graph.walks[next];
    if (best !== NONE && score <= highest) continue;
    best = link;
    highest = score;
  }
  // A wall is in the way: go the other way next time.
  if (highest < 400) memory.sideTicks = 0;
  return best;
}

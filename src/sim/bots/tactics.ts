// What to do and where to go, decided once for each look.

import { HALF_TURN } from '../math/angle.ts';
import { type Fixed, seconds, units } from '../math/fixed.ts';
import { Errand } from '../modes/mode.ts';
import { NONE } from '../seats.ts';
import { backsAway, hasOnlyTags, RANGE_SLACK, WARY_RANGE } from './duel.ts';
import { hasFirmFooting, hasRoomToDash, isSupported } from './footing.ts';
import { Intent } from './memory.ts';
import { chance, type Mind, mercyPercent } from './mind.ts';
import { Footing, Move } from './navigation/graph.ts';
import { UNREACHABLE } from './navigation/routes.ts';
import { anywhere, flank, refuge, vantage } from './places.ts';
import { locate, loseTheWay } from './route.ts';

const CHARGE_TICKS = seconds(1.2);
/** Beyond this a bot closes in, shooting as it goes. */
const DUEL_RANGE = units(850);
/** A foe this near is dealt with before a rescue or a mug, unless the bot is there already. */
const TOO_NEAR_TO_IGNORE = units(240);
const AT_THE_BLOCK = units(130);
const THREAT_TICKS = seconds(1);
const CHASE_TICKS = seconds(3);
const SEARCH_TICKS = seconds(10);
const DETOUR_TICKS = seconds(1.5);
/** A longer journey than this goes by way of some other place, so that bots take every lane. */
const FLANKING_COST = seconds(2.5);
const FLEE_TICKS = seconds(1);
const DODGE_TICKS = seconds(0.35);

export function decide(mind: Mind): void {
  const { memory, seen, me } = mind;
  takeStock(mind);
  if (memory.intent === Intent.Detour && memory.intentTicks > 0 && memory.node !== memory.goal) return;
  const range = seen.inSight ? me.position.distanceTo(seen.foePosition) : 0;
  if (seen.errand === Errand.Flee) flee(mind);
  else if (wantsErrand(mind, range)) setGoal(mind, Intent.Errand, locate(mind, seen.errandPosition), 0);
  else if (carriesOn(mind, range)) return;
  else if (seen.inSight) fight(mind, range);
  else if (isUnderWay(mind)) memory.intent = Intent.Hunt;
  else search(mind);
}

function takeStock(mind: Mind): void {
  const { memory, seen, me, skill } = mind;
  if (seen.dodgeYaw !== NONE) dodge(mind);
  if (isSupported(me)) memory.strandedTicks = isStranded(mind) ? memory.strandedTicks + skill.lookTicks : 0;
  if (seen.inSight) {
    memory.threat.copy(seen.foePosition);
    memory.threatTicks = THREAT_TICKS;
  }
}

function carriesOn(mind: Mind, range: Fixed): boolean {
  const { memory, seen } = mind;
  if (memory.intent === Intent.Flank) return isUnderWay(mind) && (!seen.inSight || range > WARY_RANGE);
  // A foe who ducks behind a post has not gone. Rushing in and backing out by turns would look foolish.
  return memory.intent === Intent.Duel && !seen.inSight && memory.threatTicks > 0;
}

function isUnderWay(mind: Mind): boolean {
  const { intentTicks, goal } = mind.memory;
  return intentTicks > 0 && goal !== NONE && !isAlmostAt(mind, goal);
}

/** Choosing the next goal a few steps early keeps a bot from pausing at each. */
function isAlmostAt({ memory }: Mind, node: number): boolean {
  return node !== NONE && (node === memory.node || node === memory.gaze);
}

/** With nothing to do here, and no way to most of the level. */
function isStranded({ memory, seen, graph, routes }: Mind): boolean {
  if (seen.inSight || seen.errand !== Errand.None || seen.foe === NONE) return false;
  if (memory.node === NONE) return true;
  if (!routes.isDeadEnd(memory.node)) return false;
  const foeNode = graph.nearest(seen.foePosition);
  return foeNode === NONE || routes.cost(memory.node, foeNode) === UNREACHABLE;
}

function setGoal({ memory }: Mind, intent: number, goal: number, ticks: number): void {
  memory.intent = intent;
  memory.goal = goal;
  memory.intentTicks = ticks;
}

function wantsErrand(mind: Mind, range: Fixed): boolean {
  const { seen, me, memory } = mind;
  if (seen.errand === Errand.None || seen.errand === Errand.Objective)
    return seen.errand === Errand.Objective;
  if (me.position.distanceTo(seen.errandPosition) < AT_THE_BLOCK) return true;
  if (backsAway(mind)) return false;
  const room = memory.intent === Intent.Errand ? TOO_NEAR_TO_IGNORE : TOO_NEAR_TO_IGNORE + RANGE_SLACK;
  return !seen.inSight || range > room;
}

function flee(mind: Mind): void {
  const { memory } = mind;
  const isFleeing = memory.intent === Intent.Flee && memory.goal !== NONE && !isAlmostAt(mind, memory.goal);
  if (memory.node === NONE || (isFleeing && memory.intentTicks > 0)) return;
  setGoal(mind, Intent.Flee, refuge(mind, isFleeing ? memory.goal : NONE), FLEE_TICKS);
}

function wantsToCharge(mind: Mind, range: Fixed): boolean {
  if (hasOnlyTags(mind)) return true;
  return range < mind.skill.chargeRange && chance(mind, mind.skill.chargePercent);
}

function fight(mind: Mind, range: Fixed): void {
  const { memory, seen, graph, routes } = mind;
  const foeNode = graph.nearest(seen.foePosition);
  const reachable =
    foeNode !== NONE && memory.node !== NONE && routes.cost(memory.node, foeNode) < UNREACHABLE;
  const goal = reachable ? foeNode : NONE;
  if (memory.intent === Intent.Charge && memory.intentTicks > 0) {
    memory.goal = goal;
  } else if (reachable && wantsToCharge(mind, range)) {
    setGoal(mind, Intent.Charge, goal, CHARGE_TICKS);
  } else {
    const farthest = memory.intent === Intent.Duel ? DUEL_RANGE + 2 * RANGE_SLACK : DUEL_RANGE;
    const closesIn = reachable && (range > farthest || graph.footing[memory.node] === Footing.Water);
    setGoal(mind, closesIn ? Intent.Hunt : Intent.Duel, goal, CHASE_TICKS);
  }
}

/** With nobody in sight, a bot sets off for where the nearest opponent is now, and learns no more on the way. */
function search(mind: Mind): void {
  const { memory, seen, graph, routes } = mind;
  if (memory.node === NONE) return;
  const hunch = seen.foe === NONE ? NONE : graph.nearest(seen.foePosition);
  const cost = hunch === NONE ? UNREACHABLE : routes.cost(memory.node, hunch);
  if (seen.foe === NONE || isAlmostAt(mind, hunch) || chance(mind, mercyPercent(mind))) {
    setGoal(mind, Intent.Hunt, anywhere(mind), CHASE_TICKS);
  } else if (cost === UNREACHABLE) {
    setGoal(mind, Intent.Hunt, vantage(mind), SEARCH_TICKS);
  } else {
    const lane = cost > FLANKING_COST ? flank(mind, hunch, cost) : NONE;
    if (lane === NONE) setGoal(mind, Intent.Hunt, hunch, SEARCH_TICKS);
    else setGoal(mind, Intent.Flank, lane, SEARCH_TICKS);
  }
}

export function takeDetour(mind: Mind): void {
  setGoal(mind, Intent.Detour, anywhere(mind), DETOUR_TICKS);
}

function dodge(mind: Mind): void {
  const { memory, graph, seen, me } = mind;
  const isLeaping = memory.link !== NONE && graph.move[memory.link] !== Move.Walk;
  if (isLeaping || memory.escapeTicks > 0 || !hasFirmFooting(me) || !chance(mind, mind.skill.dodgePercent))
    return;
  const yaw = hasRoomToDash(mind, seen.dodgeYaw) ? seen.dodgeYaw : seen.dodgeYaw + HALF_TURN;
  if (yaw !== seen.dodgeYaw && !hasRoomToDash(mind, yaw)) return;
  memory.escapeYaw = yaw;
  memory.escapeTicks = DODGE_TICKS;
  loseTheWay(mind);
}

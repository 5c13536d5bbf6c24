// What to do and where to go, decided once for each look.

import { HALF_TURN } from '../math/angle.ts';
import { type Fixed, seconds, units } from '../math/fixed.ts';
import { Errand } from '../modes/mode.ts';
import { NONE } from '../seats.ts';
import { type BotContext, chance, holdBackPercent } from './context.ts';
import { backsAway, hasOnlyTags, RANGE_SLACK, WARY_RANGE } from './duel.ts';
import { hasFirmFooting, hasRoomToDash, isSupported } from './footing.ts';
import { Intent } from './memory.ts';
import { Footing, Move } from './navigation/graph.ts';
import { UNREACHABLE } from './navigation/routes.ts';
import { anywhere, flank, refuge, vantage } from './places.ts';
import { clearRoute, locate } from './route.ts';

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

export function decide(context: BotContext): void {
  const { memory, seen, me } = context;
  react(context);
  if (memory.intent === Intent.Detour && memory.intentTicks > 0 && memory.node !== memory.goal) return;
  const range = seen.inSight ? me.position.distanceTo(seen.foePosition) : 0;
  if (seen.errand === Errand.Flee) flee(context);
  else if (wantsErrand(context, range))
    setGoal(context, Intent.Errand, locate(context, seen.errandPosition), 0);
  else if (keepsIntent(context, range)) return;
  else if (seen.inSight) fight(context, range);
  else if (isEnRoute(context)) memory.intent = Intent.Hunt;
  else search(context);
}

function react(context: BotContext): void {
  const { memory, seen, me, skill } = context;
  if (seen.dodgeYaw !== NONE) dodge(context);
  if (isSupported(me))
    memory.strandedTicks = isStranded(context) ? memory.strandedTicks + skill.lookTicks : 0;
  if (seen.inSight) {
    memory.threat.copy(seen.foePosition);
    memory.threatTicks = THREAT_TICKS;
  }
}

function keepsIntent(context: BotContext, range: Fixed): boolean {
  const { memory, seen } = context;
  if (memory.intent === Intent.Flank) return isEnRoute(context) && (!seen.inSight || range > WARY_RANGE);
  // A foe who ducks behind a post has not gone. Rushing in and backing out by turns would look foolish.
  return memory.intent === Intent.Duel && !seen.inSight && memory.threatTicks > 0;
}

function isEnRoute(context: BotContext): boolean {
  const { intentTicks, goal } = context.memory;
  return intentTicks > 0 && goal !== NONE && !isAlmostAt(context, goal);
}

/** Choosing the next goal a few steps early keeps a bot from pausing at each. */
function isAlmostAt({ memory }: BotContext, node: number): boolean {
  return node !== NONE && (node === memory.node || node === memory.lookNode);
}

/** With nothing to do here, and no way to most of the level. */
function isStranded({ memory, seen, graph, routes }: BotContext): boolean {
  if (seen.inSight || seen.errand !== Errand.None || seen.foe === NONE) return false;
  if (memory.node === NONE) return true;
  if (!routes.isDeadEnd(memory.node)) return false;
  const foeNode = graph.nearest(seen.foePosition);
  return foeNode === NONE || routes.cost(memory.node, foeNode) === UNREACHABLE;
}

function setGoal({ memory }: BotContext, intent: number, goal: number, ticks: number): void {
  memory.intent = intent;
  memory.goal = goal;
  memory.intentTicks = ticks;
}

function wantsErrand(context: BotContext, range: Fixed): boolean {
  const { seen, me, memory } = context;
  if (seen.errand === Errand.None || seen.errand === Errand.Objective)
    return seen.errand === Errand.Objective;
  if (me.position.distanceTo(seen.errandPosition) < AT_THE_BLOCK) return true;
  if (backsAway(context)) return false;
  const room = memory.intent === Intent.Errand ? TOO_NEAR_TO_IGNORE : TOO_NEAR_TO_IGNORE + RANGE_SLACK;
  return !seen.inSight || range > room;
}

function flee(context: BotContext): void {
  const { memory } = context;
  const isFleeing =
    memory.intent === Intent.Flee && memory.goal !== NONE && !isAlmostAt(context, memory.goal);
  if (memory.node === NONE || (isFleeing && memory.intentTicks > 0)) return;
  setGoal(context, Intent.Flee, refuge(context, isFleeing ? memory.goal : NONE), FLEE_TICKS);
}

function wantsToCharge(context: BotContext, range: Fixed): boolean {
  if (hasOnlyTags(context)) return true;
  return range < context.skill.chargeRange && chance(context, context.skill.chargePercent);
}

function fight(context: BotContext, range: Fixed): void {
  const { memory, seen, graph, routes } = context;
  const foeNode = graph.nearest(seen.foePosition);
  const reachable =
    foeNode !== NONE && memory.node !== NONE && routes.cost(memory.node, foeNode) < UNREACHABLE;
  const goal = reachable ? foeNode : NONE;
  if (memory.intent === Intent.Charge && memory.intentTicks > 0) {
    memory.goal = goal;
  } else if (reachable && wantsToCharge(context, range)) {
    setGoal(context, Intent.Charge, goal, CHARGE_TICKS);
  } else {
    const farthest = memory.intent === Intent.Duel ? DUEL_RANGE + 2 * RANGE_SLACK : DUEL_RANGE;
    const closesIn = reachable && (range > farthest || graph.footing[memory.node] === Footing.Water);
    setGoal(context, closesIn ? Intent.Hunt : Intent.Duel, goal, CHASE_TICKS);
  }
}

/** With nobody in sight, a bot sets off for where the nearest opponent is now, and learns no more on the way. */
function search(context: BotContext): void {
  const { memory, seen, graph, routes } = context;
  if (memory.node === NONE) return;
  const foeNode = seen.foe === NONE ? NONE : graph.nearest(seen.foePosition);
  const cost = foeNode === NONE ? UNREACHABLE : routes.cost(memory.node, foeNode);
  if (seen.foe === NONE || isAlmostAt(context, foeNode) || chance(context, holdBackPercent(context))) {
    setGoal(context, Intent.Hunt, anywhere(context), CHASE_TICKS);
  } else if (cost === UNREACHABLE) {
    setGoal(context, Intent.Hunt, vantage(context), SEARCH_TICKS);
  } else {
    const lane = cost > FLANKING_COST ? flank(context, foeNode, cost) : NONE;
    if (lane === NONE) setGoal(context, Intent.Hunt, foeNode, SEARCH_TICKS);
    else setGoal(context, Intent.Flank, lane, SEARCH_TICKS);
  }
}

export function takeDetour(context: BotContext): void {
  setGoal(context, Intent.Detour, anywhere(context), DETOUR_TICKS);
}

function dodge(context: BotContext): void {
  const { memory, graph, seen, me } = context;
  const isLeaping = memory.link !== NONE && graph.move[memory.link] !== Move.Walk;
  if (
    isLeaping ||
    memory.escapeTicks > 0 ||
    !hasFirmFooting(me) ||
    !chance(context, context.skill.dodgePercent)
  )
    return;
  const yaw = hasRoomToDash(context, seen.dodgeYaw) ? seen.dodgeYaw : seen.dodgeYaw + HALF_TURN;
  if (yaw !== seen.dodgeYaw && !hasRoomToDash(context, yaw)) return;
  memory.escapeYaw = yaw;
  memory.escapeTicks = DODGE_TICKS;
  clearRoute(context);
}

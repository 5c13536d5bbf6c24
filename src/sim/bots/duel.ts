import { mulDiv, seconds, units, WHOLE } from '../math/fixed.ts';
import { Vector } from '../math/vector.ts';
import { NONE } from '../seats.ts';
import { type BotContext, between, chance } from './context.ts';
import { Footing, Move } from './navigation/graph.ts';

/** The range that a bot keeps while it is warm, and when one more hit would freeze it. */
const BOLD_RANGE = units(400);
export const WARY_RANGE = units(600);
export const RANGE_SLACK = units(80);
const RUSH_RANGE = units(380);
const RUSH_SPEED = units(220);
const CORNERED_TICKS = seconds(0.4);
/** A step straight to the side, on open ground, scores four. */
const WORTH_A_STEP = WHOLE;

const toFoe = new Vector();
const stride = new Vector();

/** Whether its foe is near, and running straight at it. */
export function isRushed({ seen, me }: BotContext): boolean {
  if (!seen.inSight) return false;
  const range = toFoe
    .set(seen.foePosition.x - me.position.x, seen.foePosition.y - me.position.y, 0)
    .normalize();
  return range < RUSH_RANGE && 0 - seen.foeVelocity.along(toFoe) > RUSH_SPEED;
}

export function hasOnlyTags({ world: { rules } }: BotContext): boolean {
  return !rules.beamAllowed && !rules.snowballAllowed;
}

/** Backwards is as fast as forwards, so a rusher is shot at all the way. */
export function backsAway(context: BotContext): boolean {
  return !hasOnlyTags(context) && isRushed(context);
}

/** The next step of a duel, or NONE to stand. It too is a link of the graph, so nobody dodges into lava. */
export function duelLink(context: BotContext): number {
  const { memory, graph, me, world, skill } = context;
  if (memory.sideTicks === 0) {
    memory.side = nextSide(context);
    memory.sideTicks = between(context, skill.weaveTicks, mulDiv(skill.weaveTicks, 8, 3));
  }
  const retreats = backsAway(context);
  if (memory.side === 0 && !retreats) return NONE;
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
      (retreats ? left * memory.side - 4 * forward : 3 * left * memory.side + 2 * forward * advance) +
      (graph.isOpenGround(next) ? WHOLE : 0) -
      (graph.nearEdge[next] + graph.footing[next]) * WHOLE;
    if (score <= highest) continue;
    best = link;
    highest = score;
  }
  // With no room on this side it waits a moment, then tries the other.
  if (best === NONE) memory.sideTicks = Math.min(memory.sideTicks, CORNERED_TICKS);
  return best;
}

function nextSide(context: BotContext): number {
  const { side } = context.memory;
  if (side === 0) return chance(context, 50) ? 1 : -1;
  return chance(context, context.skill.standPercent) ? 0 : -side;
}

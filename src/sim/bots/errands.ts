// The part of a look that finds something to do beside fighting. Teammates, mugs and objectives are all marked on
// a person's screen, so none of it takes a line of sight.

import { type Player, Status } from '../body.ts';
import { isCocoaServed } from '../game/cocoa.ts';
import { type Fixed, seconds, units } from '../math/fixed.ts';
import { Vector } from '../math/vector.ts';
import { modeOf } from '../modes/index.ts';
import { Errand } from '../modes/mode.ts';
import { MAX_SEATS, NONE } from '../seats.ts';
import type { World } from '../world.ts';
import { skipsBotRescues } from './context.ts';
import type { Observation } from './memory.ts';
import type { Navigation } from './navigation/navigation.ts';
import { UNREACHABLE } from './navigation/routes.ts';
import type { Skill } from './skill.ts';

/** A frozen person counts as this much nearer than a frozen bot: further than any level is wide. */
const PERSON_FIRST = units(262_144);
/** And one that it has set out for as this much nearer, or it would dither between two. */
const COMMITMENT = units(400);

/** A mug is worth this long a journey. */
const COCOA_COST = seconds(4);
/** A bot can pick up what lies this near to a node. */
const BESIDE_A_NODE = units(72);

const place = new Vector();
const nodePlace = new Vector();

function costTo({ graph, routes }: Navigation, me: Player, position: Vector): number {
  const from = graph.nearest(me.position);
  const to = graph.nearest(position);
  if (to === NONE) return UNREACHABLE;
  return from === NONE ? 0 : routes.cost(from, to);
}

function isBesideANode({ graph }: Navigation, position: Vector): boolean {
  const node = graph.nearest(position);
  return node !== NONE && graph.positionOf(node, nodePlace).distanceTo(position) < BESIDE_A_NODE;
}

/** Every bot comes for a person. A bot is left to the nearest bot, since a person may have other plans. */
function isOtherBotNearer(world: World, me: Player, block: Player, than: Fixed): boolean {
  for (let seat = 0; seat < MAX_SEATS; seat++) {
    const mate = world.players[seat];
    if (mate === me || mate.team !== me.team) continue;
    if (mate.status === Status.Alive && mate.bot && mate.position.distanceTo(block.position) < than)
      return true;
  }
  return false;
}

function friendInNeed(
  navigation: Navigation,
  world: World,
  me: Player,
  skill: Skill,
  chosen: number,
): number {
  let friend = NONE;
  let least = 0;
  for (let seat = 0; seat < MAX_SEATS; seat++) {
    const block = world.players[seat];
    if (block.team !== me.team || block.status !== Status.Frozen) continue;
    const mine = me.position.distanceTo(block.position) - (seat === chosen ? COMMITMENT : 0);
    if (block.bot && (skipsBotRescues(world, skill) || isOtherBotNearer(world, me, block, mine))) continue;
    const remoteness = block.bot ? mine : mine - PERSON_FIRST;
    if (friend !== NONE && remoteness >= least) continue;
    if (costTo(navigation, me, block.position) >= UNREACHABLE) continue;
    friend = seat;
    least = remoteness;
  }
  return friend;
}

/** Sets `place` to the nearest full mug, if that is worth the journey. It keeps to the mug of the `last` look. */
function findCocoa(navigation: Navigation, world: World, me: Player, last: Observation): boolean {
  const mugs = world.level.data.cocoa;
  let nearest = NONE;
  let least = 0;
  for (let mug = 0; mugs && mug < mugs.length; mug++) {
    if (!isCocoaServed(world, mug)) continue;
    place.setPoint(mugs[mug]);
    const isChosen = last.errand === Errand.Cocoa && last.errandPosition.distanceTo(place) === 0;
    const remoteness = me.position.distanceTo(place) - (isChosen ? COMMITMENT : 0);
    if (nearest !== NONE && remoteness >= least) continue;
    nearest = mug;
    least = remoteness;
  }
  if (!mugs || nearest === NONE) return false;
  const longest = last.errand === Errand.Cocoa ? 2 * COCOA_COST : COCOA_COST;
  return isBesideANode(navigation, place.setPoint(mugs[nearest])) && costTo(navigation, me, place) < longest;
}

/** Sets `place` to the mode's objective, unless it is out of reach. */
function findObjective(navigation: Navigation, world: World, me: Player): boolean {
  const { objective } = modeOf(world.rules);
  if (!objective) return false;
  place.copy(objective.position(world));
  const isNear = objective.holder(world) !== NONE || isBesideANode(navigation, place);
  return isNear && costTo(navigation, me, place) < UNREACHABLE;
}

/** A thaw takes the place of an errand that cannot be run, and of a mug that is further off than the block. */
export function chooseErrand(
  navigation: Navigation,
  world: World,
  me: Player,
  skill: Skill,
  last: Observation,
  observation: Observation,
): void {
  const wanted = modeOf(world.rules).errand(world, me);
  observation.errand = wanted;
  observation.friend = NONE;
  if (wanted === Errand.None || wanted === Errand.Flee) return;
  if (wanted === Errand.Objective && findObjective(navigation, world, me)) {
    observation.errandPosition.copy(place);
    return;
  }
  const friend = friendInNeed(navigation, world, me, skill, last.friend);
  const block = world.players[friend === NONE ? me.seat : friend].position;
  const hasMug = wanted === Errand.Cocoa && skill.divesAndDrinks && findCocoa(navigation, world, me, last);
  const margin = last.errand === Errand.Cocoa ? COMMITMENT : 0;
  if (hasMug && (friend === NONE || me.position.distanceTo(place) - margin < me.position.distanceTo(block))) {
    observation.errandPosition.copy(place);
    return;
  }
  observation.errand = friend === NONE ? Errand.None : Errand.Thaw;
  observation.friend = friend;
  observation.errandPosition.copy(block);
}

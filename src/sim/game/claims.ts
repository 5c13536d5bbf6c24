// A player aims at a body as it is drawn, but the attack runs some ticks later, against a body that has moved on
// or that a rollback has moved. So the command claims what was under the crosshair. Every peer judges the claim
// from the same state, and one that fails leaves the attack as it would have been without it.

import { boxOf, findEye, type Player, Status } from '../body.ts';
import { gapBetween, POINT_BOX } from '../collision/box.ts';
import { canSee } from '../collision/sweep.ts';
import { Trace } from '../collision/trace.ts';
import type { Command } from '../command.ts';
import { seconds, UNIT } from '../math/fixed.ts';
import { Vector } from '../math/vector.ts';
import type { World } from '../world.ts';
import { canAffect } from './harm.ts';

/** Over a 300 ms round trip, a body can still be drawn for this long in a place that it has warped from. */
export const SETTLING_TICKS = seconds(0.5);

const sight = new Trace();
const head = new Vector();

export function countSettledTicks(world: World, player: Player): void {
  if (world.version.hitClaims && player.settledTicks < SETTLING_TICKS) player.settledTicks++;
}

/** The player whom a command claims, if it is one that a claim may reach. */
export function findClaimed(world: World, attacker: Player, command: Command): Player | undefined {
  const { claimSeat, claimDistance } = command;
  if (claimDistance <= 0 || !world.version.hitClaims || world.rules.claimReach === 0) return undefined;
  if (claimSeat < 0 || claimSeat >= world.players.length || claimSeat === attacker.seat) return undefined;
  const target = world.players[claimSeat];
  const isExposed = target.protectionTicks === 0 && target.settledTicks >= SETTLING_TICKS;
  return target.status === Status.Alive && isExposed && canAffect(world, attacker, target)
    ? target
    : undefined;
}

function isInSightOf(world: World, target: Player, place: Vector): boolean {
  return canSee(world, sight, place, target.position) || canSee(world, sight, place, findEye(target, head));
}

/** Whether the target could just have been at this point: it is near, and no wall is between them. */
export function holdsForBeam(world: World, target: Player, point: Vector): boolean {
  const gap = gapBetween(point, POINT_BOX, target.position, boxOf(target));
  return gap <= world.rules.claimReach * UNIT && isInSightOf(world, target, point);
}

/** Both players have moved since they were drawn within reach, so the target may by now be on any side. */
export function holdsForTag(world: World, target: Player, tagger: Player, eye: Vector): boolean {
  const { tagReach, claimReach } = world.rules;
  const gap = gapBetween(tagger.position, boxOf(tagger), target.position, boxOf(target));
  return gap <= (tagReach + claimReach) * UNIT && isInSightOf(world, target, eye);
}

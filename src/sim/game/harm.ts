// Harm only lowers warmth. What becomes of a player at zero is settled once, at the end of the tick,
// so that hits on one tick all count and no seat goes first.

import { type Player, Status } from '../body.ts';
import { EventKind } from '../events.ts';
import { UNIT } from '../math/fixed.ts';
import type { Vector } from '../math/vector.ts';
import { NONE } from '../seats.ts';
import { Phase, type World } from '../world.ts';

export const Harm = {
  Enemy: 1,
  OwnSnowball: 2,
  Lava: 4,
  Slime: 8,
  Teammate: 16,
  Drowning: 32,
  Crushing: 64,
  Telefrag: 128,
  Falling: 256,
  Trigger: 512,
  RespawnCommand: 1024,
} as const;

/** More warmth than anyone has. */
export const LETHAL = 1_000_000;
/** How long a push is not braked by the ground: longer for a harder hit. */
const MIN_SKID_TICKS = 3;
const DAMAGE_PER_SKID_TICK = 8;

function loseWarmth(world: World, victim: Player, harm: number, damage: number, from: Player): void {
  const lost = Math.min(damage, victim.warmth);
  const isAttack = harm === Harm.OwnSnowball || from !== victim;
  victim.warmth -= lost;
  victim.harms |= harm;
  world.events.addAt(EventKind.Hurt, victim, isAttack ? from.seat : NONE, lost).end.copy(from.position);
}

/** Harm that no player did. */
export function hurt(world: World, victim: Player, harm: number, damage: number): void {
  if (victim.status === Status.Alive && damage > 0) loseWarmth(world, victim, harm, damage, victim);
}

/** Anyone may shove a block of ice; teammates are otherwise left alone unless the rules say so. */
export function canAffect(world: World, attacker: Player, victim: Player): boolean {
  if (victim.status !== Status.Alive) return victim.status === Status.Frozen;
  return attacker === victim || attacker.team !== victim.team || world.rules.friendlyFire === 1;
}

export function strike(world: World, attacker: Player, victim: Player, damage: number): void {
  const isOver = world.game.phase > Phase.Play;
  if (victim.status !== Status.Alive || damage <= 0 || isOver) return;
  if (attacker.team === victim.team) {
    loseWarmth(world, victim, attacker === victim ? Harm.OwnSnowball : Harm.Teammate, damage, attacker);
    return;
  }
  if (!(victim.harms & Harm.Enemy)) victim.blamed = 0;
  victim.blamed |= 1 << attacker.seat;
  victim.blameTicks = world.rules.blameTicks;
  loseWarmth(world, victim, Harm.Enemy, damage, attacker);
}

export function knockBack(world: World, victim: Player, direction: Vector, damage: number): void {
  const { knockback, knockbackSkidTicks } = world.rules;
  victim.velocity.addScaled(direction, damage * knockback * UNIT);
  const skidTicks = Math.max(MIN_SKID_TICKS, (damage / DAMAGE_PER_SKID_TICK) | 0);
  victim.skidTicks = Math.max(victim.skidTicks, Math.min(skidTicks, knockbackSkidTicks));
}

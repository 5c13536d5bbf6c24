import { Depth, type Player } from '../body.ts';
import { Button } from '../command.ts';
import { Contents, Surface } from '../level-data.ts';
import { type Fixed, TICKS_PER_SECOND, UNIT } from '../math/fixed.ts';
import type { World } from '../world.ts';
import { Harm, hurt, LETHAL } from './harm.ts';

export function sufferFall(world: World, player: Player, impact: Fixed): void {
  const { rules } = world;
  if (player.depth > Depth.Dry || player.groundSurface & Surface.Soft) return;
  if (impact >= rules.veryHardFallSpeed * UNIT) hurt(world, player, Harm.Falling, rules.veryHardFallDamage);
  else if (impact >= rules.hardFallSpeed * UNIT) hurt(world, player, Harm.Falling, rules.hardFallDamage);
}

export function hasFallenOut(world: World, body: Player): boolean {
  return body.position.z <= world.level.min[2];
}

function burn(world: World, player: Player): void {
  const { rules } = world;
  if (player.burnCooldown > 0) player.burnCooldown--;
  if (player.burnCooldown > 0 || !(player.surroundings & (Contents.Lava | Contents.Slime))) return;
  if (player.surroundings & Contents.Lava) hurt(world, player, Harm.Lava, rules.lavaDamage * player.depth);
  else hurt(world, player, Harm.Slime, rules.slimeDamage * player.depth);
  player.burnCooldown = rules.burnIntervalTicks;
}

function breathe(world: World, player: Player): void {
  player.ticksWithoutAir = player.depth === Depth.Under ? player.ticksWithoutAir + 1 : 0;
  const overdue = player.ticksWithoutAir - world.rules.breathTicks;
  if (overdue >= 0 && overdue % TICKS_PER_SECOND === 0)
    hurt(world, player, Harm.Drowning, world.rules.drownDamage);
}

function respawnIfAsked(world: World, player: Player): void {
  if (!(player.pressed & Button.Respawn) || player.respawnCooldown > 0) return;
  player.respawnCooldown = world.rules.respawnCooldownTicks;
  hurt(world, player, Harm.RespawnCommand, LETHAL);
}

/** All the harm that a live player can come to without being attacked. */
export function sufferHazards(world: World, player: Player): void {
  burn(world, player);
  breathe(world, player);
  respawnIfAsked(world, player);
  if (hasFallenOut(world, player)) hurt(world, player, Harm.Falling, LETHAL);
}

// What must never be true of a live player or a block of ice. Tests and `simulate` ask after every tick.

import { boxOf, hasBody, type Player } from './body.ts';
import { isBlocked } from './collision/sweep.ts';
import { Mask } from './level-data.ts';
import type { World } from './world.ts';

/** Inside the level's walls, a mover or another body. */
export function isInSolid(world: World, player: Player): boolean {
  const { seat, position } = player;
  return (
    hasBody(player) && isBlocked(world, world.traces[seat], position, boxOf(player), Mask.Movement, seat)
  );
}

export function isOutside({ level: { min, max } }: World, player: Player): boolean {
  const { x, y, z } = player.position;
  return (
    hasBody(player) && (x < min[0] || y < min[1] || z < min[2] || x > max[0] || y > max[1] || z > max[2])
  );
}

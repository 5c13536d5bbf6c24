import { boxOf, type Player, Status } from '../body.ts';
import { gapBetween, POINT_BOX } from '../collision/box.ts';
import { canSee } from '../collision/sweep.ts';
import { Trace } from '../collision/trace.ts';
import { type Fixed, units } from '../math/fixed.ts';
import type { Vector } from '../math/vector.ts';
import { NONE } from '../seats.ts';
import type { World } from '../world.ts';
import { seatCount } from './teams.ts';

/** From the side of a body. It is enough to take a thing from the middle of a block of ice. */
const REACH: Fixed = units(26);

const trace = new Trace();

/** The nearest live player who wants the thing at this place and can pick it up, or NONE. */
export function findTaker(
  world: World,
  place: Vector,
  wants: (world: World, player: Player) => boolean,
): number {
  const seats = seatCount(world);
  let nearest = NONE;
  let least = REACH;
  // A tie goes to a different seat on each tick.
  for (let turn = 0; turn < seats; turn++) {
    const player = world.players[(world.game.tick + turn) % seats];
    if (player.status !== Status.Alive || Math.abs(player.position.x - place.x) > 2 * REACH) continue;
    const gap = gapBetween(place, POINT_BOX, player.position, boxOf(player));
    if (gap >= least || !wants(world, player) || !canSee(world, trace, player.position, place)) continue;
    nearest = player.seat;
    least = gap;
  }
  return nearest;
}

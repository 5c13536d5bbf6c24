import { Status } from '../body.ts';
import { NONE } from '../seats.ts';
import type { World } from '../world.ts';

export function seatCount(world: World): number {
  return 2 * world.rules.teamSize;
}

/** How many of a team are not frozen. */
export function countFree(world: World, team: number): number {
  let free = 0;
  for (let seat = 0; seat < seatCount(world); seat++) {
    const player = world.players[seat];
    if (player.team === team && player.status !== Status.Frozen) free++;
  }
  return free;
}

/** The team with the higher of these two numbers, or NONE. */
export function leaderOf(first: number, second: number): number {
  return first === second ? NONE : first > second ? 0 : 1;
}

import { Status } from '../../sim/body.ts';
import { meritOf } from '../../sim/game/tally.ts';
import type { World } from '../../sim/world.ts';
import { Vec3 } from '../math/vec3.ts';

export const STEP_RADIUS = 29;
/** The losers are drawn smaller, to leave the width to the winners. */
export const LOSER_SCALE = 0.8;
const STEP_HEIGHTS = [64, 52, 36, 26];
/** By team size, each rank's step from the left. The best stands in the middle. */
const STEP_ORDERS = [[0], [0, 1], [1, 0, 2], [1, 2, 0, 3]];

export interface Place {
  seat: number;
  feet: Vec3;
  hasWon: boolean;
}

/** The winners stand on steps by how much they did, and the losers are set out to either side, where they hide nobody. */
export function podiumPlaces({ players, game }: World): Place[] {
  const ranked = players
    .filter(({ status }) => status !== Status.Absent)
    .sort((a, b) => meritOf(b) - meritOf(a));
  const winners = ranked.filter(({ team }) => team === game.winner);
  const losers = ranked.filter(({ team }) => team !== game.winner);
  const halfWidth = winners.length * STEP_RADIUS;
  return [
    ...winners.map(({ seat }, rank) => {
      const step = STEP_ORDERS[winners.length - 1]?.[rank] ?? rank;
      const feet = new Vec3(0, halfWidth - (2 * step + 1) * STEP_RADIUS, STEP_HEIGHTS[Math.min(rank, 3)]);
      return { seat, feet, hasWon: true };
    }),
    ...losers.map(({ seat }, rank) => {
      const side = rank & 1 ? 1 : -1;
      const feet =
        rank < 2 ? new Vec3(10, side * (halfWidth + 25), 0) : new Vec3(-75, side * (halfWidth + 40), 0);
      return { seat, feet, hasWon: false };
    }),
  ];
}

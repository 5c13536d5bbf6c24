import type { Member } from '../../api/net.ts';
import { Status } from '../../sim/body.ts';
import { TALLIES } from '../../sim/game/tally.ts';
import type { World } from '../../sim/world.ts';
import { BOT_NAMES } from '../../view/teams.ts';

export type Tally = (typeof TALLIES)[number];

export interface Performance extends Record<Tally, number> {
  seat: number;
  team: number;
  name: string;
  /** The member who had the seat. A bot has none. */
  id?: string;
}

/** A finished match, as plain data. The world goes on, and people come and go, while it is looked at. */
export interface Result {
  winner: number;
  scores: readonly number[];
  players: readonly Performance[];
}

export function resultOf({ game, players }: World, members: readonly Member[]): Result {
  const performances = players
    .filter(({ status }) => status !== Status.Absent)
    .map((player) => {
      const { seat, team } = player;
      const member = members.find((each) => each.seat === seat);
      const tallies = Object.fromEntries(TALLIES.map((tally) => [tally, player[tally]]));
      const name = member?.name ?? BOT_NAMES[seat];
      return { ...(tallies as Record<Tally, number>), seat, team, name, id: member?.id };
    });
  return { winner: game.winner, scores: [...game.scores], players: performances };
}

import { Status } from '../../sim/body.ts';
import { TALLIES, type Tallies } from '../../sim/game/tally.ts';
import { personKey } from '../../sim/holders.ts';
import type { Match } from '../../sim/match.ts';
import { BOT_NAMES } from '../../view/teams.ts';

export interface Performance extends Tallies {
  seat: number;
  team: number;
  name: string;
  /** The member who had the seat when the match ended, if they had played in it. A bot has none. */
  id?: string;
  /** Their team won, and they were not away for most of their time in it. */
  hasWon: boolean;
}

/** A finished match, as plain data. The world goes on, and people come and go, while it is looked at. */
export interface Result {
  winner: number;
  scores: readonly number[];
  players: readonly Performance[];
}

/** For someone whom the room no longer knows. */
export const STRANGER = { id: 'gone', name: 'Someone' };

/** It is the same on every peer, however late. `people` gives only their ids and names. */
export function resultOf({ world, holders }: Match, people: readonly { id: string; name: string }[]): Result {
  const { winner, scores } = world.game;
  const players = world.players
    .filter(({ status }) => status !== Status.Absent)
    .map((player) => {
      const { seat, team } = player;
      const { person, playedTicks, awayTicks } = holders[seat];
      const { id, name } =
        playedTicks > 0
          ? (people.find((each) => personKey(each.id) === person) ?? STRANGER)
          : { id: undefined, name: BOT_NAMES[seat] };
      const tallies = Object.fromEntries(TALLIES.map((tally) => [tally, player[tally]])) as Tallies;
      return { ...tallies, seat, team, name, id, hasWon: team === winner && playedTicks >= awayTicks };
    });
  return { winner, scores: [...scores], players };
}

import { TALLIES } from '../../../src/sim/game/tally.ts';

const NO_TALLIES = Object.fromEntries(TALLIES.map((tally) => [tally, 0]));

/** A match that Coral won, with these players, who sit in order unless they say otherwise. */
export function resultWith(players, scores = [5, 3]) {
  const fill = ({ seat, ...player }) => ({
    ...NO_TALLIES,
    seat,
    team: seat % 2,
    hasWon: seat % 2 === 0,
    name: `Seat ${seat}`,
    ...player,
  });
  return { winner: 0, scores, players: players.map((player, seat) => fill({ seat, ...player })) };
}

export const idOf = (number) => number.toString(16).padStart(20, '0');

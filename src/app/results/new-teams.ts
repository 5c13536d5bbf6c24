import { meritOf } from '../../sim/game/tally.ts';
import { startingTeam } from '../../sim/seats.ts';
import type { Person } from '../play/room-facts.ts';
import type { Result } from './result.ts';

/** The winners took three rounds or more, and at least four for each of the losers'. */
export function isRout({ scores, winner }: Result): boolean {
  return scores[winner] >= 3 && scores[winner] >= 4 * scores[1 - winner];
}

/**
 * Each person's team, in the split nearest to even by what they did in the match. It differs from the split
 * they have. Two people have no other, and people who are all against the bots want none.
 */
export function newTeams(people: readonly Person[], { players }: Result): number[] | undefined {
  const teams = people.map(({ seat }) => startingTeam(seat));
  if (people.length < 3 || new Set(teams).size < 2) return undefined;
  const points = people.map(({ id }) => {
    const played = players.find((player) => player.id === id);
    return played ? meritOf(played) : 0;
  });
  const splits = Array.from({ length: 2 ** people.length }, (_, bits) => {
    const split = people.map((_person, at) => (bits >> at) & 1);
    const gap = (worth: (at: number) => number) =>
      Math.abs(split.reduce((sum, team, at) => sum + (team ? worth(at) : -worth(at)), 0));
    const moved = split.filter((team, at) => team !== teams[at]).length;
    return { split, moved, sizeGap: gap(() => 1), pointGap: gap((at) => points[at]) };
  });
  return splits
    .filter(({ moved, sizeGap }) => sizeGap <= 1 && moved > 0 && moved < people.length)
    .sort((a, b) => a.pointGap - b.pointGap || a.moved - b.moved)[0]?.split;
}

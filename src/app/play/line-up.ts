// Who plays next, when there are more people than seats.

import type { Member } from '../../api/net.ts';
import { RULE_LIMITS } from '../../sim/rules.ts';
import { rowIdOf } from '../results/standings.ts';
import { profileOf } from './profile.ts';
import { holderOf, peopleIn, type RoomFacts, seatsOf } from './room-facts.ts';

export const [, , LARGEST_TEAM] = RULE_LIMITS.teamSize;

/** By member id. */
type Seats = (readonly [id: string, seat: number | null])[];

/** The room with these members moved. Anyone else who has one of those seats loses it. */
export function withSeats(facts: RoomFacts, seats: Seats): RoomFacts {
  const moves = new Map(seats);
  const keeps = ({ id, seat }: Member) => !moves.has(id) && !seats.some(([, taken]) => taken === seat);
  const members = facts.members.map((member) =>
    keeps(member) ? member : { ...member, seat: moves.get(member.id) ?? null },
  );
  return { ...facts, members };
}

/** A seat for each of `peopleIn`, on the team that is listed for them. Those that are kept for someone go last. */
export function seatsForTeams(facts: RoomFacts, teams: readonly number[]): Seats {
  const isKept = (seat: number) => Number(holderOf(facts, seat)?.present === false);
  const seats = [0, 1].map((team) => seatsOf(facts, team).sort((a, b) => isKept(a) - isKept(b)));
  return peopleIn(facts).map(({ id }, at) => [id, seats[teams[at]].shift() ?? null]);
}

/** Those who are here, have no seat and would like one. */
export function waitingIn(facts: RoomFacts): Member[] {
  return facts.members.filter(
    (member) => member.present && member.seat === null && profileOf(member)?.watches === false,
  );
}

/** The team size that has seats for so many more people, as far as teams can grow. */
function teamSizeWith({ members, seatCount }: RoomFacts, newcomers: number): number {
  const wanted = members.filter(({ seat }) => seat !== null).length + newcomers;
  return Math.min(LARGEST_TEAM, Math.ceil(Math.max(wanted, seatCount) / 2));
}

/**
 * A seat for each who waits: a free one, or after a match one whose holder is away or has played the most.
 * Whoever has played least chooses first.
 */
function seatsForWaiting(facts: RoomFacts, isAfterMatch: boolean): Seats {
  const played = (member: Member) =>
    facts.choices?.series.table.find(({ id }) => id === rowIdOf(member))?.played ?? 0;
  const claimOn = (seat: number) => {
    const holder = holderOf(facts, seat);
    return holder?.present ? 1 / (1 + played(holder)) : holder ? 0 : -1;
  };
  const seats = seatsOf(facts)
    .filter((seat) => isAfterMatch || !holderOf(facts, seat))
    // Among equals the host, who is in the first seat, is the last to sit out.
    .sort((a, b) => claimOn(a) - claimOn(b) || b - a);
  return waitingIn(facts)
    .sort((a, b) => played(a) - played(b))
    .slice(0, seats.length)
    .map(({ id }, at) => [id, seats[at]]);
}

/** The room with its teams grown for so many newcomers, and those who wait seated. */
export function lineUp(facts: RoomFacts, newcomers: number, isAfterMatch: boolean): RoomFacts {
  const grown = { ...facts, seatCount: 2 * teamSizeWith(facts, newcomers) };
  return withSeats(grown, seatsForWaiting(grown, isAfterMatch));
}

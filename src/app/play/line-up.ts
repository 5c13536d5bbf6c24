// Who plays next, when there are more people than seats.

import type { Member } from '../../net/types.ts';
import { RULE_LIMITS } from '../../sim/rules.ts';
import { profileOf } from './profile.ts';
import { holderOf, type RoomFacts, seatsOf } from './room-facts.ts';

export const [, , LARGEST_TEAM] = RULE_LIMITS.teamSize;

/** Those who are here, have no seat and would like one. */
export function waitingIn(facts: RoomFacts): Member[] {
  return facts.members.filter(
    (member) => member.present && member.seat === null && profileOf(facts, member)?.watches === false,
  );
}

/** The team size that has seats for so many more people, as far as teams can grow. */
export function teamSizeWith({ members, seatCount }: RoomFacts, newcomers: number): number {
  const wanted = members.filter(({ seat }) => seat !== null).length + newcomers;
  return Math.min(LARGEST_TEAM, Math.ceil(Math.max(wanted, seatCount) / 2));
}

/**
 * A seat for each who waits: a free one, or after a match one whose holder is away or has played the most.
 * Whoever has played least chooses first.
 */
export function seatsForWaiting(facts: RoomFacts, isAfterMatch: boolean): [id: string, seat: number][] {
  const played = (member: Member) =>
    facts.choices?.series.table.find(({ id }) => id === member.id)?.played ?? 0;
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

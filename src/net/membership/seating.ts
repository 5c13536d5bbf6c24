// Who sits where. Each function edits the leader's draft of the room state.

import type { PlayerRecord, RoomState } from '../wire/records.ts';
import { holdsSeat, isPresent, playersOf } from './room-state.ts';

export const MAX_SPECTATORS = 4;

/** Chooses one of the `free` seats for a newcomer, or null to make them a spectator. */
export type SeatingPolicy = (free: readonly number[], taken: readonly number[]) => number | null;

/** The default policy. Even seats are one side and odd seats the other, and a newcomer joins the smaller. */
export const balanceEvenAndOdd: SeatingPolicy = (free, taken) => {
  const sideSize = (seat: number) => taken.filter((other) => other % 2 === seat % 2).length;
  return [...free].sort((a, b) => sideSize(a) - sideSize(b))[0];
};

/** Asks the policy. Seats that an absent member would return to come last in its list. */
export function pickSeat(draft: RoomState, policy: SeatingPolicy): number | null {
  const holders = draft.members.filter((member) => isPresent(member) || draft.match);
  const isKept = (seat: number) => Number(draft.members.some((member) => holdsSeat(member, seat)));
  const free = Array.from({ length: draft.seatCount }, (_, seat) => seat)
    .filter((seat) => isSeatFree(draft, seat))
    .sort((a, b) => isKept(a) - isKept(b));
  if (free.length === 0) return null;
  const seat = policy(
    [...free],
    holders.flatMap(playersOf).flatMap((member) => member.seat ?? []),
  );
  if (seat === null || free.includes(seat)) return seat;
  throw new RangeError(`pickSeat must return one of the free seats or null, not ${seat}.`);
}

/** Gives a member the seat that it asks for, if that is free. A player in a running match moves after it. */
export function chooseSeat(draft: RoomState, member: PlayerRecord, seat: number | null): void {
  const mustWait = draft.match?.started && member.seat !== null;
  member.nextSeat = mustWait ? seat : member.seat;
  if (mustWait) return;
  const isFree = seat === null ? spectatorCount(draft) < MAX_SPECTATORS : isSeatFree(draft, seat);
  if (isFree) seatMember(draft, member, seat);
}

export function swapIntoSeat(draft: RoomState, member: PlayerRecord, seat: number | null): void {
  if (seat === null ? spectatorCount(draft) >= MAX_SPECTATORS : !isSeat(draft, seat)) return;
  const holder = draft.members.flatMap(playersOf).find((other) => seat !== null && other.seat === seat);
  const vacated = member.seat;
  seatMember(draft, member, seat);
  if (holder) seatMember(draft, holder, vacated);
}

/** Those whose seat is gone get another, or spectate. */
export function setSeatCount(draft: RoomState, seatCount: number, policy: SeatingPolicy): void {
  draft.seatCount = seatCount;
  const isDisplaced = ({ seat }: PlayerRecord) => seat !== null && seat >= seatCount;
  const waiting = presentPlayers(draft).filter(isDisplaced);
  for (const player of draft.members.flatMap(playersOf).filter(isDisplaced)) seatMember(draft, player, null);
  for (const player of waiting) seatMember(draft, player, pickSeat(draft, policy));
}

/** Puts these ids in these seats, and everyone else in none. */
export function seatAll(draft: RoomState, ids: readonly (string | null)[]): void {
  draft.seatCount = Math.max(draft.seatCount, ids.length);
  for (const member of draft.members.filter(({ presence }) => presence !== 'removed'))
    for (const player of playersOf(member))
      seatMember(draft, player, ids.includes(player.id) ? ids.indexOf(player.id) : null);
}

export function presentPlayers(draft: RoomState): PlayerRecord[] {
  return draft.members.filter(isPresent).flatMap(playersOf);
}

export function seatMember(draft: RoomState, member: PlayerRecord, seat: number | null): void {
  for (const other of draft.members.flatMap(playersOf))
    if (seat !== null && other.seat === seat) other.seat = other.nextSeat = null;
  member.seat = member.nextSeat = seat;
}

export function spectatorCount(draft: RoomState): number {
  return draft.members.filter((member) => isPresent(member) && member.seat === null).length;
}

function isSeat(draft: RoomState, seat: number): boolean {
  return Number.isInteger(seat) && seat >= 0 && seat < draft.seatCount;
}

/** In the lobby, an absent member's seat may go to someone else. */
function isSeatFree(draft: RoomState, seat: number): boolean {
  const holder = draft.members.find((member) => holdsSeat(member, seat));
  return isSeat(draft, seat) && (!holder || (!isPresent(holder) && !draft.match));
}

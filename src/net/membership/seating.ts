// Who sits where. Each function edits the coordinator's draft of the room state.

import type { MemberRecord, RoomState } from '../wire/records.ts';
import { isPresent } from './room-state.ts';

export const MAX_SPECTATORS = 4;

/** Chooses one of the `free` seats for a newcomer, or null to make them a spectator. */
export type SeatingPolicy = (free: readonly number[], taken: readonly number[]) => number | null;

export interface Seating {
  readonly policy: SeatingPolicy;
  /** Whether an absent member's seat may go to someone else. */
  isForfeit(member: MemberRecord): boolean;
}

/** The default policy. Even seats are one side and odd seats the other, and a newcomer joins the smaller. */
export const balanceEvenAndOdd: SeatingPolicy = (free, taken) => {
  const sideSize = (seat: number) => taken.filter((other) => other % 2 === seat % 2).length;
  return [...free].sort((a, b) => sideSize(a) - sideSize(b))[0];
};

/** Asks the policy. Seats that an absent member would return to come last in its list. */
export function pickSeat(draft: RoomState, seating: Seating): number | null {
  const holders = draft.members.filter((member) => isPresent(member) || !seating.isForfeit(member));
  const isKept = (seat: number) => Number(draft.members.some((member) => member.seat === seat));
  const free = Array.from({ length: draft.seatCount }, (_, seat) => seat)
    .filter((seat) => isSeatFree(draft, seat, seating))
    .sort((a, b) => isKept(a) - isKept(b));
  if (free.length === 0) return null;
  const seat = seating.policy(
    [...free],
    holders.flatMap((member) => member.seat ?? []),
  );
  if (seat === null || free.includes(seat)) return seat;
  throw new RangeError(`pickSeat must return one of the free seats or null, not ${seat}.`);
}

/** Grants a member's own wish, if the seat is free. */
export function chooseSeat(
  draft: RoomState,
  member: MemberRecord,
  seat: number | null,
  seating: Seating,
): void {
  if (draft.match && member.seat !== null) return;
  const isFree = seat === null ? spectatorCount(draft) < MAX_SPECTATORS : isSeatFree(draft, seat, seating);
  if (isFree) seatMember(draft, member, seat);
}

export function swapIntoSeat(draft: RoomState, member: MemberRecord, seat: number | null): void {
  if (seat === null ? spectatorCount(draft) >= MAX_SPECTATORS : !isSeat(draft, seat)) return;
  const holder = draft.members.find((other) => seat !== null && other.seat === seat);
  if (holder) holder.seat = member.seat;
  member.seat = seat;
}

/** Those whose seat is gone get another, or spectate. */
export function setSeatCount(draft: RoomState, seatCount: number, seating: Seating): void {
  draft.seatCount = seatCount;
  const displaced = draft.members.filter(({ seat }) => seat !== null && seat >= seatCount);
  for (const member of displaced) member.seat = null;
  for (const member of displaced.filter(isPresent)) seatMember(draft, member, pickSeat(draft, seating));
}

export function seatMember(draft: RoomState, member: MemberRecord, seat: number | null): void {
  for (const other of draft.members) if (other.seat === seat) other.seat = null;
  member.seat = seat;
}

export function spectatorCount(draft: RoomState): number {
  return draft.members.filter((member) => isPresent(member) && member.seat === null).length;
}

function isSeat(draft: RoomState, seat: number): boolean {
  return Number.isInteger(seat) && seat >= 0 && seat < draft.seatCount;
}

function isSeatFree(draft: RoomState, seat: number, { isForfeit }: Seating): boolean {
  const holder = draft.members.find((member) => member.seat === seat);
  return isSeat(draft, seat) && (!holder || (!isPresent(holder) && isForfeit(holder)));
}

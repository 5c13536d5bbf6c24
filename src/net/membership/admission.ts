// The coordinator's rules for who gets in and where they sit. They edit a draft of the room state.

import { MAX_SEATS } from '../game.ts';
import { MAX_MEMBERS, type Message } from '../wire/messages.ts';
import { isPresent, type MemberRecord, memberById, type RoomState } from './room-state.ts';

const MAX_SPECTATORS = 4;

/** Says whether an absent member's seat may go to someone else. */
export type IsForfeit = (member: MemberRecord) => boolean;

type Refusal = Message<'refusal'>['reason'];

export function admit(
  draft: RoomState,
  arrival: MemberRecord,
  spectate: boolean,
  isForfeit: IsForfeit,
): Refusal | null {
  const known = memberById(draft, arrival.id);
  const same = draft.members.filter(({ id, peerId }) => id === arrival.id || peerId === arrival.peerId);
  if (same.some(({ presence }) => presence === 'removed')) return 'removed';
  if (draft.locked && !known) return 'locked';
  draft.members = draft.members.filter((member) => !same.includes(member));
  const seat = known?.seat ?? (spectate ? null : freeSeat(draft, isForfeit));
  const isCrowded = draft.members.filter(isPresent).length >= MAX_SEATS + MAX_SPECTATORS;
  if (isCrowded || (seat === null && spectatorCount(draft) >= MAX_SPECTATORS)) return 'full';
  draft.members.push(arrival);
  seatMember(draft, arrival, seat);
  if (draft.members.length > MAX_MEMBERS) forgetOne(draft);
  return null;
}

/** Grants a member's own wish, if the seat is free. */
export function chooseSeat(
  draft: RoomState,
  member: MemberRecord,
  seat: number | null,
  isForfeit: IsForfeit,
): void {
  if (draft.match && member.seat !== null) return;
  const isFree = seat === null ? spectatorCount(draft) < MAX_SPECTATORS : isSeatFree(draft, seat, isForfeit);
  if (isFree) seatMember(draft, member, seat);
}

export function swapIntoSeat(draft: RoomState, member: MemberRecord, seat: number | null): void {
  if (seat === null ? spectatorCount(draft) >= MAX_SPECTATORS : !isSeat(draft, seat)) return;
  const holder = draft.members.find((other) => seat !== null && other.seat === seat);
  if (holder) holder.seat = member.seat;
  member.seat = seat;
}

/** Those whose seat is gone get another, or spectate. */
export function setSeatCount(draft: RoomState, seatCount: number, isForfeit: IsForfeit): void {
  draft.seatCount = seatCount;
  const displaced = draft.members.filter(({ seat }) => seat !== null && seat >= seatCount);
  for (const member of displaced) member.seat = null;
  for (const member of displaced.filter(isPresent)) seatMember(draft, member, freeSeat(draft, isForfeit));
}

/** Even seats are one side and odd seats the other. A newcomer evens them up, and spares a kept seat. */
function freeSeat(draft: RoomState, isForfeit: IsForfeit): number | null {
  const holders = draft.members.filter((member) => isPresent(member) || !isForfeit(member));
  const sideSize = (seat: number) =>
    holders.filter((member) => member.seat !== null && member.seat % 2 === seat % 2).length;
  const isKept = (seat: number) => Number(draft.members.some((member) => member.seat === seat));
  const free = Array.from({ length: draft.seatCount }, (_, seat) => seat).filter((seat) =>
    isSeatFree(draft, seat, isForfeit),
  );
  return free.sort((a, b) => sideSize(a) - sideSize(b) || isKept(a) - isKept(b))[0] ?? null;
}

function isSeat(draft: RoomState, seat: number): boolean {
  return Number.isInteger(seat) && seat >= 0 && seat < draft.seatCount;
}

function isSeatFree(draft: RoomState, seat: number, isForfeit: IsForfeit): boolean {
  const holder = draft.members.find((member) => member.seat === seat);
  return isSeat(draft, seat) && (!holder || (!isPresent(holder) && isForfeit(holder)));
}

function seatMember(draft: RoomState, member: MemberRecord, seat: number | null): void {
  for (const other of draft.members) if (other.seat === seat) other.seat = null;
  member.seat = seat;
}

function spectatorCount(draft: RoomState): number {
  return draft.members.filter((member) => isPresent(member) && member.seat === null).length;
}

/** Drops the earliest member who is gone and has no seat. At most 12 are present and 8 seated, so there is one. */
function forgetOne(draft: RoomState): void {
  const unseated = draft.members.filter((member) => !isPresent(member) && member.seat === null);
  const forgotten = unseated.find(({ presence }) => presence === 'away') ?? unseated[0];
  draft.members = draft.members.filter((member) => member !== forgotten);
}

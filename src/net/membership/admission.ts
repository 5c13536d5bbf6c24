import { DEFAULT_SEATS } from '../game.ts';
import { MAX_MEMBERS, type Message } from '../wire/messages.ts';
import type { MemberRecord, RoomState } from '../wire/records.ts';
import { isPresent, memberById } from './room-state.ts';
import { MAX_SPECTATORS, pickSeat, type Seating, seatMember, spectatorCount } from './seating.ts';

/** Lists and seats an arrival in the coordinator's draft, or returns why it is refused. */
export function admit(
  draft: RoomState,
  arrival: MemberRecord,
  spectate: boolean,
  seating: Seating,
): Message<'refusal'>['reason'] | null {
  const known = memberById(draft, arrival.id);
  const same = draft.members.filter(({ id, peerId }) => id === arrival.id || peerId === arrival.peerId);
  if (same.some(({ presence }) => presence === 'removed')) return 'removed';
  if (draft.locked && !known) return 'locked';
  draft.members = draft.members.filter((member) => !same.includes(member));
  const seat = known?.seat ?? (spectate ? null : pickSeat(draft, seating));
  const isCrowded =
    draft.members.filter(isPresent).length >= Math.max(DEFAULT_SEATS, draft.seatCount) + MAX_SPECTATORS;
  if (isCrowded || (seat === null && spectatorCount(draft) >= MAX_SPECTATORS)) return 'full';
  draft.members.push(arrival);
  seatMember(draft, arrival, seat);
  if (draft.members.length > MAX_MEMBERS) forgetOne(draft);
  return null;
}

/** Drops the earliest member who is gone and has no seat. At most 20 are present or seated, so there is one. */
function forgetOne(draft: RoomState): void {
  const unseated = draft.members.filter((member) => !isPresent(member) && member.seat === null);
  const forgotten = unseated.find(({ presence }) => presence === 'away') ?? unseated[0];
  draft.members = draft.members.filter((member) => member !== forgotten);
}

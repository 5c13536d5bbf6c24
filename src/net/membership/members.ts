import { DARK_MS } from '../durations.ts';
import type { EventQueue } from '../event-queue.ts';
import { unpackValue } from '../extras.ts';
import type { AnySimulation } from '../game.ts';
import { isFilling, OPEN } from '../rollback/seat-spans.ts';
import type { Member } from '../types.ts';
import type { MemberRecord, RoomState } from '../wire/records.ts';
import { isPresent, memberById, playersOf } from './room-state.ts';
import type { Roster } from './roster.ts';

export function describeMember(roster: Roster, member: MemberRecord, local = 0): Member {
  const { id, name, data, seat } = playersOf(member)[local];
  const isMe = member.id === roster.me?.id;
  const present = isPresent(member);
  const peer = isMe ? undefined : roster.reach(member.entry);
  const isForwarded = !isMe && !peer && present && roster.isHeardSecondHand(member);
  return {
    id,
    name,
    data: unpackValue(data),
    local,
    seat,
    present,
    late: present && isLate(roster, member, seat),
    isMe,
    isCoordinator: id === roster.roomState?.coordinator,
    pingMs: peer ? Math.round(peer.meter.roundTripMs) : null,
    route: peer?.link.route ?? (isForwarded ? 'forwarded' : 'unknown'),
  };
}

/** The leader is filling the member's seat. A dark link cannot bring that news, so silence counts too. */
function isLate(roster: Roster, member: MemberRecord, seat: number | null): boolean {
  const { match, members } = roster.roomState as RoomState;
  if (!match?.started) return false;
  if (match.spans.some((span) => span.seat === seat && span.end === OPEN && isFilling(span))) return true;
  const others = members.filter((other) => isPresent(other) && other !== roster.me);
  const silent = others.filter((other) => roster.silentMs(other) > DARK_MS);
  // If we hear nobody, the fault is probably ours. Between two, it is held against the guest.
  const isOurFault =
    silent.length > 0 && silent.length === others.length && (others.length > 1 || !roster.isCoordinator);
  return isOurFault ? member === roster.me : silent.includes(member);
}

/** Tells listeners who came and went between `previous` and the roster's room state. */
export function announceMembers<S extends AnySimulation>(
  roster: Roster,
  events: EventQueue<S>,
  previous: RoomState,
): void {
  const next = roster.roomState as RoomState;
  const presenceIn = (roomState: RoomState, { id }: MemberRecord, local: number) => {
    const member = memberById(roomState, id);
    return member && local <= member.companions.length ? member.presence : undefined;
  };
  for (const member of next.members.filter((other) => other !== roster.me)) {
    for (const local of playersOf(member).keys()) {
      const before = presenceIn(previous, member, local);
      if (member.presence === before) continue;
      const described = describeMember(roster, member, local);
      if (isPresent(member)) events.emit('member', described, before ? 'returned' : 'joined');
      else if (before) events.emit('member', described, member.presence === 'away' ? 'lost' : 'removed');
    }
  }
  for (const member of previous.members.filter(
    (other) => isPresent(other) && other.peerId !== roster.me?.peerId,
  ))
    for (const local of playersOf(member).keys())
      if (!presenceIn(next, member, local))
        events.emit('member', describeMember(roster, { ...member, presence: 'away' }, local), 'left');
}

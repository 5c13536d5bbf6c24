import { DARK_MS } from '../durations.ts';
import type { EventQueue } from '../event-queue.ts';
import type { Simulation } from '../game.ts';
import { isFilling, OPEN } from '../rollback/seat-spans.ts';
import type { Member } from '../types.ts';
import type { MemberRecord, RoomState } from '../wire/records.ts';
import { isPresent, memberById } from './room-state.ts';
import type { Roster } from './roster.ts';

export function describeMember(roster: Roster, member: MemberRecord): Member {
  const { id, name, seat } = member;
  const isMe = id === roster.me?.id;
  const present = isPresent(member);
  const peer = isMe ? undefined : roster.reach(member.entry);
  const isForwarded = !isMe && !peer && present && roster.isHeardSecondHand(member);
  return {
    id,
    name,
    seat,
    present,
    late: present && isLate(roster, member),
    isMe,
    isCoordinator: id === roster.roomState?.coordinator,
    pingMs: peer ? Math.round(peer.meter.roundTripMs) : null,
    route: peer?.link.route ?? (isForwarded ? 'forwarded' : 'unknown'),
  };
}

/** The leader is filling the member's seat. A dark link cannot bring that news, so silence counts too. */
function isLate(roster: Roster, member: MemberRecord): boolean {
  const { match, members } = roster.roomState as RoomState;
  if (!match?.started) return false;
  if (match.spans.some((span) => span.seat === member.seat && span.end === OPEN && isFilling(span)))
    return true;
  const others = members.filter((other) => isPresent(other) && other !== roster.me);
  const silent = others.filter((other) => roster.silentMs(other) > DARK_MS);
  // If we hear nobody, the fault is probably ours. Between two, it is held against the guest.
  const isOurFault =
    silent.length > 0 && silent.length === others.length && (others.length > 1 || !roster.isCoordinator);
  return isOurFault ? member === roster.me : silent.includes(member);
}

/** Tells listeners who came and went between `previous` and the roster's room state. */
export function announceMembers<S extends Simulation>(
  roster: Roster,
  events: EventQueue<S>,
  previous: RoomState,
): void {
  const next = roster.roomState as RoomState;
  for (const member of next.members) {
    const before = memberById(previous, member.id);
    if (member === roster.me || member.presence === before?.presence) continue;
    const described = describeMember(roster, member);
    if (isPresent(member)) events.emit('member', described, before ? 'returned' : 'joined');
    else if (before) events.emit('member', described, member.presence === 'away' ? 'lost' : 'removed');
  }
  for (const member of previous.members) {
    if (!isPresent(member) || memberById(next, member.id) || member.peerId === roster.me?.peerId) continue;
    events.emit('member', describeMember(roster, { ...member, presence: 'away' }), 'left');
  }
}

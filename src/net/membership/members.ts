import type { EventQueue } from '../event-queue.ts';
import type { Simulation } from '../game.ts';
import type { Member } from '../types.ts';
import type { MemberRecord, RoomState } from '../wire/records.ts';
import { isPresent, memberById } from './room-state.ts';
import type { Roster } from './roster.ts';

export function describeMember(roster: Roster, member: MemberRecord): Member {
  const { id, name, seat } = member;
  const isMe = id === roster.me?.id;
  const present = isPresent(member);
  const peer = isMe ? undefined : roster.reach(member);
  const isForwarded = !isMe && present && roster.isHeardSecondHand(member);
  return {
    id,
    name,
    seat,
    present,
    isMe,
    isCoordinator: id === roster.roomState?.coordinator,
    pingMs: peer ? Math.round(peer.meter.roundTripMs) : null,
    route: peer?.link.route ?? (isForwarded ? 'forwarded' : 'unknown'),
  };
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

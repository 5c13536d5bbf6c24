// What each request does to the leader's draft of the room state.

import { MAX_NAME_LENGTH, type Request } from '../wire/messages.ts';
import type { MatchRecord, MemberRecord, RoomState } from '../wire/records.ts';
import { cleanText } from './clean-text.ts';
import { isPresent, memberById } from './room-state.ts';
import { chooseSeat, type SeatingPolicy, seatMember, setSeatCount, swapIntoSeat } from './seating.ts';

export function serve(draft: RoomState, author: MemberRecord, request: Request, policy: SeatingPolicy): void {
  if (request.type === 'rename') author.name = cleanText(request.name, MAX_NAME_LENGTH) || author.name;
  else if (request.type === 'chooseSeat') chooseSeat(draft, author, request.seat);
  else if (author.id === draft.coordinator) serveHost(draft, request, policy);
}

function serveHost(draft: RoomState, request: Request, policy: SeatingPolicy): void {
  const member = 'memberId' in request ? memberById(draft, request.memberId) : undefined;
  switch (request.type) {
    case 'configure':
      draft.settings = request.settings;
      setSeatCount(draft, request.seatCount, policy);
      break;
    case 'resize':
      setSeatCount(draft, request.seatCount, policy);
      break;
    case 'assignSeat':
      if (member && isPresent(member) && !draft.match) swapIntoSeat(draft, member, request.seat);
      break;
    case 'start':
      changeMatch(draft, { id: request.id, setup: request.setup, started: false, horizon: 0, spans: [] });
      break;
    case 'returnToLobby':
      changeMatch(draft, null);
      break;
    case 'lock':
      draft.locked = request.locked;
      break;
    case 'remove':
      if (!member || member.id === draft.coordinator) break;
      member.presence = 'removed';
      seatMember(draft, member, null);
  }
}

/** Between two matches, those who asked for another seat during the last one get it. */
function changeMatch(draft: RoomState, match: MatchRecord | null): void {
  draft.match = match && { ...match };
  draft.matchCount++;
  for (const member of draft.members.filter(isPresent))
    if (member.nextSeat !== member.seat) chooseSeat(draft, member, member.nextSeat);
}

// What each request does to the leader's draft of the room state.

import { pack } from '../wire/message-pack.ts';
import { MAX_NAME_LENGTH, type Request } from '../wire/messages.ts';
import type { MemberRecord, RoomState } from '../wire/records.ts';
import { cleanText } from './clean-text.ts';
import { rename, setLocalPlayers } from './companions.ts';
import { mixId } from './identity.ts';
import { memberById, playersOf, seatedPlayers } from './room-state.ts';
import {
  chooseSeat,
  pickSeat,
  presentPlayers,
  type SeatingPolicy,
  seatAll,
  seatMember,
  setSeatCount,
  swapIntoSeat,
} from './seating.ts';

type Asked<Type> = Extract<Request, { type: Type }>;

export function serve(draft: RoomState, author: MemberRecord, request: Request, policy: SeatingPolicy): void {
  if (request.type === 'rename') rename(author, cleanText(request.name, MAX_NAME_LENGTH) || author.name);
  else if (request.type === 'players') setPlayers(draft, author, request, policy);
  else if (request.type === 'chooseSeat') {
    const player = playersOf(author)[request.local];
    if (player) chooseSeat(draft, player, request.seat);
  } else if (author.id === draft.coordinator) serveHost(draft, request, policy);
}

function setPlayers(
  draft: RoomState,
  author: MemberRecord,
  { players }: Asked<'players'>,
  policy: SeatingPolicy,
): void {
  for (const companion of setLocalPlayers(author, players.length))
    if (author.seat !== null) seatMember(draft, companion, pickSeat(draft, policy));
  for (const [local, player] of playersOf(author).entries()) {
    player.name = cleanText(players[local].name ?? '', MAX_NAME_LENGTH) || player.name;
    player.data = players[local].data ?? player.data;
  }
}

function serveHost(draft: RoomState, request: Request, policy: SeatingPolicy): void {
  const member = 'memberId' in request ? memberById(draft, request.memberId) : undefined;
  const player = 'memberId' in request && presentPlayers(draft).find(({ id }) => id === request.memberId);
  switch (request.type) {
    case 'configure':
      draft.settings = request.settings;
      setSeatCount(draft, request.seatCount, policy);
      break;
    case 'resize':
      setSeatCount(draft, request.seatCount, policy);
      break;
    case 'assignSeat':
      if (player && !draft.match) swapIntoSeat(draft, player, request.seat);
      break;
    case 'start':
      start(draft, request);
      break;
    case 'returnToLobby':
      endMatch(draft);
      break;
    case 'lock':
      draft.locked = request.locked;
      break;
    case 'remove':
      // A companion is their member's to send home, and only loses the seat.
      if (player && !member) seatMember(draft, player, null);
      if (!member || member.id === draft.coordinator) break;
      member.presence = 'removed';
      for (const each of playersOf(member)) seatMember(draft, each, null);
  }
}

function start(draft: RoomState, { id, setup, seats }: Asked<'start'>): void {
  endMatch(draft);
  if (seats) seatAll(draft, seats);
  const seated = seatedPlayers(draft);
  // A request may be served twice, by two leaders. With other players it is another match, whose first state differs.
  draft.match = {
    id: mixId(id, pack(seated)),
    setup,
    seated,
    players: [],
    started: false,
    horizon: 0,
    spans: [],
  };
}

/** Between two matches, those who asked for another seat during the last one get it. */
function endMatch(draft: RoomState): void {
  draft.match = null;
  draft.matchCount++;
  for (const player of presentPlayers(draft))
    if (player.nextSeat !== player.seat) chooseSeat(draft, player, player.nextSeat);
}

// Questions about a room state, and copies of it.

import { NO_DATA, type PackedPlayers } from '../extras.ts';
import { MAX_SEATS } from '../game.ts';
import type { MatchRecord, MemberRecord, PlayerRecord, RoomState } from '../wire/records.ts';

const NO_BYTES = new Uint8Array();

/**
 * Each spread of a spread has a hidden class of its own in V8, and code that meets many of them is slow.
 * These records are read on every tick.
 */
export const copy = <T extends object>(record: T): T => Object.assign({}, record);

export function copyRoomState(roomState: RoomState): RoomState {
  const { members, match } = roomState;
  return Object.assign(copy(roomState), {
    members: members.map(copyMember),
    match: match && copyMatch(match),
  });
}

const copyMember = (member: MemberRecord) =>
  Object.assign(copy(member), { companions: member.companions.map(copy) });

export function copyMatch(match: MatchRecord): MatchRecord {
  return Object.assign(copy(match), { spans: match.spans.map(copy) });
}

/** The config is the settings and the match's start, which are large and rarely change. */
export function withoutConfig(roomState: RoomState): RoomState {
  return withConfigOf(roomState, null);
}

export function withConfigOf(roomState: RoomState, source: RoomState | null): RoomState {
  const setup = source?.match?.setup ?? NO_BYTES;
  const seated = source?.match?.seated ?? [];
  return Object.assign(copy(roomState), {
    settings: source?.settings ?? NO_BYTES,
    match: roomState.match && Object.assign(copy(roomState.match), { setup, seated }),
  });
}

export const isPresent = (member: MemberRecord): boolean => member.presence === 'present';

export function memberById(roomState: RoomState, id: string): MemberRecord | undefined {
  return roomState.members.find((member) => member.id === id);
}

/** A member's local players, in order. */
export const playersOf = (member: MemberRecord): PlayerRecord[] => [member, ...member.companions];

export const holdsSeat = (member: MemberRecord, seat: number): boolean =>
  member.seat === seat || member.companions.some((companion) => companion.seat === seat);

/** By seat: whoever holds it, present or away. */
export function seatedPlayers({ members }: RoomState): PackedPlayers {
  const seated = [];
  for (const { id, name, data, seat } of members.flatMap(playersOf))
    if (seat !== null) seated[seat] = { id, name, data };
  return Array.from(seated, (player) => player ?? null);
}

export function createMember(
  { id, peerId, visit, name }: Pick<MemberRecord, 'id' | 'peerId' | 'visit' | 'name'>,
  entry: number,
): MemberRecord {
  return {
    id,
    peerId,
    visit,
    entry,
    name,
    data: NO_DATA,
    companions: [],
    seat: null,
    nextSeat: null,
    presence: 'present',
    leftAtMs: 0,
    served: 0,
  };
}

/** Whether the room state has this admission as present, and from this page if one is given. */
export function lists({ members }: RoomState, entry: number, peerId?: string): boolean {
  return members.some(
    (member) => isPresent(member) && member.entry === entry && member.peerId === (peerId ?? member.peerId),
  );
}

/** The order in which members become the host: by seat, then spectators. */
export const placeInLine = ({ seat }: MemberRecord): number => seat ?? MAX_SEATS;

// Questions about a room state, and copies of it.

import { MAX_SEATS } from '../game.ts';
import type { MatchRecord, MemberRecord, RoomState } from '../wire/records.ts';

const NO_BYTES = new Uint8Array();

/**
 * Each spread of a spread has a hidden class of its own in V8, and code that meets many of them is slow.
 * These records are read on every tick.
 */
export const copy = <T extends object>(record: T): T => Object.assign({}, record);

export function copyRoomState(roomState: RoomState): RoomState {
  const { members, match } = roomState;
  return Object.assign(copy(roomState), { members: members.map(copy), match: match && copyMatch(match) });
}

export function copyMatch(match: MatchRecord): MatchRecord {
  return Object.assign(copy(match), { spans: match.spans.map(copy) });
}

/** The config is the settings and the match's setup, which are large and rarely change. */
export function withoutConfig(roomState: RoomState): RoomState {
  return withConfigOf(roomState, null);
}

export function withConfigOf(roomState: RoomState, source: RoomState | null): RoomState {
  const setup = source?.match?.setup ?? NO_BYTES;
  return Object.assign(copy(roomState), {
    settings: source?.settings ?? NO_BYTES,
    match: roomState.match && Object.assign(copy(roomState.match), { setup }),
  });
}

export const isPresent = (member: MemberRecord): boolean => member.presence === 'present';

export function memberById(roomState: RoomState, id: string): MemberRecord | undefined {
  return roomState.members.find((member) => member.id === id);
}

export function coordinatorOf(roomState: RoomState): MemberRecord {
  return memberById(roomState, roomState.coordinator) as MemberRecord;
}

/** Whether the room state has the member as present, from the same page and the same join request. */
export function lists(
  roomState: RoomState,
  { peerId, visit }: Pick<MemberRecord, 'peerId' | 'visit'>,
): boolean {
  return roomState.members.some(
    (member) => isPresent(member) && member.peerId === peerId && member.visit === visit,
  );
}

/** The order in which members take over: by seat, then spectators. */
export function successors(roomState: RoomState): MemberRecord[] {
  return roomState.members.filter(isPresent).sort((a, b) => (a.seat ?? MAX_SEATS) - (b.seat ?? MAX_SEATS));
}

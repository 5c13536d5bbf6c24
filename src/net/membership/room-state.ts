// The room state is everything that a room has to agree on. One member, the coordinator, writes it; everyone
// passes it on. When a room splits, each part has a coordinator and a room state of its own.

import { MAX_SEATS } from '../game.ts';
import type { SeatSpan } from '../rollback/seat-spans.ts';

export interface RoomState {
  /** Known only to members. It tells another part of this room from a stranger. */
  readonly roomKey: string;
  /** Counts the changes of coordinator. */
  epoch: number;
  /** Random for each change of coordinator, as two parts of a room can reach the same epoch. Never 0. */
  term: number;
  revision: number;
  /** A member's id. */
  coordinator: string;
  /** The coordinator was paused, or took over while waiting for a snapshot, and has met no member since. */
  stale: boolean;
  /** The room is in its lobby only because a latecomer took over before it had the match. */
  lostMatch: boolean;
  locked: boolean;
  seatCount: number;
  settings: Uint8Array;
  /** Names the settings and the match's setup together, so that a peer who has them is not sent them again. */
  configId: number;
  members: MemberRecord[];
  match: MatchRecord | null;
}

export interface MemberRecord {
  /** A hash of the member's secret. */
  readonly id: string;
  peerId: string;
  /** Counts this peer's knocks, so that it can tell an answer from an older room state that lists it. */
  visit: number;
  name: string;
  seat: number | null;
  presence: 'present' | 'away' | 'removed';
}

export interface MatchRecord {
  readonly id: number;
  readonly setup: Uint8Array;
  /** False while the players load the game. */
  started: boolean;
  /** Counts the edits to the state after even splits. Each one makes every peer take a snapshot. */
  amendments: number;
  /** Spans that were over before this tick have been forgotten. */
  horizon: number;
  spans: SeatSpan[];
}

const NO_BYTES = new Uint8Array();

export function copyRoomState(roomState: RoomState): RoomState {
  const members = roomState.members.map((member) => ({ ...member }));
  return { ...roomState, members, match: roomState.match && copyMatch(roomState.match) };
}

export function copyMatch(match: MatchRecord): MatchRecord {
  return { ...match, spans: match.spans.map((span) => ({ ...span })) };
}

/** A room state's configId are its settings and setup, which are large and rarely change. */
export function withoutConfig(roomState: RoomState): RoomState {
  return withConfigOf(roomState, null);
}

export function withConfigOf(roomState: RoomState, source: RoomState | null): RoomState {
  const setup = source?.match?.setup ?? NO_BYTES;
  return {
    ...roomState,
    settings: source?.settings ?? NO_BYTES,
    match: roomState.match && { ...roomState.match, setup },
  };
}

export const isPresent = (member: MemberRecord): boolean => member.presence === 'present';

export function memberById(roomState: RoomState, id: string): MemberRecord | undefined {
  return roomState.members.find((member) => member.id === id);
}

export function coordinatorOf(roomState: RoomState): MemberRecord {
  return memberById(roomState, roomState.coordinator) as MemberRecord;
}

/** Whether the room state lists this very stay of the member as present. */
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

function heldSeats(roomState: RoomState): number[] {
  return roomState.members.filter(isPresent).flatMap(({ seat }) => seat ?? []);
}

export function isEvenSplit(ours: RoomState, theirs: RoomState): boolean {
  const bothAwake = !ours.stale && !theirs.stale;
  return ours.term !== theirs.term && bothAwake && heldSeats(ours).length === heldSeats(theirs).length;
}

/** Whether our part of the room should give up its history and join theirs. Never true both ways. */
export function yieldsTo(ours: RoomState, theirs: RoomState): boolean {
  if (ours.term === theirs.term) return theirs.revision > ours.revision;
  if (ours.lostMatch !== theirs.lostMatch) return ours.lostMatch;
  if (ours.stale !== theirs.stale) return ours.stale;
  // While both claim a member, one of them is about to lose it, and the count would mislead.
  if (ours.members.some((member) => isPresent(member) && lists(theirs, member))) return false;
  const theirRank = rank(theirs);
  const margins = rank(ours).map((value, at) => value - theirRank[at]);
  return (margins.find((margin) => margin !== 0) ?? 0) < 0;
}

function rank(roomState: RoomState): number[] {
  const seats = heldSeats(roomState);
  return [seats.length, -Math.min(MAX_SEATS, ...seats), roomState.epoch, roomState.term];
}

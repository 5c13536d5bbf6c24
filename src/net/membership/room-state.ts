// The charter is everything that a room has to agree on. One member, the coordinator, writes it; everyone
// passes it on. When a room splits, each part has a coordinator and a charter of its own.

import { MAX_SEATS } from '../game.ts';
import type { SeatSpan } from '../rollback/seat-spans.ts';

export interface RoomState {
  /** Known only to members. It tells another part of this room from a stranger. */
  readonly roomKey: string;
  /** Counts the changes of coordinator. */
  epoch: number;
  /** Random for each change of coordinator, as two parts of a room can reach the same epoch. Never 0. */
  reign: number;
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
  papers: number;
  members: MemberRecord[];
  match: MatchRecord | null;
}

export interface MemberRecord {
  /** A hash of the member's secret. */
  readonly id: string;
  peerId: string;
  /** Counts this peer's knocks, so that it can tell an answer from an older charter that lists it. */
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
  turns: SeatSpan[];
}

const NO_BYTES = new Uint8Array();

export function copyRoomState(charter: RoomState): RoomState {
  const members = charter.members.map((member) => ({ ...member }));
  return { ...charter, members, match: charter.match && copyMatch(charter.match) };
}

export function copyMatch(match: MatchRecord): MatchRecord {
  return { ...match, turns: match.turns.map((span) => ({ ...span })) };
}

/** A charter's papers are its settings and setup, which are large and rarely change. */
export function withoutConfig(charter: RoomState): RoomState {
  return withConfigOf(charter, null);
}

export function withConfigOf(charter: RoomState, source: RoomState | null): RoomState {
  const setup = source?.match?.setup ?? NO_BYTES;
  return {
    ...charter,
    settings: source?.settings ?? NO_BYTES,
    match: charter.match && { ...charter.match, setup },
  };
}

export const isPresent = (member: MemberRecord): boolean => member.presence === 'present';

export function memberById(charter: RoomState, id: string): MemberRecord | undefined {
  return charter.members.find((member) => member.id === id);
}

export function coordinatorOf(charter: RoomState): MemberRecord {
  return memberById(charter, charter.coordinator) as MemberRecord;
}

/** Whether the charter lists this very stay of the member as present. */
export function lists(
  charter: RoomState,
  { peerId, visit }: Pick<MemberRecord, 'peerId' | 'visit'>,
): boolean {
  return charter.members.some(
    (member) => isPresent(member) && member.peerId === peerId && member.visit === visit,
  );
}

/** The order in which members take over: by seat, then spectators. */
export function successors(charter: RoomState): MemberRecord[] {
  return charter.members.filter(isPresent).sort((a, b) => (a.seat ?? MAX_SEATS) - (b.seat ?? MAX_SEATS));
}

function heldSeats(charter: RoomState): number[] {
  return charter.members.filter(isPresent).flatMap(({ seat }) => seat ?? []);
}

export function isEvenSplit(ours: RoomState, theirs: RoomState): boolean {
  const bothAwake = !ours.stale && !theirs.stale;
  return ours.reign !== theirs.reign && bothAwake && heldSeats(ours).length === heldSeats(theirs).length;
}

/** Whether our part of the room should give up its history and join theirs. Never true both ways. */
export function yieldsTo(ours: RoomState, theirs: RoomState): boolean {
  if (ours.reign === theirs.reign) return theirs.revision > ours.revision;
  if (ours.lostMatch !== theirs.lostMatch) return ours.lostMatch;
  if (ours.stale !== theirs.stale) return ours.stale;
  // While both claim a member, one of them is about to lose it, and the count would mislead.
  if (ours.members.some((member) => isPresent(member) && lists(theirs, member))) return false;
  const theirRank = rank(theirs);
  const margins = rank(ours).map((value, at) => value - theirRank[at]);
  return (margins.find((margin) => margin !== 0) ?? 0) < 0;
}

function rank(charter: RoomState): number[] {
  const seats = heldSeats(charter);
  return [seats.length, -Math.min(MAX_SEATS, ...seats), charter.epoch, charter.reign];
}

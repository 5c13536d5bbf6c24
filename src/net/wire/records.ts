// The room state is everything that a room has to agree on. One member, the coordinator, writes it; everyone
// passes it on. When a room splits, each part has a coordinator and a room state of its own.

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
  /** Counts this peer's join requests, so that it can tell an answer from an older room state that lists it. */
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

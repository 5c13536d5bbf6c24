// The room state is everything that a room has to agree on. The leader revises it, and everyone passes it on.

import type { Revision } from '../consensus/consensus.ts';
import type { PackedPlayers } from '../extras.ts';
import type { PlayerChange } from '../rollback/extras-log.ts';
import type { SeatSpan } from '../rollback/seat-spans.ts';

export interface RoomState extends Revision {
  /** Random, and never 0. A part of the room that goes on alone takes a new one. */
  branch: number;
  /** Where this branch left the others, oldest first. Empty unless it went on alone in the last two minutes. */
  forks: readonly Fork[];
  /** The room's age when the revision was made. It gives every leader the same clock. */
  clockMs: number;
  /** The host's member id. */
  coordinator: string;
  locked: boolean;
  seatCount: number;
  settings: Uint8Array;
  /** Names the settings and the match's start together, so that a peer who has them is not sent them again. */
  configId: number;
  members: MemberRecord[];
  /** Counts the starts, and the returns to the lobby. */
  matchCount: number;
  match: MatchRecord | null;
}

export interface Fork {
  /** The branch that was left. */
  readonly parent: number;
  /** With `tick`, how much had been confirmed on it. */
  readonly matchCount: number;
  readonly tick: number;
  /** False if it was left on waking from a pause. */
  readonly wasAwake: boolean;
  readonly people: number;
  readonly clockMs: number;
}

/** Someone who can hold a seat: a member, or one who plays at a member's side. */
export interface PlayerRecord {
  /** A hash of the member's public key. A companion's has their number after it. */
  readonly id: string;
  name: string;
  data: Uint8Array;
  seat: number | null;
  /** The seat that it asked for during a match, from the next one on. Otherwise the same as `seat`. */
  nextSeat: number | null;
}

/** One page. It is also its own first local player. */
export interface MemberRecord extends PlayerRecord {
  /** Its other local players, who come and go with it and have no vote. */
  companions: PlayerRecord[];
  readonly peerId: string;
  /** Counts this peer's times of asking to join, so that it can tell an answer from an older room state. */
  readonly visit: number;
  /** Names this admission, as a voter. It is random, since a page that comes back has forgotten its promises. */
  readonly entry: number;
  presence: 'present' | 'away' | 'removed';
  /** When it was last heard before it went away, on the room's clock. */
  leftAtMs: number;
  /** The serial number of its last request that was dealt with. */
  served: number;
}

export interface MatchRecord {
  readonly id: number;
  readonly setup: Uint8Array;
  /** Who had each seat when the host started it. */
  readonly seated: PackedPlayers;
  /** What has changed since, in order of tick. Before `horizon`, only the last for each seat is kept. */
  players: readonly PlayerChange[];
  /** False while the players load the game. */
  started: boolean;
  /** Spans that were over before this tick have been forgotten. */
  horizon: number;
  spans: SeatSpan[];
}

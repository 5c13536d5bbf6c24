// Membership is told a summary of the match, and answers with decisions. The room carries them out.

import type { CloseReason } from '../types.ts';
import type { MemberRecord, RoomState } from '../wire/records.ts';

export interface MatchSummary {
  /** The last room state whose history this peer could carry on, or null if it has had none of this match. */
  readonly home: RoomState | null;
  readonly confirmedTick: number;
  /** How much of the prediction window is in use. */
  readonly unconfirmedMs: number;
  readonly tickMs: number;
  /** Whether this peer could vote, and take its seat, now. */
  readonly isReady: boolean;
  /** The match is about to start without this member. */
  startsWithout(member: MemberRecord): boolean;
}

export type Decision =
  /** Hold another peer's room state, or the first of a new room. */
  | { readonly type: 'adopt'; readonly roomState: RoomState; readonly wasAdmitted: boolean }
  /** Make this edited copy the next revision. */
  | { readonly type: 'publish'; readonly draft: RoomState }
  /** Make it the first revision of a branch of our own. */
  | { readonly type: 'goAlone'; readonly draft: RoomState }
  | { readonly type: 'close'; readonly reason: CloseReason };

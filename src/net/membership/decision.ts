// Membership is told a summary of the match, and answers with decisions. The room carries them out.

import type { CloseReason } from '../types.ts';
import type { Status } from '../wire/packet.ts';
import type { RoomState } from '../wire/records.ts';

export interface MatchSummary {
  /** This peer could carry the room's match on. */
  readonly holdsMatch: boolean;
  /** It has a simulation to go on from, though perhaps of another history than the room's. */
  readonly hasState: boolean;
  /** How much of the prediction window is in use. */
  readonly unconfirmedMs: number;
  /** The same of another peer. */
  unconfirmedMsOf(status: Status): number;
}

export type Decision =
  /** Hold another peer's room state, or the first of a new room. */
  | { readonly type: 'adopt'; readonly roomState: RoomState; readonly wasAdmitted: boolean }
  /** Make this edited copy the next revision. */
  | { readonly type: 'publish'; readonly draft: RoomState }
  /** The same, as the first revision of our own term. */
  | { readonly type: 'takeOver'; readonly draft: RoomState }
  /** The same, and take back the points won since `seat` left in an even split. */
  | { readonly type: 'mergeEvenSplit'; readonly draft: RoomState; readonly seat: number }
  | { readonly type: 'close'; readonly reason: CloseReason };

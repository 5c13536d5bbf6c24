import type { ReadonlySignal, Signal } from '@preact/signals';
import type { FunctionComponent } from 'preact';
import type { MatchView, Member } from '../../api/net.ts';
import type { Match } from '../../sim/match.ts';
import type { Frame } from '../../view/frame.ts';
import type { InputState } from '../input/input-state.ts';

/** All that a room's screens know of `../split-screen`, whose code is loaded on demand. */
export interface SplitScreenApi {
  /** Local players 1 and up. */
  readonly players: ReadonlySignal<readonly InputState[]>;
  /** The one that asks for A on a new player's gamepad, or a local player's name and outfit. */
  readonly dialog: Signal<'join' | number | undefined>;
  /** Who is pressing a menu's button just now. */
  readonly acting: number;
  readonly Dialog: FunctionComponent;
  readonly Overlay: FunctionComponent;
  memberAt(local: number): Member | undefined;
  isAway(local: number): boolean;
  remove(local: number): void;
  /** Draws the first player's frame, and the others' beside it. */
  draw(first: Frame, match: MatchView<Match>, elapsedMs: number): void;
}

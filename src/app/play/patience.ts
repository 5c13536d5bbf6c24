// Most reasons for not getting into a room pass by themselves. The page keeps trying, and says what it waits for.

import type { SignallingState } from '../../net/peerjs/index.ts';
import type { DialFailure } from '../../net/transport.ts';

export const PATIENCE_MS = 5 * 60_000;
/** After this long with no news, the player is told that the page has not hung. */
export const SLOW_MS = 4000;

export interface Wait {
  title: string;
  detail: string;
}

/** How the player came: `return` is to a room that they were in, which they open again if it has gone. */
export type Way = 'create' | 'link' | 'code' | 'return';

const wait = (title: string, detail: string): Wait => ({ title, detail: `${detail} Still trying…` });

const SERVER_SLOW = wait('The room server is slow to answer', 'A busy one can take half a minute.');
const SERVER_FULL = wait('The room server is full', 'A place comes free when someone else leaves.');
const SERVER_DOWN = wait(
  'The room server cannot be reached',
  'Check your connection, and that the server is still running. Practice works without it.',
);
const ROOM_SLOW = wait('Calling the room', 'This takes longer on some networks.');
const ROOM_SILENT = wait(
  'The room is not answering',
  'Its host may have lost their connection, or switched apps. Another player can take up to two minutes to take over.',
);
const LINK_EARLY = wait(
  'Waiting for the room',
  'It is not open just now. If your friend has switched apps, it opens when they come back to the game.',
);
const CODE_UNKNOWN = wait(
  'No room has that code yet',
  'Check the code with your friend. If they have switched apps, the room opens when they come back to the game.',
);

/** Decides whether one attempt to get into a room goes on, and calls `show` with each new reason to wait. */
export class Patience {
  signalling: SignallingState | undefined;
  private shown: Wait | undefined;
  private readonly startedMs = Date.now();
  private readonly slowTimer = setTimeout(() => this.sayIfSilent(), SLOW_MS);

  constructor(
    private readonly way: Way,
    private readonly show: (wait: Wait) => void,
  ) {}

  /** For `RoomOptions.keepTrying`. */
  readonly keepTrying = (failure: DialFailure): boolean => {
    const reason = this.reasonToWait(failure);
    if (!reason || Date.now() - this.startedMs > PATIENCE_MS) return false;
    this.say(reason);
    return true;
  };

  /** The room has opened or closed, or the player has gone. */
  end(): void {
    clearTimeout(this.slowTimer);
  }

  private reasonToWait(failure: DialFailure): Wait | undefined {
    if (failure === 'not-found') {
      if (this.way === 'return') return undefined;
      return this.way === 'link' ? LINK_EARLY : CODE_UNKNOWN;
    }
    if (failure !== 'no-answer' && failure !== 'signalling-unreachable') return undefined;
    if (this.signalling === 'full') return SERVER_FULL;
    if (this.signalling === undefined) return SERVER_SLOW;
    return failure === 'no-answer' && this.signalling === 'open' ? ROOM_SILENT : SERVER_DOWN;
  }

  private sayIfSilent(): void {
    if (this.shown) return;
    if (this.signalling === undefined || this.way === 'create') this.say(SERVER_SLOW);
    else if (this.way !== 'return') this.say(ROOM_SLOW);
  }

  private say(reason: Wait): void {
    if (reason !== this.shown) this.show(reason);
    this.shown = reason;
  }
}

import type { AnySimulation } from '../game.ts';
import type { Room } from '../types.ts';
import { startTicker } from './ticker.ts';

const SHORTEST_WAIT_MS = 2;
/** A room needs 60 updates a second. Any less than this would take two updates for each tick at that rate. */
const LONGEST_WAIT_MS = 17;

/** Updates a room whenever a tick is due, in a hidden tab too, until it closes. What its game throws is reported. */
export function runRoom<S extends AnySimulation>(room: Room<S>, onUpdate?: () => void): void {
  const running = new AbortController();
  let lastFraction = 0;
  room.on('closed', (reason, error) => {
    running.abort();
    if (reason === 'game-error') reportError(error);
  });
  const update = () => {
    onUpdate?.();
    room.update();
  };
  startTicker(running.signal, update, () => {
    const { match } = room;
    const fraction = match?.fraction ?? 0;
    // A clock that stands still, as in a pause, has no tick coming.
    const dueInMs = match && fraction !== lastFraction ? match.game.tickMs * (1 - fraction) : LONGEST_WAIT_MS;
    lastFraction = fraction;
    return Math.min(LONGEST_WAIT_MS, Math.max(SHORTEST_WAIT_MS, Math.ceil(dueInMs)));
  });
}

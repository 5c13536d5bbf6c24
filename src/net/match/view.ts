import type { Simulation } from '../game.ts';
import type { LocalPlayer } from '../rollback/local-player.ts';
import { OPEN } from '../rollback/seat-spans.ts';
import type { RollbackSession } from '../rollback/session.ts';
import type { MatchView } from '../types.ts';
import { unpackOpaque } from '../wire/opaque.ts';
import type { MatchRecord } from '../wire/records.ts';

/** What a game may see of a running match. `readClock` gives the match's time, in ticks with a fraction. */
export function createView<S extends Simulation>(
  record: MatchRecord,
  session: RollbackSession<S>,
  player: LocalPlayer,
  readClock: () => number,
): MatchView<S> {
  return {
    id: record.id,
    setup: unpackOpaque(record.setup),
    game: session.game,
    predicted: session.predicted,
    get previous() {
      return session.previous();
    },
    confirmed: session.confirmed,
    get tick() {
      return session.tick;
    },
    get fraction() {
      return Math.min(1, Math.max(0, readClock() - session.tick));
    },
    get confirmedTick() {
      return session.confirmedTick;
    },
    get seat() {
      const span = player.trackIn(session.log)?.span;
      return span?.end === OPEN && session.tick >= span.from ? span.seat : null;
    },
    extrasAt: (tick) => session.extras.at(tick),
    checksumAt: (tick) => session.checksumAt(tick),
  };
}

import type { AnySimulation } from '../game.ts';
import type { Roster } from '../membership/roster.ts';
import type { LocalPlayers } from '../rollback/local-players.ts';
import { OPEN } from '../rollback/seat-spans.ts';
import type { RollbackSession } from '../rollback/session.ts';
import type { MatchView } from '../types.ts';
import { unpackOpaque } from '../wire/opaque.ts';
import type { MatchRecord } from '../wire/records.ts';

/** What a game may see of a running match. `readClock` gives the match's time, in ticks with a fraction. */
export function createView<S extends AnySimulation>(
  record: MatchRecord,
  session: RollbackSession<S>,
  player: LocalPlayers,
  roster: Roster,
  readClock: () => number,
): MatchView<S> {
  const seatOf = (local: number) => {
    const span = player.trackIn(session.log, local)?.span;
    return span?.end === OPEN && session.tick >= span.from ? span.seat : null;
  };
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
      return seatOf(0);
    },
    get seats() {
      return roster.mySeats.map((_, local) => seatOf(local));
    },
    extrasAt: (tick) => session.extras.at(tick),
    checksumAt: (tick) => session.checksumAt(tick),
  };
}

// The coordinator does not wait long for a late player. Past a deadline it fills the seat's ticks with the
// prediction that everyone is already running, and confirms on. This bounds what healthy players see rewritten.

import type { Simulation } from '../game.ts';
import { QUIET_MS } from '../link/uptime.ts';
import { mark } from '../marks.ts';
import { copy } from '../membership/room-state.ts';
import type { Roster } from '../membership/roster.ts';
import { firstIncomplete, type Track } from '../rollback/command-log.ts';
import { fillAt, filledFrom, isFilling, MAX_FILLS, OPEN, type SeatSpan } from '../rollback/seat-spans.ts';
import type { RollbackSession } from '../rollback/session.ts';

/** A command counts if the coordinator has it this soon after its tick. */
const DEADLINE_MS = 900;
/** A fill ends when commands beat the deadline by this much, so that it does not end and begin with every packet. */
const MARGIN_MS = 100;
/** After trouble of its own, the coordinator gives everyone this long, and two round trips, to catch up. */
const GRACE_MS = 1000;
/** A player who is heard but has been late for this long loses the seat to a bot, well before the window fills. */
const GIVE_UP_MS = 8000;

export class Deadline {
  private readonly roster: Roster;
  private readonly session: RollbackSession<Simulation>;
  /** On the awake clock. */
  private graceEndsAtMs = 0;
  private checkedAtMs = -Infinity;

  constructor(roster: Roster, session: RollbackSession<Simulation>) {
    this.roster = roster;
    this.session = session;
  }

  /**
   * While a seat is being filled, only ticks past the deadline are confirmed, so commands that return in time
   * count.
   */
  get confirmLimit(): number {
    return this.session.log.tracks.some(({ span }) => isFilling(span)) ? this.dueTick : OPEN;
  }

  /**
   * Call on each of the coordinator's updates, before `revise`. It excuses everyone when the fault may be our
   * own.
   */
  checkOwnLink(): void {
    const { time } = this.roster;
    // This is also true of the first update of a match or a term.
    const wasPaused = time.nowMs - this.checkedAtMs > QUIET_MS;
    this.checkedAtMs = time.nowMs;
    if (wasPaused || this.areMostOthersLate())
      this.graceEndsAtMs = time.awakeMs + GRACE_MS + 2 * this.roster.worstRoundTripMs();
  }

  /** Returns the span with a fill begun or ended, or null if it needs neither. */
  revise(track: Track): SeatSpan | null {
    const { span, queue } = track;
    if (span.end !== OPEN) return null;
    if (!isFilling(span)) return this.isLate(track) ? withFillFrom(span, queue.next, OPEN) : null;
    const from = filledFrom(span);
    const until = Math.max(from, this.dueTick, this.session.confirmedTick);
    if (queue.next < until + this.session.game.ticksIn(MARGIN_MS) || span.fills.length >= MAX_FILLS)
      return null;
    if (this.isOverdue(from)) mark('overdueFillEnds');
    return withFillFrom(span, from, until);
  }

  /** Whether to end the span after the commands that we hold. */
  isHopeless(track: Track): boolean {
    const { span, queue } = track;
    if (!this.session.log.awaits(track)) return false;
    // A new coordinator can inherit a span with commands that only the last one held.
    const lacksOldCommands = span.end !== OPEN || isFilling(span);
    if (lacksOldCommands && this.isLate(track)) {
      mark('successorLacksCommands');
      return true;
    }
    return this.isOverdue(Math.min(queue.next, filledFrom(span)));
  }

  private isOverdue(lateSinceTick: number): boolean {
    return this.session.tick - lateSinceTick > this.session.game.ticksIn(GIVE_UP_MS);
  }

  private isLate(track: Track): boolean {
    return firstIncomplete(track) < this.dueTick && this.roster.time.awakeMs >= this.graceEndsAtMs;
  }

  private get dueTick(): number {
    return this.session.tick - this.session.game.ticksIn(DEADLINE_MS);
  }

  /** With one other player nobody can tell whose link it is, and the coordinator's view holds. */
  private areMostOthersLate(): boolean {
    const { roster, session } = this;
    const halfLateTick = session.tick - session.game.ticksIn(DEADLINE_MS / 2);
    let others = 0;
    let late = 0;
    for (const { span, queue } of session.log.tracks) {
      if (span.end !== OPEN || span.seat === roster.me?.seat) continue;
      others++;
      if (queue.next < halfLateTick || !roster.peerAt(span.seat)?.isWorking) late++;
    }
    if (others < 2 || 2 * late <= others) return false;
    mark('coordinatorBlamesItself');
    return true;
  }
}

/** Fills from `tick` on, or from the start of the fill that it is in. Any later fill is part of this one. */
function withFillFrom(span: SeatSpan, tick: number, until: number): SeatSpan {
  const from = fillAt(span, tick)?.from ?? tick;
  const fills = [...span.fills.filter((fill) => fill.from < from), { from, until }];
  return Object.assign(copy(span), { fills });
}

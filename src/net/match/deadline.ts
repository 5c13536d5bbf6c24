// The room does not wait long for a late player. Past a deadline the leader fills the seat's ticks with the
// prediction that everyone is already running, and all confirm on. This bounds what healthy players see rewritten.

import { DARK_MS, GIVE_UP_MS, LATE_MS, QUIET_MS, UPKEEP_MS } from '../durations.ts';
import { type AnySimulation, MAX_SEATS } from '../game.ts';
import { copy } from '../membership/room-state.ts';
import type { Roster } from '../membership/roster.ts';
import { firstIncomplete, type Track } from '../rollback/command-log.ts';
import { fillAt, filledFrom, isFilling, MAX_FILLS, OPEN, type SeatSpan } from '../rollback/seat-spans.ts';
import type { RollbackSession } from '../rollback/session.ts';

/** Members say that a seat is late a little early, so that their word is with the leader by the deadline. */
const ATTEST_MS = LATE_MS - QUIET_MS;

const bitOf = ({ seat, end }: SeatSpan) => 1 << (end === OPEN ? seat : MAX_SEATS + seat);

export class Deadline {
  /** On the awake clock. */
  private graceEndsAtMs = 0;
  private ranAtMs = Infinity;

  constructor(
    private readonly roster: Roster,
    private readonly session: RollbackSession<AnySimulation>,
  ) {}

  /** While a seat is being filled, only ticks past the deadline are offered, so commands that return in time count. */
  get holdLimit(): number {
    return this.session.log.tracks.some(({ span }) => isFilling(span)) ? this.dueTick : this.session.tick;
  }

  /** For our status. */
  get lateSeats(): number {
    let mask = 0;
    for (const track of this.session.log.tracks) if (this.lacks(track, ATTEST_MS)) mask |= bitOf(track.span);
    return mask >>> 0;
  }

  /** Call on each update. After a pause of our own, everyone gets time to send what we missed. */
  update(): void {
    const { time } = this.roster;
    if (time.nowMs - this.ranAtMs > QUIET_MS)
      this.graceEndsAtMs = time.awakeMs + DARK_MS + 2 * this.roster.worstRoundTripMs();
    this.ranAtMs = time.nowMs;
  }

  /** For the leader. Returns the span with a fill begun or ended, or null if it needs neither. */
  revise(track: Track, floor: number): SeatSpan | null {
    const { span, queue } = track;
    if (span.end !== OPEN) return null;
    if (this.isLate(track)) return withFillFrom(span, queue.next, OPEN);
    if (!isFilling(span) || span.fills.length >= MAX_FILLS) return null;
    const from = filledFrom(span);
    const until = Math.max(from, this.dueTick, floor);
    // Commands must beat the deadline by a margin, or a fill would end and begin with every packet.
    return queue.next < until + this.session.game.ticksIn(UPKEEP_MS) ? null : withFillFrom(span, from, until);
  }

  /** Whether to end the span after the commands that we hold. A new leader can lack the last of an ended one. */
  isTooLate(track: Track): boolean {
    const { span } = track;
    if (span.end !== OPEN) return this.isLate(track);
    return this.session.tick - filledFrom(span) > this.session.game.ticksIn(GIVE_UP_MS);
  }

  /** Our own link may be the bad one, so a quorum must lack the commands too. */
  private isLate(track: Track): boolean {
    return (
      this.lacks(track, LATE_MS) && this.roster.isAttested(({ late }) => (late & bitOf(track.span)) !== 0)
    );
  }

  private lacks(track: Track, ageMs: number): boolean {
    const { log, tick, game } = this.session;
    return (
      firstIncomplete(track) < tick - game.ticksIn(ageMs) &&
      log.awaits(track) &&
      this.roster.time.awakeMs >= this.graceEndsAtMs
    );
  }

  private get dueTick(): number {
    return this.session.tick - this.session.game.ticksIn(LATE_MS);
  }
}

/** Fills from `tick` on, or from the start of the fill that it is in. Any later fill is part of this one. */
function withFillFrom(span: SeatSpan, tick: number, until: number): SeatSpan {
  const from = fillAt(span, tick)?.from ?? tick;
  const fills = [...span.fills.filter((fill) => fill.from < from), { from, until }];
  return Object.assign(copy(span), { fills });
}

import { MAX_SEATS, type Simulation } from '../game.ts';
import { copyRoomState, isPresent, lists, memberById } from '../membership/room-state.ts';
import type { Roster } from '../membership/roster.ts';
import { OPEN } from '../rollback/seat-spans.ts';
import type { RollbackSession } from '../rollback/session.ts';
import type { MatchRecord, RoomState } from '../wire/records.ts';
import { beginSpan, endSpan, forgetOldSpans, openSpanOf } from './span-edits.ts';

/** Whoever is still loading after this joins late. */
const START_WAIT_MS = 15_000;
/** A seat that stays half a second late for half a second goes to a bot. */
const LATE_MS = 500;
/** Beyond the trip there: time for a change of seat to reach everyone before it takes effect. */
const NOTICE_MS = 100;

/** The coordinator's decisions on when each seat passes between a person and a bot. */
export class Handover {
  private readonly roster: Roster;
  private readonly session: RollbackSession<Simulation>;
  private readonly random: () => number;
  private readonly loadedAtMs: number;
  /** For each seat, when its commands were last on time. */
  private readonly onTimeAtMs = new Float64Array(MAX_SEATS);

  constructor(roster: Roster, session: RollbackSession<Simulation>, random: () => number) {
    this.roster = roster;
    this.session = session;
    this.random = random;
    this.loadedAtMs = roster.time.awakeMs;
  }

  /** Returns a draft that starts the match, seats whoever is ready, or unseats whoever holds up confirmation. */
  update(roomState: RoomState, iAmReady: boolean): RoomState | null {
    return this.unseatLate(roomState) ?? this.seatReady(roomState, iAmReady);
  }

  /** After a takeover, commands flow again after one round trip for the room state and another to ask for them. */
  excuseEveryone(): void {
    this.onTimeAtMs.fill(this.roster.time.awakeMs + 2 * this.roster.worstRoundTripMs());
  }

  /** Whatever an edit was, a seat whose holder it changed goes to a bot. */
  endVacatedSpans(previous: RoomState, draft: RoomState): void {
    this.endSpans(draft, (seat) => {
      const holder = draft.members.find((member) => member.seat === seat && isPresent(member));
      return !holder || !lists(previous, holder) || memberById(previous, holder.id)?.seat !== seat;
    });
  }

  endSpans({ match }: RoomState, isOver: (seat: number) => boolean): void {
    if (!match?.started) return;
    for (const span of match.spans) {
      if (span.end === OPEN && isOver(span.seat)) endSpan(span, this.session, this.noticeTick());
    }
    forgetOldSpans(match, this.session);
  }

  private unseatLate(roomState: RoomState): RoomState | null {
    const late = this.lateSpanId();
    if (late === null) return null;
    const draft = copyRoomState(roomState);
    for (const span of draft.match?.spans ?? [])
      if (span.id === late) endSpan(span, this.session, this.noticeTick());
    return draft;
  }

  private seatReady(roomState: RoomState, iAmReady: boolean): RoomState | null {
    const { roster } = this;
    const record = roomState.match as MatchRecord;
    const unseated = roomState.members.filter(
      (member) => isPresent(member) && member.seat !== null && !openSpanOf(record, member.seat),
    );
    if (record.started && unseated.length === 0) return null;
    const readyMask = roster.readyMask(iAmReady, true);
    const ready = unseated.filter((member) => readyMask & (1 << roomState.members.indexOf(member)));
    const waits = ready.length < unseated.length && roster.time.awakeMs - this.loadedAtMs < START_WAIT_MS;
    if (record.started ? ready.length === 0 : waits) return null;

    const draft = copyRoomState(roomState);
    const match = draft.match as MatchRecord;
    for (const { seat } of ready) {
      beginSpan(match, seat as number, match.started ? this.noticeTick() : 0, this.random);
      this.onTimeAtMs[seat as number] = roster.time.awakeMs + roster.worstRoundTripMs();
    }
    match.started = true;
    return draft;
  }

  private lateSpanId(): number | null {
    const { session, roster } = this;
    const { awakeMs } = roster.time;
    const dueTick = session.tick - (LATE_MS + roster.worstRoundTripMs()) / session.game.tickMs;
    let lateSeats = 0;
    for (const track of session.log.tracks) {
      if (!session.log.awaits(track) || track.queue.next >= dueTick) continue;
      if (awakeMs - this.onTimeAtMs[track.span.seat] > LATE_MS) return track.span.id;
      lateSeats |= 1 << track.span.seat;
    }
    for (let seat = 0; seat < MAX_SEATS; seat++) {
      if (!(lateSeats & (1 << seat))) this.onTimeAtMs[seat] = Math.max(this.onTimeAtMs[seat], awakeMs);
    }
    return null;
  }

  private noticeTick(): number {
    const { tick, game } = this.session;
    return tick + game.ticksIn(NOTICE_MS) + Math.ceil(this.roster.worstRoundTripMs() / 2 / game.tickMs);
  }
}

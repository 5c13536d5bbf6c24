import type { Simulation } from '../game.ts';
import { copy, copyRoomState, isPresent, lists, memberById } from '../membership/room-state.ts';
import type { Roster } from '../membership/roster.ts';
import { OPEN, type SeatSpan } from '../rollback/seat-spans.ts';
import type { RollbackSession } from '../rollback/session.ts';
import type { MatchRecord, RoomState } from '../wire/records.ts';
import { Deadline } from './deadline.ts';
import { beginSpan, endSpan, forgetOldSpans, openSpanOf } from './span-edits.ts';

/** Whoever is still loading after this joins late. */
const START_WAIT_MS = 15_000;
/** Beyond the trip there: time for a change of seat to reach everyone before it takes effect. */
const NOTICE_MS = 100;

/** The coordinator's decisions on when each seat passes between a person and a bot. */
export class Handover {
  readonly deadline: Deadline;
  private readonly roster: Roster;
  private readonly session: RollbackSession<Simulation>;
  private readonly random: () => number;
  private readonly loadedAtMs: number;

  constructor(roster: Roster, session: RollbackSession<Simulation>, random: () => number) {
    this.roster = roster;
    this.session = session;
    this.random = random;
    this.deadline = new Deadline(roster, session);
    this.loadedAtMs = roster.time.awakeMs;
  }

  /** Returns a draft that starts the match, seats whoever is ready, or deals with a late player. */
  update(roomState: RoomState, iAmReady: boolean): RoomState | null {
    return this.reviseLateSpans(roomState) ?? this.seatReady(roomState, iAmReady);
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

  private reviseLateSpans(roomState: RoomState): RoomState | null {
    const { deadline, session } = this;
    if (!roomState.match?.started) return null;
    deadline.checkOwnLink();
    for (const track of session.log.tracks) {
      // A new coordinator can inherit an old fill whose player is back, so a fill gets its chance to end first.
      const revised = deadline.revise(track) ?? (deadline.isHopeless(track) ? this.ended(track.span) : null);
      if (!revised) continue;
      const draft = copyRoomState(roomState);
      const match = draft.match as MatchRecord;
      match.spans = match.spans.map((span) => (span.id === revised.id ? revised : span));
      return draft;
    }
    return null;
  }

  private ended(span: SeatSpan): SeatSpan {
    const ended = copy(span);
    endSpan(ended, this.session, this.noticeTick());
    return ended;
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
    }
    match.started = true;
    return draft;
  }

  private noticeTick(): number {
    const { tick, game } = this.session;
    return tick + game.ticksIn(NOTICE_MS) + Math.ceil(this.roster.worstRoundTripMs() / 2 / game.tickMs);
  }
}

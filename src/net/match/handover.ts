import { AWAY_MS, DARK_MS, REPEAT_MS } from '../durations.ts';
import type { AnySimulation } from '../game.ts';
import { copy, copyRoomState, holdsSeat, isPresent, playersOf } from '../membership/room-state.ts';
import type { Roster } from '../membership/roster.ts';
import { Throttle } from '../rate-limit.ts';
import { OPEN, type SeatSpan } from '../rollback/seat-spans.ts';
import type { RollbackSession } from '../rollback/session.ts';
import type { MatchRecord, MemberRecord, RoomState } from '../wire/records.ts';
import { Deadline } from './deadline.ts';
import { forgetOldPlayers, lastChangeOf, notePlayers } from './player-edits.ts';
import { beginSpan, endSpan, forgetOldSpans, openSpanOf } from './span-edits.ts';

/** Whoever is still loading after this joins late. */
const START_WAIT_MS = 3 * AWAY_MS;

/** Names the admission and the local player who holds a seat, if they are present. */
function holderOf({ members }: RoomState, seat: number): string | undefined {
  const member = members.find((each) => isPresent(each) && holdsSeat(each, seat));
  return member && `${member.entry} ${playersOf(member).findIndex((player) => player.seat === seat)}`;
}

/** The leader's decisions on when the match starts, and when each seat passes between a person and a bot. */
export class Handover {
  readonly deadline: Deadline;
  private readonly loadedAtMs: number;
  /** The entries of those who have loaded the game. */
  private readonly loaded = new Set<number>();
  private readonly playersThrottle = new Throttle();
  private isStartDue = false;

  constructor(
    private readonly roster: Roster,
    private readonly session: RollbackSession<AnySimulation>,
    private readonly random: () => number,
  ) {
    this.deadline = new Deadline(roster, session);
    this.loadedAtMs = roster.time.awakeMs;
  }

  /** Returns a draft that starts the match, seats whoever is ready, or deals with late players. */
  update(roomState: RoomState, iAmReady: boolean): RoomState | null {
    if (!roomState.match?.started) return this.start(roomState, iAmReady);
    return (
      this.reviseLateSpans(roomState) ??
      this.seatReady(roomState, iAmReady) ??
      this.noteWaitingPlayers(roomState)
    );
  }

  startsWithout({ entry }: MemberRecord): boolean {
    return this.isStartDue && !this.roster.roomState?.match?.started && !this.loaded.has(entry);
  }

  /** Whatever an edit was, a seat whose holder it changed goes to a bot. */
  endVacatedSpans(previous: RoomState, draft: RoomState): void {
    this.endSpans(draft, (seat) => {
      const holder = holderOf(draft, seat);
      return !holder || holder !== holderOf(previous, seat);
    });
  }

  endSpans({ match }: RoomState, isOver: (seat: number) => boolean): void {
    if (!match?.started) return;
    for (const span of match.spans) if (span.end === OPEN && isOver(span.seat)) this.end(span);
    forgetOldSpans(match, this.session);
  }

  /** Whatever an edit was, the steps learn of it. Returns whether there was anything to tell them. */
  notePlayers(draft: RoomState, isRunning: boolean): boolean {
    const match = draft.match as MatchRecord;
    forgetOldPlayers(match, this.session.confirmedTick - this.session.windowTicks);
    return notePlayers(draft, match, isRunning ? this.noticeTick() : 0);
  }

  /** A change that found the record full is tried again. */
  private noteWaitingPlayers(roomState: RoomState): RoomState | null {
    if (
      roomState.match?.players.length === 0 ||
      !this.playersThrottle.allows(this.roster.time.nowMs, DARK_MS)
    )
      return null;
    const draft = copyRoomState(roomState);
    return this.notePlayers(draft, true) ? draft : null;
  }

  /** Those who are still loading first lose their votes, or no tick could be confirmed without them. */
  private start(roomState: RoomState, iAmReady: boolean): RoomState | null {
    const { roster, loaded } = this;
    const readyMask = roster.readyMask(iAmReady, true);
    const present = roomState.members.filter(isPresent);
    for (const member of present) if (readyMask & roster.bitOf(member)) loaded.add(member.entry);
    const players = present.filter((member) => this.emptySeatsOf(roomState, member).length > 0);
    const ready = players.filter(({ entry }) => loaded.has(entry));
    this.isStartDue =
      ready.length === players.length || roster.time.awakeMs - this.loadedAtMs >= START_WAIT_MS;
    const voters = [...roomState.voters, ...roomState.previousVoters];
    return this.isStartDue && voters.every((entry) => loaded.has(entry))
      ? this.seat(roomState, ready, 0)
      : null;
  }

  private reviseLateSpans(roomState: RoomState): RoomState | null {
    const { deadline, session } = this;
    let draft: RoomState | null = null;
    for (const track of session.log.tracks) {
      // A new leader can inherit an old fill whose player is back, so a fill gets its chance to end first.
      const revised =
        deadline.revise(track, this.floor) ?? (deadline.isTooLate(track) ? this.end(copy(track.span)) : null);
      if (!revised) continue;
      draft ??= copyRoomState(roomState);
      const match = draft.match as MatchRecord;
      match.spans = match.spans.map((span) => (span.id === revised.id ? revised : span));
    }
    return draft;
  }

  private seatReady(roomState: RoomState, iAmReady: boolean): RoomState | null {
    const { roster } = this;
    const unseated = roomState.members.filter((member) => this.emptySeatsOf(roomState, member).length > 0);
    const ready = unseated.filter((member) => roster.readyMask(iAmReady, true) & roster.bitOf(member));
    return ready.length === 0 ? null : this.seat(roomState, ready, this.noticeTick());
  }

  /** Those that it should be playing. The room can have more seats than its game, until the host has loaded it. */
  private emptySeatsOf({ match }: RoomState, member: MemberRecord): number[] {
    const seats = [];
    for (const { seat } of isPresent(member) ? playersOf(member) : [])
      if (seat !== null && seat < this.session.game.seats && !openSpanOf(match as MatchRecord, seat))
        seats.push(seat);
    return seats;
  }

  private seat(roomState: RoomState, members: readonly MemberRecord[], fromTick: number): RoomState {
    const draft = copyRoomState(roomState);
    const match = draft.match as MatchRecord;
    for (const seat of members.flatMap((member) => this.emptySeatsOf(roomState, member)))
      beginSpan(match, seat, Math.max(fromTick, lastChangeOf(match, seat)?.from ?? 0), this.random);
    match.started = true;
    return draft;
  }

  private end(span: SeatSpan): SeatSpan {
    endSpan(span, this.session.log, this.floor, this.noticeTick());
    return span;
  }

  /** Others may have confirmed every tick before this one. */
  private get floor(): number {
    return Math.max(this.roster.consensus.held, this.session.confirmedTick);
  }

  /** Time for a change of seat to reach everyone before it takes effect, even if the first news of it is lost. */
  private noticeTick(): number {
    const { tick, game } = this.session;
    const tripTicks = Math.ceil(this.roster.worstRoundTripMs() / 2 / game.tickMs);
    return Math.max(tick, this.floor) + game.ticksIn(REPEAT_MS) + tripTicks;
  }
}

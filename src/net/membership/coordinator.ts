import { MAX_SEATS, type Simulation, TICK_MS } from '../game.ts';
import type { Peer } from '../link/peer.ts';
import { LOST_MS } from '../link/uptime.ts';
import { beginSpan, endSpan, forgetOldSpans, openSpanOf } from '../match/handover.ts';
import type { RoomMatch } from '../match/match.ts';
import { Throttle } from '../rate-limit.ts';
import { OPEN } from '../rollback/seat-spans.ts';
import { MAX_NAME_LENGTH, type Message } from '../wire/messages.ts';
import { admit, chooseSeat, type IsForfeit } from './admission.ts';
import { cleanText } from './clean-text.ts';
import { memberIdOf, randomId } from './identity.ts';
import {
  coordinatorOf,
  copyMatch,
  copyRoomState,
  isPresent,
  lists,
  type MemberRecord,
  memberById,
  type RoomState,
} from './room-state.ts';
import type { Roster } from './roster.ts';

/** During a match, an absent player's seat goes to nobody else for this long. */
const KEEP_SEAT_MS = 120_000;
/** Whoever is still loading after this joins late. */
const START_WAIT_MS = 15_000;
/** A seat that stays half a second late for half a second goes to a bot: 60 ticks in all. */
const LATE_TICKS = 30;
const LATE_MS = 500;
/** Beyond the trip there: time for a change of seat to reach everyone before it takes effect. */
const NOTICE_TICKS = 6;
/** With its link closed, a member is gone a little sooner: this outlasts a neighbour's word that it lives. */
const CLOSED_TAB_MS = 750;
/** The members of one split knock together, and its points are taken back once. */
const SAME_SPLIT_MS = 3000;

interface CoordinatorHost<S extends Simulation> {
  readonly roster: Roster;
  readonly version: string;
  readonly play: RoomMatch<S> | null;
  random(): number;
  adopt(roomState: RoomState): void;
}

/** What one peer does for the whole room while it writes the room state. */
export class Coordinator<S extends Simulation> {
  private readonly host: CoordinatorHost<S>;
  /** For each seat, when its commands were last on time. */
  private readonly onTimeAtMs = new Float64Array(MAX_SEATS);
  /** The peer id of a coordinator who said goodbye, and so needs no seat kept if we take over. */
  private resigned: string | undefined;
  private readonly splitThrottle = new Throttle();

  constructor(host: CoordinatorHost<S>) {
    this.host = host;
  }

  /** Edits a copy of the room state and publishes it, unless `edit` returns false. */
  revise(edit: (draft: RoomState) => unknown): void {
    const { roomState, isCoordinator } = this.host.roster;
    if (!roomState || !isCoordinator) return;
    const draft = copyRoomState(roomState);
    if (edit(draft) !== false) this.publish(roomState, draft);
  }

  takeOver(roomState: RoomState, stale: boolean): void {
    const { roster, play, random } = this.host;
    const draft = copyRoomState(roomState);
    Object.assign(draft, {
      epoch: roomState.epoch + 1,
      term: randomId(random),
      coordinator: roster.me?.id,
      stale,
    });
    this.markLost(roomState, draft);
    if (play && !play.holdsMatch) {
      // We never got the room's history. Our own older one is better than none.
      draft.match = play.session ? copyMatch(play.record) : null;
      draft.lostMatch = draft.match === null;
      this.endSpans(draft, () => true);
      play.resumeOwnHistory();
    }
    // Commands flow again after one round trip for the room state, and another to ask for them.
    this.onTimeAtMs.fill(roster.time.awakeMs + 2 * roster.worstRoundTripMs());
    this.publish(roomState, draft);
  }

  update(roomState: RoomState, stale: boolean): void {
    const { roster, play } = this.host;
    if (stale !== roomState.stale) this.revise((draft) => Object.assign(draft, { stale }));
    else if (roomState.members.some((member) => isPresent(member) && roster.isLost(member))) {
      this.revise((draft) => this.markLost(roomState, draft));
    } else if (play?.session) this.fillSeats(roomState, play);
  }

  answer(peer: Peer, knock: Message<'knock'>): void {
    const reason = knock.version === this.host.version ? this.letIn(peer, knock) : 'wrong-version';
    if (reason) peer.sendAttempt({ type: 'refusal', reason, visit: knock.visit });
  }

  grant(memberId: string, wish: Message<'rename' | 'chooseSeat' | 'goodbye'>): void {
    const { roomState } = this.host.roster;
    if (wish.type === 'goodbye' && memberId === roomState?.coordinator)
      this.resigned = coordinatorOf(roomState).peerId;
    this.revise((draft) => {
      const member = memberById(draft, memberId);
      if (!member || !isPresent(member)) return false;
      if (wish.type === 'rename') member.name = cleanText(wish.name, MAX_NAME_LENGTH) || member.name;
      else if (wish.type === 'chooseSeat') chooseSeat(draft, member, wish.seat, this.isForfeit);
      else draft.members = draft.members.filter((other) => other !== member);
      return true;
    });
  }

  readonly isForfeit: IsForfeit = ({ id }) => {
    const { roster } = this.host;
    const member = roster.roomState && memberById(roster.roomState, id);
    return !member || !roster.roomState?.match || roster.silentMs(member) > KEEP_SEAT_MS;
  };

  private letIn(peer: Peer, knock: Message<'knock'>): Message<'refusal'>['reason'] | null {
    const { roster, play } = this.host;
    const { peerId } = peer.link;
    const id = memberIdOf(knock.secret);
    const last = peer.member;
    if (last && (knock.visit < last.visit || (knock.visit === last.visit && isPresent(last)))) return null;
    const holder = memberById(roster.roomState as RoomState, id);
    if (holder && isPresent(holder) && holder.peerId !== peerId) {
      // A reload and a duplicated tab bring the same secret. Only the first leaves its old self silent.
      if (roster.heardAtMs(holder) > peer.openedAtMs + LOST_MS) return 'secret-in-use';
      if (roster.mesh.find(holder.peerId) || roster.silentMs(holder) < CLOSED_TAB_MS) return null;
    }
    const name = cleanText(knock.name, MAX_NAME_LENGTH);
    const arrival: MemberRecord = { id, peerId, visit: knock.visit, name, seat: null, presence: 'present' };
    let refusal = null;
    this.revise((draft) => {
      refusal = admit(draft, arrival, knock.spectate, this.isForfeit);
      if (refusal || !knock.evenSplit || !draft.match || arrival.seat === null) return !refusal;
      if (this.splitThrottle.allows(roster.time.nowMs, SAME_SPLIT_MS))
        play?.takeBackPoints(draft.match, arrival.seat);
      return true;
    });
    return refusal;
  }

  private markLost(roomState: RoomState, draft: RoomState): void {
    roomState.members.forEach((member, index) => {
      if (isPresent(member) && this.host.roster.isLost(member)) draft.members[index].presence = 'away';
    });
    draft.members = draft.members.filter(({ peerId }) => peerId !== this.resigned);
  }

  /** Whatever the edit was, a seat whose holder it changed goes to a bot. */
  private publish(roomState: RoomState, draft: RoomState): void {
    this.endSpans(draft, (seat) => {
      const holder = draft.members.find((member) => member.seat === seat && isPresent(member));
      return !holder || !lists(roomState, holder) || memberById(roomState, holder.id)?.seat !== seat;
    });
    if (draft.settings !== roomState.settings || draft.match?.id !== roomState.match?.id)
      draft.configId = randomId(this.host.random);
    draft.lostMatch &&= draft.match === null;
    draft.revision++;
    this.host.adopt(draft);
  }

  private endSpans({ match }: RoomState, isOver: (seat: number) => boolean): void {
    const session = this.host.play?.session;
    if (!match?.started || !session) return;
    for (const span of match.spans) {
      if (span.end === OPEN && isOver(span.seat)) endSpan(span, session, this.noticeTick());
    }
    forgetOldSpans(match, session.confirmedTick);
  }

  /** Starts the match, seats whoever is ready, and unseats whoever holds up confirmation. */
  private fillSeats(roomState: RoomState, play: RoomMatch<S>): void {
    const { roster, random } = this.host;
    const { record, session } = play;
    const late = this.lateSpanId(play);
    if (late !== null && session) {
      this.revise(({ match }) => {
        for (const span of match?.spans ?? [])
          if (span.id === late) endSpan(span, session, this.noticeTick());
      });
      return;
    }
    const unseated = roomState.members.filter(
      (member) => isPresent(member) && member.seat !== null && !openSpanOf(record, member.seat),
    );
    if (record.started && unseated.length === 0) return;
    const readyMask = roster.readyMask(play.isReady, true);
    const ready = unseated.filter((member) => readyMask & (1 << roomState.members.indexOf(member)));
    const waits = ready.length < unseated.length && roster.time.awakeMs - play.loadedAtMs < START_WAIT_MS;
    if (record.started ? ready.length === 0 : waits) return;
    this.revise(({ match }) => {
      if (!match) return;
      for (const { seat } of ready) {
        beginSpan(match, seat as number, match.started ? this.noticeTick() : 0, random);
        this.onTimeAtMs[seat as number] = roster.time.awakeMs + roster.worstRoundTripMs();
      }
      match.started = true;
    });
  }

  private lateSpanId({ session }: RoomMatch<S>): number | null {
    if (!session) return null;
    const { awakeMs } = this.host.roster.time;
    const dueTick = session.tick - LATE_TICKS - this.host.roster.worstRoundTripMs() / TICK_MS;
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
    const { play, roster } = this.host;
    return (play?.session?.tick ?? 0) + NOTICE_TICKS + Math.ceil(roster.worstRoundTripMs() / 2 / TICK_MS);
  }
}

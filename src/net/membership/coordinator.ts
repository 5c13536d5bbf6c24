import type { Peer } from '../link/peer.ts';
import { DARK_MS } from '../link/uptime.ts';
import { Throttle } from '../rate-limit.ts';
import { pack } from '../wire/message-pack.ts';
import { MAX_NAME_LENGTH, type Message } from '../wire/messages.ts';
import type { MemberRecord, RoomState } from '../wire/records.ts';
import { admit } from './admission.ts';
import { cleanText } from './clean-text.ts';
import type { Decision } from './decision.ts';
import { createSecret, type Identity, memberIdOf, randomId } from './identity.ts';
import { coordinatorOf, copyRoomState, isPresent, memberById } from './room-state.ts';
import type { Roster } from './roster.ts';
import { chooseSeat, type Seating, type SeatingPolicy } from './seating.ts';

/** An absent player keeps their seat for this long. In the lobby, someone who needs it can take it sooner. */
const KEEP_SEAT_MS = 120_000;
/** The members of one split ask to join together, and its points are taken back once. */
const SAME_SPLIT_MS = 3000;

export type Wish = Message<'rename' | 'chooseSeat' | 'goodbye'>;

/** Drafts the room states that this peer writes: when it founds a room, takes one over, or coordinates it. */
export class Coordinator {
  readonly seating: Seating;
  private readonly roster: Roster;
  private readonly identity: Identity;
  private readonly random: () => number;
  /** The peer id of a coordinator who said goodbye, and so needs no seat kept if we take over. */
  private resigned: string | undefined;
  private readonly splitThrottle = new Throttle();

  constructor(roster: Roster, identity: Identity, random: () => number, policy: SeatingPolicy) {
    this.roster = roster;
    this.identity = identity;
    this.random = random;
    this.seating = { policy, isForfeit: (member) => this.isForfeit(member) };
  }

  found(seatCount: number): Decision {
    const { secret, name, spectate } = this.identity;
    const id = memberIdOf(secret);
    const peerId = this.roster.mesh.transport.id;
    const roomState: RoomState = {
      roomKey: createSecret(this.random),
      epoch: 0,
      term: randomId(this.random),
      revision: 0,
      coordinator: id,
      stale: false,
      lostMatch: false,
      locked: false,
      seatCount,
      settings: pack(null),
      configId: randomId(this.random),
      members: [{ id, peerId, visit: 0, name, seat: spectate ? null : 0, presence: 'present' }],
      match: null,
    };
    return { type: 'adopt', roomState, wasAdmitted: false };
  }

  /** Whoever `isLeftBehind` is not listed in the new term. */
  takeOver(roomState: RoomState, stale: boolean, isLeftBehind: (member: MemberRecord) => boolean): Decision {
    const draft = copyRoomState(roomState);
    draft.epoch++;
    draft.term = randomId(this.random);
    draft.coordinator = (this.roster.me as MemberRecord).id;
    draft.stale = stale;
    this.markAway(roomState, draft, isLeftBehind);
    return { type: 'takeOver', draft };
  }

  /** Edits a copy of the room state, if this peer is the coordinator and `edit` does not return false. */
  revise(edit: (draft: RoomState) => unknown): Decision | null {
    const { roomState, isCoordinator } = this.roster;
    if (!roomState || !isCoordinator) return null;
    const draft = copyRoomState(roomState);
    return edit(draft) === false ? null : { type: 'publish', draft };
  }

  /** Numbers a draft as the revision after `previous`. */
  finish(previous: RoomState, draft: RoomState): RoomState {
    if (draft.settings !== previous.settings || draft.match?.id !== previous.match?.id)
      draft.configId = randomId(this.random);
    draft.lostMatch &&= draft.match === null;
    draft.revision++;
    return draft;
  }

  update(roomState: RoomState, stale: boolean): Decision | null {
    if (stale !== roomState.stale) return this.revise((draft) => Object.assign(draft, { stale }));
    const isLost = (member: MemberRecord) => isPresent(member) && this.roster.isLost(member);
    if (roomState.members.some(isLost))
      return this.revise((draft) => this.markAway(roomState, draft, isLost));
    // The member stays listed, so that a locked room still lets them back.
    const expired = roomState.members.findIndex(
      (member) => member.seat !== null && !isPresent(member) && this.roster.silentMs(member) > KEEP_SEAT_MS,
    );
    return expired < 0 ? null : this.revise((draft) => Object.assign(draft.members[expired], { seat: null }));
  }

  grant(memberId: string, wish: Wish): Decision | null {
    const { roomState } = this.roster;
    if (wish.type === 'goodbye' && memberId === roomState?.coordinator)
      this.resigned = coordinatorOf(roomState).peerId;
    return this.revise((draft) => {
      const member = memberById(draft, memberId);
      if (!member || !isPresent(member)) return false;
      if (wish.type === 'rename') member.name = cleanText(wish.name, MAX_NAME_LENGTH) || member.name;
      else if (wish.type === 'chooseSeat') chooseSeat(draft, member, wish.seat, this.seating);
      else draft.members = draft.members.filter((other) => other !== member);
      return true;
    });
  }

  /**
   * Answers the join request of `peerId`, which came by way of `peer`, with a refusal or a room state that
   * lists it.
   */
  answer(roomState: RoomState, peer: Peer, peerId: string, request: Message<'knock'>): Decision | null {
    const { roster } = this;
    const { visit } = request;
    const isDirect = peer.link.peerId === peerId;
    const refuse = (reason: Message<'refusal'>['reason']) => {
      const message = { type: 'refusal', reason, visit } as const;
      peer.sendAttempt(isDirect ? message : { type: 'forward', peerId, message });
      return null;
    };
    if (request.version !== this.identity.version) return refuse('wrong-version');
    const last = roomState.members.find((member) => member.peerId === peerId);
    const isAnswered = last && (visit < last.visit || (visit === last.visit && isPresent(last)));
    if (isAnswered) return null;

    const id = memberIdOf(request.secret);
    const holder = memberById(roomState, id);
    if (holder && isPresent(holder) && holder.peerId !== peerId) {
      // A reload and a duplicated tab bring the same secret. Only a reload leaves the earlier page silent.
      // A sponsored request comes seconds after the page first called.
      const calledAtMs = isDirect ? peer.openedAtMs : roster.time.awakeMs - 2 * DARK_MS;
      if (roster.heardAtMs(holder) > calledAtMs + DARK_MS) return refuse('secret-in-use');
      if (!roster.isLost(holder, DARK_MS)) return null;
    }

    const name = cleanText(request.name, MAX_NAME_LENGTH);
    const arrival: MemberRecord = { id, peerId, visit, name, seat: null, presence: 'present' };
    const draft = copyRoomState(roomState);
    const refusal = admit(draft, arrival, request.spectate, this.seating);
    if (refusal) return refuse(refusal);
    const { seat } = arrival;
    if (
      request.evenSplit &&
      draft.match &&
      seat !== null &&
      this.splitThrottle.allows(roster.time.nowMs, SAME_SPLIT_MS)
    )
      return { type: 'mergeEvenSplit', draft, seat };
    return { type: 'publish', draft };
  }

  private isForfeit({ id }: MemberRecord): boolean {
    const { roster } = this;
    const member = roster.roomState && memberById(roster.roomState, id);
    return !member || !roster.roomState?.match || roster.silentMs(member) > KEEP_SEAT_MS;
  }

  private markAway(roomState: RoomState, draft: RoomState, isAway: (member: MemberRecord) => boolean): void {
    roomState.members.forEach((member, index) => {
      if (isPresent(member) && isAway(member)) draft.members[index].presence = 'away';
    });
    draft.members = draft.members.filter(({ peerId }) => peerId !== this.resigned);
  }
}

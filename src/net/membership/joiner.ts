import { Backoff } from '../backoff.ts';
import type { Peer } from '../link/peer.ts';
import { DARK_MS } from '../link/uptime.ts';
import { mark } from '../marks.ts';
import { Throttle } from '../rate-limit.ts';
import type { ClaimOutcome, DialFailure } from '../transport.ts';
import type { CloseReason } from '../types.ts';
import type { Message } from '../wire/messages.ts';
import type { RoomState } from '../wire/records.ts';
import type { Decision } from './decision.ts';
import { createSecret, type Identity } from './identity.ts';
import { coordinatorOf, isPresent, lists } from './room-state.ts';
import type { Roster } from './roster.ts';
import { canSponsor } from './sponsor.ts';

const REQUEST_INTERVAL_MS = 60;
/** How long a join request stands without being repeated. */
const REQUEST_LIFE_MS = 1000;
/** A peer that has not answered for this long is given up, and the code is dialled again. */
const NO_ANSWER_MS = 4000;
const FIRST_REDIAL_MS = 1000;
const LONGEST_REDIAL_MS = 4000;
/** After a coordinator dies, signalling takes about 10 s to free the code for the next one. */
const CODE_HANDOVER_MS = 15_000;
const GIVE_UP_MS = 30_000;
const VISIT_HOLDER_MS = 5000;
/** Time for a link to the coordinator itself to open, before we ask through a sponsor. */
const DIRECT_WAIT_MS = 1500;
/** From when we dial the code: time for the coordinator to miss our call, and for another member to call back. */
const CALL_BACK_MS = 7000;

/** What the room wants to hear while it is being created or entered. */
export interface Entry {
  /** `RoomOptions.keepTrying`. */
  keepTrying(failure: DialFailure): boolean;
  onFailure(reason: CloseReason): void;
}

/** The way into a room: by its code at first, and later into the part of a split room that prevails. */
export class Joiner {
  /** The peer that we are asking to admit us, or are about to. */
  target: string | null = null;
  /** The member who told us of the target, and who could take our request to it. */
  private sponsor: Peer | undefined;
  private evenSplit = false;
  private readonly roster: Roster;
  private readonly identity: Identity;
  private readonly random: () => number;
  /** Dials end outside any update, so their failure cannot be returned. */
  private entry: Entry = { keepTrying: () => false, onFailure() {} };
  private readonly redials = new Backoff(FIRST_REDIAL_MS, LONGEST_REDIAL_MS);
  private visit = 0;
  /** All times are on the awake clock. */
  private targetAtMs = -Infinity;
  private newTargetAtMs = -Infinity;
  /** A call that reached the room but did not open. It is a failure if nobody calls back. */
  private missedCall: { readonly failure: DialFailure; readonly dueAtMs: number } | null = null;
  private askedAtMs = -Infinity;
  private dialAtMs = Infinity;
  private giveUpAtMs = GIVE_UP_MS;
  private holdsCode = false;
  private readonly holderThrottle = new Throttle();

  constructor(roster: Roster, identity: Identity, random: () => number) {
    this.roster = roster;
    this.identity = identity;
    this.random = random;
  }

  get isAsking(): boolean {
    return this.roster.time.awakeMs - this.askedAtMs < REQUEST_LIFE_MS;
  }

  /** For a new room. It is founded only once its code is ours. */
  claimCode(onClaimed: () => void, entry: Entry): void {
    this.entry = entry;
    this.holdCode(true, (outcome) => {
      if (outcome === 'claimed') onClaimed();
      else if (outcome === 'taken') entry.onFailure('code-taken');
      // The transport tries again by itself.
      else if (!this.asksToGoOn(outcome)) entry.onFailure(outcome);
    });
  }

  enterByCode(entry: Entry): void {
    this.entry = entry;
    this.dialCode();
  }

  private dialCode(): void {
    this.dialAtMs = Infinity;
    const dueAtMs = this.roster.time.awakeMs + CALL_BACK_MS;
    this.roster.mesh.dial('code', (result) => {
      if (this.roster.roomState) return;
      if (typeof result !== 'string') this.aim(result.link.peerId);
      else if (result === 'never-opened' || result === 'relay-needed')
        this.missedCall = { failure: result, dueAtMs };
      else this.failed(result);
    });
  }

  update(): Decision | null {
    const { roomState, mesh, time } = this.roster;
    const peer = this.target === null ? undefined : mesh.find(this.target);
    if (!roomState && peer) this.ask(peer);
    else if (!roomState) this.askThroughSponsor();
    const silentMs = Math.min(time.awakeMs - this.targetAtMs, peer?.meter.silentMs ?? Infinity);
    // If the coordinator dies just after listing us, the other members still dial us, and know its successor.
    // They also dial us if our own call did not open.
    const needsCaller = !roomState && (peer ? silentMs > DARK_MS : this.target === null);
    const caller = needsCaller && mesh.peers.find(({ isWorking }) => isWorking);
    if (caller) {
      if (peer) mark('joinerAsksCaller');
      this.aim(caller.link.peerId);
    } else if (this.target !== null && silentMs > NO_ANSWER_MS) {
      this.target = null;
      this.dialAtMs = time.awakeMs;
      if (!roomState) this.asksToGoOn('no-answer');
    }
    if (roomState) return null;
    if (time.awakeMs > this.giveUpAtMs && !this.asksToGoOn('no-answer'))
      return { type: 'close', reason: 'no-answer' };
    if (this.missedCall && this.target === null && time.awakeMs >= this.missedCall.dueAtMs) {
      const { failure } = this.missedCall;
      this.missedCall = null;
      this.failed(failure);
    } else if (time.awakeMs >= this.dialAtMs) this.dialCode();
    return null;
  }

  /** Asks the coordinator of a room state that ours yields to, each time that the room state comes. */
  yieldTo(theirs: RoomState, sender: Peer, evenSplit: boolean): void {
    const { peerId } = coordinatorOf(theirs);
    // A second candidate must wait, or each request would cancel the answer to the last.
    if (peerId !== this.target && this.isAsking) return;
    this.aim(peerId);
    this.evenSplit = evenSplit;
    if (sender.link.peerId === peerId) this.ask(sender);
    else if (!this.roster.mesh.find(peerId)?.isWorking) {
      if (!this.sponsor || !canSponsor(this.sponsor)) this.sponsor = sender;
      this.askThroughSponsor();
    }
  }

  /** Whether the room state answers our latest join request. */
  isAnsweredBy(roomState: RoomState, sender: Peer): boolean {
    const stay = { peerId: this.roster.mesh.transport.id, visit: this.visit };
    return (
      this.speaksForTarget(sender) &&
      this.target === coordinatorOf(roomState).peerId &&
      lists(roomState, stay)
    );
  }

  entered(): void {
    this.target = null;
    this.sponsor = undefined;
    this.askedAtMs = -Infinity;
  }

  redirected(sender: Peer, { peerId }: Message<'redirect'>): void {
    if (this.roster.roomState || sender.link.peerId !== this.target) return;
    this.aim(peerId);
    this.sponsor = sender;
  }

  refused(sender: Peer, { reason, visit }: Message<'refusal'>): Decision | null {
    const { roomState } = this.roster;
    const isAlone = roomState?.members.filter(isPresent).length === 1;
    const mayRemove = sender.member !== undefined && (isAlone || sender.member.id === roomState?.coordinator);
    if (!this.speaksForTarget(sender) && !(reason === 'removed' && mayRemove))
      this.roster.mesh.dropped.unauthorised++;
    else if (reason !== 'secret-in-use') return { type: 'close', reason };
    else if (visit === this.visit) {
      this.identity.secret = createSecret(this.random);
      this.visit++;
    }
    return null;
  }

  /** Claims the room code while this peer is the coordinator, and releases it otherwise. */
  holdCode(hold: boolean, onFirstOutcome?: (outcome: ClaimOutcome) => void): void {
    if (hold === this.holdsCode) return;
    this.holdsCode = hold;
    if (!hold) {
      this.roster.mesh.transport.releaseCode();
      return;
    }
    this.roster.mesh.transport.claimCode((outcome) => {
      if (!this.roster.roomState) onFirstOutcome?.(outcome);
      else if (outcome === 'taken') this.visitHolder();
    });
  }

  /** Dials whoever holds our code. It may be another part of this room, with no member whose address we know. */
  private visitHolder(): void {
    const { mesh, time } = this.roster;
    if (!this.holderThrottle.allows(time.nowMs, VISIT_HOLDER_MS)) return;
    mesh.dial('code', (holder) => {
      if (typeof holder !== 'string') holder.related = true;
    });
  }

  private aim(peerId: string): void {
    if (peerId !== this.target) {
      this.visit++;
      this.sponsor = undefined;
      this.newTargetAtMs = this.roster.time.awakeMs;
    }
    this.target = peerId;
    this.targetAtMs = this.roster.time.awakeMs;
  }

  private speaksForTarget(peer: Peer): boolean {
    return (
      this.target !== null && (peer.link.peerId === this.target || (peer === this.sponsor && this.isAsking))
    );
  }

  private askThroughSponsor(): void {
    const { sponsor } = this;
    const isDue = this.target !== null && this.roster.time.awakeMs - this.newTargetAtMs > DIRECT_WAIT_MS;
    if (sponsor && isDue && canSponsor(sponsor)) this.ask(sponsor);
  }

  private ask(peer: Peer): void {
    const { awakeMs } = this.roster.time;
    if (awakeMs - this.askedAtMs < peer.repeatMs(REQUEST_INTERVAL_MS)) return;
    this.askedAtMs = awakeMs;
    const { version, secret, name, spectate } = this.identity;
    const { visit, evenSplit } = this;
    const message = { type: 'knock', version, secret, name, spectate, visit, evenSplit } as const;
    const peerId = this.roster.mesh.transport.id;
    peer.sendAttempt(peer.link.peerId === this.target ? message : { type: 'forward', peerId, message });
  }

  /** A wrong code fails at once. One that worked before may be between two coordinators. */
  private failed(failure: DialFailure): void {
    const { awakeMs } = this.roster.time;
    const workedBefore = this.identity.isReturning || this.visit > 0;
    if (this.asksToGoOn(failure) || (workedBefore && awakeMs < CODE_HANDOVER_MS))
      this.dialAtMs = this.redials.fail(awakeMs);
    else this.entry.onFailure(failure);
  }

  private asksToGoOn(failure: DialFailure): boolean {
    const goesOn = this.entry.keepTrying(failure);
    if (goesOn) this.giveUpAtMs = this.roster.time.awakeMs + GIVE_UP_MS;
    return goesOn;
  }
}

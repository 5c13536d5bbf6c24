import { Backoff } from '../backoff.ts';
import { AWAY_MS, DARK_MS, REPEAT_MS, WINDOW_MS } from '../durations.ts';
import type { Peer } from '../link/peer.ts';
import { Throttle } from '../rate-limit.ts';
import type { ClaimOutcome, DialFailure } from '../transport.ts';
import type { CloseReason } from '../types.ts';
import { KNOCK_PADDING, type Message } from '../wire/messages.ts';
import { Flag } from '../wire/packet.ts';
import type { RoomState } from '../wire/records.ts';
import type { Decision } from './decision.ts';
import { createSecret, type Identity, type Proof, prove } from './identity.ts';
import { isPresent } from './room-state.ts';
import type { Roster } from './roster.ts';

/** A contact that has not let us in for this long is given up, and the code is dialled again. */
const NO_ANSWER_MS = AWAY_MS - DARK_MS;
/** Signalling takes about 10 s to free a dead host's code, and the room 5 s to find another host. */
const CODE_HANDOVER_MS = WINDOW_MS + AWAY_MS;
const JOIN_LIMIT_MS = 30_000;
/** From when we dial the code: time for the host to miss our call, and for another member to call back. */
const CALL_BACK_MS = AWAY_MS + 2 * DARK_MS;

/** What the room wants to hear while it is being created or entered. */
export interface Entry {
  /** `RoomOptions.keepTrying`. */
  keepTrying(failure: DialFailure): boolean;
  onFailure(reason: CloseReason): void;
}

/** The way into a room: by its code at first, and later into a branch that ours yields to. */
export class Joiner {
  /** The member whom we are asking to let us in. */
  contact: Peer | undefined;
  /** Dials end outside any update, so their failure cannot be returned. */
  private entry: Entry = { keepTrying: () => false, onFailure() {} };
  private readonly redials = new Backoff(DARK_MS, NO_ANSWER_MS);
  private readonly challenges = new WeakMap<Peer, string>();
  private proof: Proof | undefined;
  private visit = 1;
  private hasMetRoom = false;
  /** All times are on the awake clock. */
  private contactEndsAtMs = -Infinity;
  /** A call that reached the room but did not open. It is a failure if nobody calls back. */
  private missedCall: { readonly failure: DialFailure; readonly dueAtMs: number } | null = null;
  private dialAtMs = Infinity;
  private giveUpAtMs = JOIN_LIMIT_MS;
  private holdsCode = false;
  private askThrottle = new Throttle();
  private readonly holderThrottle = new Throttle();

  constructor(
    private readonly roster: Roster,
    private readonly identity: Identity,
    private readonly random: () => number,
  ) {}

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

  update(): Decision | null {
    const { roomState, mesh, time } = this.roster;
    if (this.contact && time.awakeMs > this.contactEndsAtMs) {
      this.contact = undefined;
      if (!roomState) this.dialAtMs = time.awakeMs;
      if (!roomState) this.asksToGoOn('no-answer');
    }
    this.ask();
    if (roomState) return null;
    // Other members dial us if our own call did not open, or if our contact died just after listing us.
    const isServed = this.contact?.isWorking && this.contact.has(Flag.HearsLeader);
    const caller = !isServed && mesh.peers.find((peer) => peer.isWorking && peer.has(Flag.HearsLeader));
    if (caller) this.turnTo(caller, NO_ANSWER_MS);

    if (time.awakeMs > this.giveUpAtMs && !this.asksToGoOn('no-answer'))
      return { type: 'close', reason: 'no-answer' };
    if (this.contact) return null;
    if (this.missedCall && time.awakeMs >= this.missedCall.dueAtMs) {
      const { failure } = this.missedCall;
      this.missedCall = null;
      this.failed(failure);
    } else if (time.awakeMs >= this.dialAtMs) this.dialCode();
    return null;
  }

  /** Asks a member of the branch that ours yields to. The request lapses unless this is called again. */
  yieldTo(peer: Peer): void {
    if (peer.has(Flag.HearsLeader) && (!this.contact || this.contact === peer))
      this.turnTo(peer, DARK_MS + peer.repeatMs(0));
  }

  challenged(peer: Peer, { challenge }: Message<'challenge'>): void {
    if (this.challenges.has(peer)) return;
    this.challenges.set(peer, challenge);
    this.askThrottle = new Throttle();
    this.ask();
  }

  /** Whether the room state answers our latest request. */
  isAnsweredBy({ members }: RoomState, sender: Peer): boolean {
    const { id } = this.roster.mesh.transport;
    return (
      sender === this.contact &&
      members.some((member) => isPresent(member) && member.peerId === id && member.visit === this.visit)
    );
  }

  entered(): void {
    this.contact = undefined;
    this.visit++;
  }

  refused(sender: Peer, { reason, visit }: Message<'refusal'>): Decision | null {
    const { roster } = this;
    const mayRemove =
      sender.member !== undefined && (roster.isLeader ? !sender.isPresent : roster.speaksForLeader(sender));
    if (sender !== this.contact && !(reason === 'removed' && mayRemove)) roster.mesh.dropped.unauthorised++;
    else if (reason !== 'secret-in-use') return { type: 'close', reason };
    else if (visit === this.visit) {
      this.identity.secret = createSecret(this.random);
      this.proof = undefined;
      this.visit++;
    }
    return null;
  }

  /** Claims the room code while this peer is the host, and releases it otherwise. */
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

  /** Dials whoever holds our code: another branch of this room, or a room that was founded while we were gone. */
  private visitHolder(): void {
    const { mesh, time } = this.roster;
    if (!this.holderThrottle.allows(time.nowMs, AWAY_MS)) return;
    mesh.dial('code', (holder) => {
      if (typeof holder !== 'string') holder.holdsCode = true;
    });
  }

  private dialCode(): void {
    this.dialAtMs = Infinity;
    const dueAtMs = this.roster.time.awakeMs + CALL_BACK_MS;
    this.roster.mesh.dial('code', (result) => {
      if (this.roster.roomState) return;
      if (typeof result !== 'string') this.turnTo(result, NO_ANSWER_MS);
      else if (result === 'never-opened' || result === 'relay-needed')
        this.missedCall = { failure: result, dueAtMs };
      else this.failed(result);
    });
  }

  private turnTo(peer: Peer, forMs: number): void {
    this.contact = peer;
    this.contactEndsAtMs = this.roster.time.awakeMs + forMs;
    this.missedCall = null;
    this.hasMetRoom = true;
    this.ask();
  }

  private ask(): void {
    const { contact, visit, roster } = this;
    if (!contact || !this.askThrottle.allows(roster.time.nowMs, contact.repeatMs(REPEAT_MS))) return;
    const { version, secret, name, spectate, localPlayers } = this.identity;
    const challenge = this.challenges.get(contact);
    if (challenge === undefined) {
      contact.sendAttempt({ type: 'knock', version, visit, ...KNOCK_PADDING });
      return;
    }
    if (this.proof?.challenge !== challenge)
      this.proof = prove(secret, challenge, roster.mesh.transport.id, contact.link.peerId);
    contact.sendAttempt({ type: 'join', version, visit, name, spectate, localPlayers, ...this.proof });
  }

  /** A wrong code fails at once. One that worked before may be between two hosts. */
  private failed(failure: DialFailure): void {
    const { awakeMs } = this.roster.time;
    const workedBefore = this.identity.isReturning || this.hasMetRoom;
    if (this.asksToGoOn(failure) || (workedBefore && awakeMs < CODE_HANDOVER_MS))
      this.dialAtMs = this.redials.fail(awakeMs);
    else this.entry.onFailure(failure);
  }

  private asksToGoOn(failure: DialFailure): boolean {
    const goesOn = this.entry.keepTrying(failure);
    if (goesOn) this.giveUpAtMs = this.roster.time.awakeMs + JOIN_LIMIT_MS;
    return goesOn;
  }
}

import type { Peer } from '../link/peer.ts';
import { LOST_MS } from '../link/uptime.ts';
import { Throttle } from '../rate-limit.ts';
import type { ClaimOutcome, DialFailure } from '../transport.ts';
import type { CloseReason } from '../types.ts';
import type { Message } from '../wire/messages.ts';
import { createSecret } from './identity.ts';
import { coordinatorOf, isPresent, lists, type RoomState } from './room-state.ts';
import type { Roster } from './roster.ts';

const KNOCK_INTERVAL_MS = 60;
/** How long a knock stands without being repeated. */
const KNOCK_LIFE_MS = 1000;
/** A joiner that has not answered for this long is given up, and the code is dialled again. */
const DEAD_DOOR_MS = 4000;
const REDIAL_MS = 1000;
/** After a coordinator dies, signalling takes about 10 s to free the code for the next one. */
const CODE_HANDOVER_MS = 15_000;
const GIVE_UP_MS = 30_000;
const VISIT_HOLDER_MS = 5000;

export interface Visitor {
  readonly version: string;
  readonly spectate: boolean;
  readonly isReturning: boolean;
  name: string;
  secret: string;
  random(): number;
  close(reason: CloseReason): void;
}

/** The way into a room: by its code at first, and later into the part of a split room that prevails. */
export class Joiner {
  /** Whom we are knocking on, or about to. */
  target: string | null = null;
  private evenSplit = false;
  private readonly roster: Roster;
  private readonly visitor: Visitor;
  private visit = 0;
  /** All times are on the awake clock. */
  private targetAtMs = -Infinity;
  private knockedAtMs = -Infinity;
  private dialAtMs = Infinity;
  private holdsCode = false;
  private readonly holderThrottle = new Throttle();

  constructor(roster: Roster, visitor: Visitor) {
    this.roster = roster;
    this.visitor = visitor;
  }

  get isKnocking(): boolean {
    return this.roster.time.awakeMs - this.knockedAtMs < KNOCK_LIFE_MS;
  }

  enterByCode(): void {
    this.dialAtMs = Infinity;
    this.roster.mesh.dial('code', (result) => {
      if (this.roster.roomState) return;
      if (typeof result === 'string') this.failed(result);
      else this.aim(result.link.peerId);
    });
  }

  update(): void {
    const { roomState, mesh, time } = this.roster;
    const peer = this.target === null ? undefined : mesh.find(this.target);
    if (!roomState && peer) this.knock(peer);
    const silentMs = Math.min(time.awakeMs - this.targetAtMs, peer?.meter.silentMs ?? Infinity);
    // Members call on a newcomer who was listed just before the coordinator died, and know who is next.
    const caller = !roomState && peer && silentMs > LOST_MS && mesh.peers.find(({ meter }) => meter.working);
    if (caller) this.aim(caller.link.peerId);
    else if (this.target !== null && silentMs > DEAD_DOOR_MS) {
      this.target = null;
      this.dialAtMs = time.awakeMs;
    }
    if (roomState) return;
    if (time.awakeMs > GIVE_UP_MS) this.visitor.close('no-answer');
    else if (time.awakeMs >= this.dialAtMs) this.enterByCode();
  }

  /** Asks the coordinator of a room state that ours yields to. It must be the one who sent it. */
  yieldTo(theirs: RoomState, sender: Peer, evenSplit: boolean): void {
    const { peerId } = coordinatorOf(theirs);
    // A second candidate must wait, or each knock would cancel the answer to the last.
    if (peerId !== this.target && this.isKnocking) return;
    this.aim(peerId);
    this.evenSplit = evenSplit;
    if (sender.link.peerId === peerId) this.knock(sender);
  }

  /** Whether the room state answers our latest knock. */
  admits(roomState: RoomState): boolean {
    const stay = { peerId: this.roster.mesh.transport.id, visit: this.visit };
    return this.target === coordinatorOf(roomState).peerId && lists(roomState, stay);
  }

  entered(): void {
    this.target = null;
    this.knockedAtMs = -Infinity;
  }

  redirected(sender: Peer, { peerId }: Message<'redirect'>): void {
    if (!this.roster.roomState && sender.link.peerId === this.target) this.aim(peerId);
  }

  /** Returns false if the sender has no standing to refuse us. */
  refused(sender: Peer, { reason, visit }: Message<'refusal'>): boolean {
    const { roomState } = this.roster;
    const isAlone = roomState?.members.filter(isPresent).length === 1;
    const mayRemove = sender.member !== undefined && (isAlone || sender.member.id === roomState?.coordinator);
    if (sender.link.peerId !== this.target && !(reason === 'removed' && mayRemove)) return false;
    if (reason !== 'secret-in-use') this.visitor.close(reason);
    else if (visit === this.visit) {
      this.visitor.secret = createSecret(this.visitor.random);
      this.visit++;
    }
    return true;
  }

  /** Keeps the code on the coordinator. */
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

  /** Whoever has our code may be another part of this room, all of whose members are new to us. */
  private visitHolder(): void {
    const { mesh, time } = this.roster;
    if (!this.holderThrottle.allows(time.nowMs, VISIT_HOLDER_MS)) return;
    mesh.dial('code', (holder) => {
      if (typeof holder !== 'string') holder.related = true;
    });
  }

  private aim(peerId: string): void {
    if (peerId !== this.target) this.visit++;
    this.target = peerId;
    this.targetAtMs = this.roster.time.awakeMs;
  }

  private knock(peer: Peer): void {
    const { awakeMs } = this.roster.time;
    if (awakeMs - this.knockedAtMs < KNOCK_INTERVAL_MS) return;
    this.knockedAtMs = awakeMs;
    const { version, secret, name, spectate } = this.visitor;
    peer.sendAttempt({
      type: 'knock',
      version,
      secret,
      name,
      spectate,
      visit: this.visit,
      evenSplit: this.evenSplit,
    });
  }

  /** A wrong code fails at once. One that worked before may be between two coordinators. */
  private failed(failure: DialFailure): void {
    const { awakeMs } = this.roster.time;
    const workedBefore = this.visitor.isReturning || this.visit > 0;
    if (workedBefore && awakeMs < CODE_HANDOVER_MS) this.dialAtMs = awakeMs + REDIAL_MS;
    else this.visitor.close(failure);
  }
}

import { Backoff } from '../backoff.ts';
import { DARK_MS, GIVE_UP_MS, WINDOW_MS } from '../durations.ts';
import type { DialFailure, DialTarget, Link, Transport } from '../transport.ts';
import type { DropReason } from '../types.ts';
import { MalformedMessage } from '../wire/bits.ts';
import { type Control, MAX_ID_LENGTH, MAX_MESSAGE_BYTES } from '../wire/messages.ts';
import { isPacket, type Packet } from '../wire/packet.ts';
import { Impairer } from './impairer.ts';
import { Peer } from './peer.ts';
import { type SendRate, sendRateFor } from './send-rate.ts';
import type { Uptime } from './uptime.ts';

const MAX_LINKS = 32;
/** WebRTC may never report a dead link. After this much silence it is closed, and dialled again. */
const DEAD_LINK_MS = WINDOW_MS;
/** Time enough to ask to join, and be answered. */
const STRANGER_MS = 3 * DEAD_LINK_MS;
const FIRST_REDIAL_MS = DARK_MS;
const MAX_REDIAL_MS = GIVE_UP_MS;
/** The lower id dials at once and the higher only after this, so a pair seldom opens two links. */
const DEFER_DIAL_MS = 2 * FIRST_REDIAL_MS;

interface MeshListener {
  called(peerId: string): void;
  opened(peer: Peer): void;
  /** The other end closed the link, or it failed. */
  closed(peer: Peer): void;
  message(peer: Peer, message: Packet | Control): void;
}

/** The links to other peers: dialling, hanging up, and the first checks on all that arrives. */
export class Mesh {
  readonly impairer: Impairer;
  peers: readonly Peer[] = [];
  readonly dropped: Record<DropReason, number> = {
    oversized: 0,
    malformed: 0,
    flood: 0,
    future: 0,
    unauthorised: 0,
  };
  private readonly dials = new Map<string, { dueAtMs: number; readonly backoff: Backoff }>();
  private closed = false;

  constructor(
    readonly transport: Transport,
    private readonly time: Uptime,
    random: () => number,
    private readonly listener: MeshListener,
  ) {
    this.impairer = new Impairer(time, random);
    transport.listen(
      (link) => this.add(link),
      (peerId) => peerId.length <= MAX_ID_LENGTH && listener.called(peerId),
    );
  }

  get sendRate(): SendRate {
    return sendRateFor(this.peers.length);
  }

  /** Of two links to one peer, the one heard from last. */
  find(peerId: string): Peer | undefined {
    let best: Peer | undefined;
    for (const peer of this.peers) {
      if (peer.link.peerId === peerId && !(best && best.meter.silentMs < peer.meter.silentMs)) best = peer;
    }
    return best;
  }

  dial(target: DialTarget, done: (result: Peer | DialFailure) => void): void {
    this.transport.dial(target, (result) => {
      this.time.pulse();
      const outcome = typeof result === 'string' ? result : (this.add(result) ?? 'never-opened');
      if (!this.closed) done(outcome);
    });
  }

  /** Keeps links open to these peers, and hangs up on the dead and on strangers. */
  maintain(wanted: readonly string[]): void {
    const { awakeMs } = this.time;
    for (const peer of this.peers) {
      const ageMs = awakeMs - peer.openedAtMs;
      const isStranger = !wanted.includes(peer.link.peerId) && peer.member?.presence !== 'away';
      const isDead = Math.min(ageMs, peer.meter.silentMs) > DEAD_LINK_MS;
      if (isDead || (isStranger && ageMs > STRANGER_MS)) this.hangUp(peer);
    }
    for (const peerId of this.dials.keys()) if (!wanted.includes(peerId)) this.dials.delete(peerId);
    for (const peerId of wanted) {
      if (this.find(peerId)) this.dials.delete(peerId);
      else this.redial(peerId);
    }
  }

  close(): void {
    this.closed = true;
    this.peers = [];
    this.impairer.flush(Infinity);
    this.transport.close();
  }

  private redial(peerId: string): void {
    const firstWaitMs = this.transport.id < peerId ? 0 : DEFER_DIAL_MS;
    const dial = this.dials.get(peerId) ?? {
      dueAtMs: this.time.nowMs + firstWaitMs,
      backoff: new Backoff(FIRST_REDIAL_MS, MAX_REDIAL_MS),
    };
    this.dials.set(peerId, dial);
    if (this.time.nowMs < dial.dueAtMs) return;
    dial.dueAtMs = Infinity;
    this.dial({ peerId }, () => {
      dial.dueAtMs = dial.backoff.fail(this.time.nowMs);
    });
  }

  private add(link: Link): Peer | undefined {
    this.time.pulse();
    const duplicates = this.peers.filter((peer) => peer.link.peerId === link.peerId);
    // Only one end may choose between two links, or each could close the one that the other keeps.
    const surplus = this.transport.id < link.peerId ? duplicates : duplicates.slice(0, -1);
    for (const peer of surplus) this.hangUp(peer);
    const oldestStranger = this.peers.find((peer) => !peer.isPresent);
    if (this.peers.length >= MAX_LINKS && oldestStranger) this.hangUp(oldestStranger);
    if (this.closed || this.peers.length >= MAX_LINKS || link.peerId.length > MAX_ID_LENGTH) {
      link.close();
      return undefined;
    }
    const peer = new Peer(link, this.time, this.impairer);
    this.peers = [...this.peers, peer];
    this.listener.opened(peer);
    link.onClose = () => {
      this.hangUp(peer);
      this.listener.closed(peer);
    };
    link.onMessage = (bytes) => this.receive(peer, bytes);
    return peer;
  }

  private hangUp(peer: Peer): void {
    this.peers = this.peers.filter((other) => other !== peer);
    peer.link.onMessage = () => {};
    peer.link.onClose = () => {};
    peer.link.close();
  }

  private receive(peer: Peer, bytes: Uint8Array): void {
    // A link does not say which channel a message came by, and only packets are sure to be lossy.
    if (this.closed || (isPacket(bytes) && this.impairer.losesOne())) return;
    this.time.pulse();
    peer.meter.window.receivedBytes += bytes.length;
    if (bytes.length > MAX_MESSAGE_BYTES) this.dropped.oversized++;
    else if (!peer.messages.allows(this.time.nowMs)) this.dropped.flood++;
    else {
      try {
        const message = peer.decode(bytes);
        if (message.type === 'packet' || peer.mayAsk(message.type)) this.listener.message(peer, message);
        else this.dropped.flood++;
      } catch (error) {
        if (!(error instanceof MalformedMessage)) throw error;
        this.dropped.malformed++;
      }
    }
  }
}

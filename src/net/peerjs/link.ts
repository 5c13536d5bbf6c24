import type { Link } from '../transport.ts';
import { DirectPaths, OPEN_TIMEOUT_MS } from './direct-paths.ts';
import { type LinkStatus, readStatus, writeStatus } from './link-status.ts';
import { type FrameListener, LOSSY, type Path, type Payload, PULSE_MS, STATUS } from './path.ts';
import { ReliableStream } from './reliable-stream.ts';

/** How long a new link waits for WebRTC before it tries the relay too. */
const HEAD_START_MS = 2000;
/** A path that has been silent this long is not relied on. Each end sends on every pulse. */
const SILENT_MS = 1000;
/** A link leaves the relay only when WebRTC has worked for this long, so that a flaky path is not used. */
const STEADY_MS = 2000;
/** A shorter silence usually ends by itself, sooner than a new connection would open. */
const REDIAL_AFTER_MS = 3000;
const DEAD_MS = 30_000;
/** How long a closed link may take to deliver its last words, such as why someone was turned away. */
const FLUSH_TIMEOUT_MS = 3000;
/** Commands share the relay's one stream with map transfers, and wait behind all that is in flight. */
const RELAY_WINDOW_BYTES = 64 * 1024;
/** The most that browsers carry in one message. */
export const MAX_LINK_MESSAGE_BYTES = 256 * 1024;
const MAX_KEPT_BYTES = 16 * 1024 * 1024;

export interface LinkOwner {
  ownId: string;
  isCaller: boolean;
  /** Whether the other end may go by this id. */
  accepts(peerId: string): boolean;
  /** The link's path through the server, if the server has a relay. */
  openRelay(listener: FrameListener): Path | undefined;
  /** Offers the other end a new WebRTC connection, with this number. */
  redial(peerId: string, attempt: number): void;
  /** WebRTC has stopped working, perhaps because this machine's address has changed. */
  onSilent(): void;
  onOpen(link: Link): void;
  /** `answered`: the other end was there and replied, so it is the path between the two that failed. */
  onFailure(answered: boolean): void;
  onEnd(): void;
}

/**
 * A link to one peer, which outlives the paths that carry it. It uses WebRTC while that works in both
 * directions, and otherwise the relay, while it tries WebRTC anew. It opens with a greeting each way, the
 * caller's first, that gives the sender's own id: whoever dials a room code does not know who will pick up.
 */
export class PeerLink implements Link {
  peerId = '';
  onMessage: Link['onMessage'] = () => {};
  onClose: Link['onClose'] = () => {};
  readonly direct = new DirectPaths({
    onOpen: () => this.#directOpened(),
    onFrame: (tag, payload) => this.#hear(true, tag, payload),
    onLost: (hungUp) => this.#directLost(hungUp),
  });
  #state: 'opening' | 'open' | 'closing' | 'ended' = 'opening';
  #owner: LinkOwner;
  #relay: Path | undefined;
  /** The path that messages are sent on. */
  #carrier: Path | undefined;
  #stream = new ReliableStream();
  #gapRound = 0;
  #hasHole = false;
  #owesAck = false;
  #hasSentDirect = false;
  /** The link's own clock, which each pulse moves on. The times below are on it. */
  #nowMs = 0;
  #deadlineMs = OPEN_TIMEOUT_MS;
  #directHeardMs = -Infinity;
  #relayHeardMs = -Infinity;
  /** When the other end last said that it hears nothing over WebRTC. It repeats that on every pulse. */
  #unheardMs = -Infinity;
  /** When WebRTC last worked both ways, and when it last did not. */
  #directWorkedMs = HEAD_START_MS - SILENT_MS;
  #directFailedMs = -Infinity;

  constructor(owner: LinkOwner) {
    this.#owner = owner;
    if (owner.isCaller) this.#greet();
  }

  get route(): Link['route'] {
    return this.#isRelayed ? 'relayed' : (this.direct.current?.route ?? 'unknown');
  }

  get bufferedBytes(): number {
    return this.#stream.unsentBytes + (this.#carrier?.bufferedBytes ?? 0);
  }

  sendReliable(bytes: Uint8Array): void {
    if (this.#state !== 'open' || this.#hasHole) return;
    const { unsentBytes, inFlightBytes } = this.#stream;
    if (bytes.length > MAX_LINK_MESSAGE_BYTES || unsentBytes + inFlightBytes > MAX_KEPT_BYTES) {
      // A reliable channel with a hole in it is no use to anyone.
      this.#hasHole = true;
      queueMicrotask(() => this.end());
      return;
    }
    this.#stream.push(bytes);
    this.#flush();
  }

  sendLossy(bytes: Uint8Array): void {
    if (this.#state !== 'open' || bytes.length > MAX_LINK_MESSAGE_BYTES) return;
    if (this.#carrier?.send(LOSSY, bytes) && !this.#isRelayed) this.#hasSentDirect = true;
  }

  close(): void {
    if (this.#state === 'opening') this.#destroy();
    if (this.#state !== 'open') return;
    this.#state = 'closing';
    this.#deadlineMs = this.#nowMs + FLUSH_TIMEOUT_MS;
    this.#flush();
  }

  /** Ends the link at once, and tells whoever still waits on it. */
  end(): void {
    const state = this.#state;
    const { wasAnswered } = this.direct;
    this.#destroy();
    if (state === 'opening') this.#owner.onFailure(wasAnswered);
    if (state === 'open') this.onClose();
  }

  pulse(): void {
    this.#nowMs += PULSE_MS;
    if (this.#nowMs > this.#deadlineMs) this.end();
    this.direct.pulse();
    if (this.#state === 'ended') return;
    const silentMs = this.#nowMs - this.#directWorkedMs;
    if (silentMs >= REDIAL_AFTER_MS && this.#owner.isCaller && this.direct.isRedialDue) this.redial();
    this.#choosePath();
    const { current } = this.direct;
    const isInDoubt = this.#nowMs - this.#directFailedMs < STEADY_MS;
    // While all is well, the room's own packets show that the path works.
    if (current && (!this.#hasSentDirect || this.#owesAck || isInDoubt)) this.#sendStatus(current);
    if (this.#relay && (this.#isRelayed || this.#isDirectSilent)) this.#sendStatus(this.#relay);
    this.#hasSentDirect = false;
  }

  /** Tries a new WebRTC connection, unless the one in use works. */
  redial(): void {
    if (this.#state === 'open' && this.#isDirectSilent)
      this.#owner.redial(this.peerId, this.direct.nextNumber(this.#owner.isCaller));
  }

  get #isDirectSilent(): boolean {
    return this.#nowMs - this.#directWorkedMs >= SILENT_MS;
  }

  get #isRelayed(): boolean {
    return this.#relay !== undefined && this.#carrier === this.#relay;
  }

  #choosePath(): void {
    if (this.#isDirectSilent) {
      if (this.#state === 'open' && this.#directFailedMs <= this.#directWorkedMs) this.#owner.onSilent();
      this.#directFailedMs = this.#nowMs;
      this.#openRelay();
    }
    const isSteady = this.#nowMs - this.#directFailedMs >= STEADY_MS;
    const relayWorks = this.#nowMs - this.#relayHeardMs < SILENT_MS;
    const fallback = this.#isDirectSilent ? this.#relay : undefined;
    const carrier = relayWorks && !isSteady ? this.#relay : (this.direct.current ?? fallback);
    if (carrier !== this.#carrier) this.#stream.rewind();
    this.#carrier = carrier;
    this.#flush();
  }

  #openRelay(): Path | undefined {
    this.#relay ??= this.#owner.openRelay((tag, payload) => this.#hear(false, tag, payload));
    return this.#relay;
  }

  #flush(): void {
    if (!this.#carrier) return;
    this.#stream.sendOn(this.#carrier, this.#isRelayed ? RELAY_WINDOW_BYTES : Infinity);
    if (this.#state !== 'closing' || !this.#stream.isAllSent) return;
    if (this.#isRelayed) this.#sendStatus(this.#carrier);
    else this.direct.current?.finish();
  }

  #directOpened(): void {
    this.#directHeardMs = this.#nowMs;
    this.#directWorkedMs = this.#nowMs;
    this.#unheardMs = -Infinity;
    this.#choosePath();
  }

  #directLost(hungUp: boolean): void {
    // On the relay, the other end says so when it means the link, and not just this connection.
    const isOver = hungUp ? !this.#isRelayed : this.#state === 'opening' && !this.#openRelay();
    if (isOver) this.end();
    else this.giveUpDirect();
  }

  /** WebRTC is known not to work, so there is no need to wait out the silence. */
  giveUpDirect(): void {
    this.#directWorkedMs = Math.min(this.#directWorkedMs, this.#nowMs - SILENT_MS);
    this.#choosePath();
  }

  #hear(isDirect: boolean, tag: number, payload: Payload): void {
    if (this.#state === 'ended') return;
    const status = typeof payload === 'string' ? readStatus(payload) : undefined;
    if (this.#state === 'open') this.#deadlineMs = this.#nowMs + DEAD_MS;
    if (isDirect) {
      this.#directHeardMs = this.#nowMs;
      if (status) this.#unheardMs = status.hearsDirect ? -Infinity : this.#nowMs;
      if (this.#nowMs - this.#unheardMs >= SILENT_MS) this.#directWorkedMs = this.#nowMs;
      else this.giveUpDirect();
    } else {
      this.#relayHeardMs = this.#nowMs;
      if (!this.#isRelayed) this.#choosePath();
    }
    if (status) this.#hearStatus(status, isDirect);
    else if (typeof payload !== 'string') this.#hearMessage(tag, payload, isDirect);
  }

  #hearMessage(tag: number, bytes: Uint8Array, isDirect: boolean): void {
    const isNew = tag === LOSSY || this.#stream.accept(tag);
    if (tag !== LOSSY) {
      this.#owesAck = true;
      // The sender's window on the relay is small, so it cannot wait for the next pulse.
      if (!isDirect && this.#relay) this.#sendStatus(this.#relay);
    }
    if (!isNew) return;
    if (this.#state === 'open') this.onMessage(bytes);
    else if (this.#state === 'opening' && tag !== LOSSY) this.#hearGreeting(bytes);
  }

  #hearStatus({ received, sent, round, gapRound, isLast }: LinkStatus, isDirect: boolean): void {
    const stream = this.#stream;
    stream.acknowledge(received);
    if (isLast && sent === stream.received) {
      this.end();
      return;
    }
    if (gapRound === stream.round && this.#isRelayed) stream.rewind();
    if (!isDirect && this.#relay && sent > stream.received && round !== this.#gapRound) {
      this.#gapRound = round;
      this.#sendStatus(this.#relay);
    }
    if (!stream.isAllSent) this.#flush();
  }

  #sendStatus(path: Path): void {
    const { received, sent, round, isAllSent } = this.#stream;
    const hearsDirect = this.#nowMs - this.#directHeardMs < SILENT_MS;
    const isLast = this.#state === 'closing' && isAllSent;
    path.send(STATUS, writeStatus({ received, sent, round, gapRound: this.#gapRound, hearsDirect, isLast }));
    this.#owesAck = false;
  }

  #greet(): void {
    this.#stream.push(new TextEncoder().encode(this.#owner.ownId));
    this.#flush();
  }

  #hearGreeting(bytes: Uint8Array): void {
    const peerId = new TextDecoder().decode(bytes);
    if (!this.#owner.accepts(peerId)) {
      this.end();
      return;
    }
    if (!this.#owner.isCaller) this.#greet();
    this.peerId = peerId;
    this.#state = 'open';
    this.#deadlineMs = this.#nowMs + DEAD_MS;
    this.#owner.onOpen(this);
  }

  #destroy(): void {
    if (this.#state === 'ended') return;
    this.#state = 'ended';
    this.#carrier = undefined;
    this.direct.close();
    this.#owner.onEnd();
  }
}

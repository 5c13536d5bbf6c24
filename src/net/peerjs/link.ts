import type { DataConnection } from 'peerjs';
import type { Link } from '../transport.ts';
import { routeOf } from './route.ts';

/**
 * PeerJS's `reliable: false` still retransmits, so the lossy channel is our own. Both ends create it under
 * one id: announced in the usual way, PeerJS would adopt it in place of its reliable one.
 */
const LOSSY_CHANNEL = { negotiated: true, id: 100, ordered: false, maxRetransmits: 0 };
/** About half a second of commands. Behind more than this, a message would arrive too late to matter. */
const MAX_LOSSY_BACKLOG_BYTES = 2048;
const OPEN_TIMEOUT_MS = 12_000;
/** How long a closed link may take to deliver its last words, such as why someone was turned away. */
const FLUSH_TIMEOUT_MS = 3000;
const ROUTE_REFRESH_MS = 2000;

export interface Opening {
  ownId: string;
  isCaller: boolean;
  /** Whether the other end may go by this id. */
  accepts(peerId: string): boolean;
  onOpen(link: Link): void;
  /** `answered`: the other end was there and replied, so it is the path between the two that failed. */
  onFailure(answered: boolean): void;
  onEnd(): void;
}

/**
 * One WebRTC connection, from its offer to its end. It opens with a greeting each way, the caller's first,
 * that gives the sender's own id: whoever dials a room code does not know who will pick up.
 */
export class PeerLink implements Link {
  peerId = '';
  onMessage: Link['onMessage'] = () => {};
  onClose: Link['onClose'] = () => {};
  #state: 'opening' | 'open' | 'closing' | 'ended' = 'opening';
  #rtc: RTCPeerConnection;
  #lossy: RTCDataChannel;
  #timeout: ReturnType<typeof setTimeout>;
  #route: Link['route'] = 'unknown';
  #routeDueMs = 0;

  constructor(
    private readonly connection: DataConnection,
    private readonly opening: Opening,
  ) {
    this.#rtc = connection.peerConnection;
    this.#lossy = this.#rtc.createDataChannel('lossy', LOSSY_CHANNEL);
    this.#lossy.binaryType = 'arraybuffer';
    this.#lossy.onmessage = ({ data }) => this.#deliver(data);
    this.#timeout = setTimeout(() => this.end(), OPEN_TIMEOUT_MS);
    // Chromium reports a failed path here alone, where PeerJS does not look.
    this.#rtc.addEventListener(
      'connectionstatechange',
      () => this.#rtc.connectionState === 'failed' && this.end(),
    );
    connection.on('open', () => opening.isCaller && this.#greet());
    connection.on('data', (data) =>
      this.#state === 'opening' ? this.#hearGreeting(data) : this.#deliver(data),
    );
    connection.on('error', () => this.end()).on('close', () => this.end());
  }

  get route(): Link['route'] {
    this.#refreshRoute();
    return this.#route;
  }

  get bufferedBytes(): number {
    return this.connection.dataChannel?.bufferedAmount ?? 0;
  }

  sendReliable(bytes: Uint8Array): void {
    if (this.#state === 'open') this.#send(this.connection.dataChannel, bytes);
  }

  sendLossy(bytes: Uint8Array): void {
    if (this.#state === 'open' && this.#lossy.bufferedAmount <= MAX_LOSSY_BACKLOG_BYTES)
      this.#send(this.#lossy, bytes);
  }

  close(): void {
    if (this.#state === 'opening') this.#destroy();
    if (this.#state !== 'open') return;
    this.#state = 'closing';
    // Closing the channel sends what is queued first. Closing the connection would discard it.
    this.connection.dataChannel?.close();
    this.#timeout = setTimeout(() => this.#destroy(), FLUSH_TIMEOUT_MS);
  }

  /** Ends the connection at once, and tells whoever still waits on it. */
  end(): void {
    const state = this.#state;
    const answered =
      state === 'opening' && this.#rtc.signalingState !== 'closed' && !!this.#rtc.remoteDescription;
    this.#destroy();
    if (state === 'opening') this.opening.onFailure(answered);
    if (state === 'open') this.onClose();
  }

  #destroy(): void {
    if (this.#state === 'ended') return;
    this.#state = 'ended';
    clearTimeout(this.#timeout);
    this.connection.close();
    this.opening.onEnd();
  }

  #greet(): void {
    this.#send(this.connection.dataChannel, new TextEncoder().encode(this.opening.ownId));
  }

  #hearGreeting(data: unknown): void {
    const peerId = data instanceof ArrayBuffer ? new TextDecoder().decode(data) : '';
    if (!this.opening.accepts(peerId)) {
      this.end();
      return;
    }
    if (!this.opening.isCaller) this.#greet();
    clearTimeout(this.#timeout);
    this.peerId = peerId;
    this.#state = 'open';
    this.#refreshRoute();
    this.opening.onOpen(this);
  }

  #deliver(data: unknown): void {
    if (this.#state === 'open' && data instanceof ArrayBuffer) this.onMessage(new Uint8Array(data));
  }

  #send(channel: RTCDataChannel | null, bytes: Uint8Array): void {
    if (channel?.readyState !== 'open') return;
    try {
      channel.send(bytes as Uint8Array<ArrayBuffer>);
    } catch {
      // The message or the queue was too large. A reliable channel with a hole in it is no use to anyone.
      if (channel !== this.#lossy) queueMicrotask(() => this.end());
    }
  }

  #refreshRoute(): void {
    if (this.#state !== 'open' || performance.now() < this.#routeDueMs) return;
    this.#routeDueMs = performance.now() + ROUTE_REFRESH_MS;
    this.#rtc.getStats().then(
      (stats) => {
        this.#route = routeOf(stats);
      },
      () => {},
    );
  }
}

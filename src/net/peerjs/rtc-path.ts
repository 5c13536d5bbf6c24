import type { DataConnection } from 'peerjs';
import { LossyGate } from '../lossy-gate.ts';
import type { Link } from '../transport.ts';
import { type FrameListener, LOSSY, type Path, type Payload, STATUS } from './path.ts';
import { routeOf } from './route.ts';

/**
 * PeerJS's `reliable: false` still retransmits, so the lossy channel is our own. Both ends create it under
 * one id: announced in the usual way, PeerJS would adopt it in place of its reliable one.
 */
const LOSSY_CHANNEL = { negotiated: true, id: 100, ordered: false, maxRetransmits: 0 };
const ROUTE_REFRESH_MS = 2000;

export interface RtcEvents {
  onOpen(): void;
  onFrame: FrameListener;
  /** `hungUp`: the other end closed it, as opposed to a failure on the way. */
  onEnd(hungUp: boolean): void;
}

/**
 * One WebRTC connection. Messages cross it bare, with no header, so that any two builds can still exchange a
 * join request and a refusal. What a link adds goes as text, which older builds ignore: a status on the lossy
 * channel, and on the reliable one the number of the next message, whenever that is not the one expected.
 */
export class RtcPath implements Path {
  #rtc: RTCPeerConnection;
  #lossy: RTCDataChannel;
  #gate = new LossyGate();
  #events: RtcEvents | undefined;
  #nextOut = 0;
  #nextIn = 0;
  #wasAnswered = false;
  #route: Link['route'] = 'unknown';
  #routeDueMs = 0;

  constructor(
    readonly connection: DataConnection,
    events: RtcEvents,
  ) {
    this.#events = events;
    this.#rtc = connection.peerConnection;
    this.#lossy = this.#rtc.createDataChannel('lossy', LOSSY_CHANNEL);
    this.#lossy.binaryType = 'arraybuffer';
    this.#lossy.onmessage = ({ data }) =>
      typeof data === 'string' ? this.#events?.onFrame(STATUS, data) : this.#deliver(LOSSY, data);
    this.#rtc.addEventListener('signalingstatechange', () => {
      this.#wasAnswered ||= this.#rtc.signalingState === 'stable';
    });
    // Chromium reports a failed path here alone, where PeerJS does not look.
    this.#rtc.addEventListener(
      'connectionstatechange',
      () => this.#rtc.connectionState === 'failed' && this.#end(false),
    );
    connection.on('open', () => this.#events?.onOpen());
    connection.on('data', (data) => {
      if (typeof data === 'string') this.#nextIn = Number(data);
      else this.#deliver(this.#nextIn++, data);
    });
    connection.on('error', () => this.#end(false)).on('close', () => this.#end(true));
  }

  /** Whether the other end was there, and replied through signalling. */
  get wasAnswered(): boolean {
    return this.#wasAnswered;
  }

  get route(): Link['route'] {
    if (performance.now() >= this.#routeDueMs) this.#refreshRoute();
    return this.#route;
  }

  get bufferedBytes(): number {
    return this.connection.dataChannel?.bufferedAmount ?? 0;
  }

  send(tag: number, payload: Payload): boolean {
    if (tag < 0)
      return this.#gate.admits(this.#lossy.bufferedAmount, performance.now()) && sendOn(this.#lossy, payload);
    const channel = this.connection.dataChannel;
    if (tag !== this.#nextOut && !sendOn(channel, String(tag))) return false;
    const isSent = sendOn(channel, payload);
    this.#nextOut = isSent ? tag + 1 : tag;
    return isSent;
  }

  /** Closing the channel sends what is queued first. Closing the connection would discard it. */
  finish(): void {
    this.connection.dataChannel?.close();
  }

  /** Ends the connection at once, with no event. */
  close(): void {
    this.#events = undefined;
    this.connection.close();
  }

  #end(hungUp: boolean): void {
    const events = this.#events;
    this.close();
    events?.onEnd(hungUp);
  }

  #deliver(tag: number, data: unknown): void {
    if (tag >= LOSSY && data instanceof ArrayBuffer) this.#events?.onFrame(tag, new Uint8Array(data));
  }

  #refreshRoute(): void {
    this.#routeDueMs = performance.now() + ROUTE_REFRESH_MS;
    this.#rtc.getStats().then(
      (stats) => {
        this.#route = routeOf(stats);
      },
      () => {},
    );
  }
}

function sendOn(channel: RTCDataChannel | null, payload: Payload): boolean {
  if (channel?.readyState !== 'open') return false;
  try {
    channel.send(payload as Uint8Array<ArrayBuffer>);
    return true;
  } catch {
    // The browser's queue is full.
    return false;
  }
}

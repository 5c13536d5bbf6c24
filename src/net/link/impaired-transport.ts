import { MAX_ROUND_TRIP_MS } from '../durations.ts';
import type { ClaimOutcome, DialFailure, DialTarget, Link, Transport } from '../transport.ts';
import type { Impairment } from '../types.ts';
import { isPacket } from '../wire/packet.ts';
import type { Uptime } from './uptime.ts';

const MAX_ADDED_LAG_MS = MAX_ROUND_TRIP_MS;

/** Wraps a transport, and adds lag and loss to all its links so that a player can feel a bad connection. */
export class ImpairedTransport implements Transport {
  impairment: Impairment = { lagMs: 0, lossPercent: 0 };
  private readonly inner: Transport;
  private readonly time: Uptime;
  private readonly random: () => number;
  private readonly delayed: { dueAtMs: number; send(): void }[] = [];

  constructor(inner: Transport, time: Uptime, random: () => number) {
    this.inner = inner;
    this.time = time;
    this.random = random;
  }

  get id(): string {
    return this.inner.id;
  }

  listen(onLink: (link: Link) => void, onCall?: (peerId: string) => void): void {
    this.inner.listen((link) => onLink(new ImpairedLink(link, this)), onCall);
  }

  dial(target: DialTarget, done: (result: Link | DialFailure) => void): void {
    this.inner.dial(target, (result) =>
      done(typeof result === 'string' ? result : new ImpairedLink(result, this)),
    );
  }

  claimCode(report: (outcome: ClaimOutcome) => void): void {
    this.inner.claimCode(report);
  }

  releaseCode(): void {
    this.inner.releaseCode();
  }

  close(): void {
    this.flush(Infinity);
    this.inner.close();
  }

  /** Sends what the added lag has held back. */
  flush(untilMs = this.time.nowMs): void {
    while (this.delayed.length > 0 && this.delayed[0].dueAtMs <= untilMs) this.delayed.shift()?.send();
  }

  get holdsBack(): boolean {
    return this.impairment.lagMs > 0 || this.delayed.length > 0;
  }

  holdBack(send: () => void): void {
    const lagMs = Math.min(this.impairment.lagMs || 0, MAX_ADDED_LAG_MS);
    this.delayed.push({ dueAtMs: this.time.nowMs + lagMs, send });
  }

  losesOne(): boolean {
    return this.impairment.lossPercent > 0 && this.random() * 100 < this.impairment.lossPercent;
  }
}

class ImpairedLink implements Link {
  readonly peerId: string;
  onMessage: (bytes: Uint8Array) => void = () => {};
  onClose = () => {};
  private readonly inner: Link;
  private readonly transport: ImpairedTransport;

  constructor(inner: Link, transport: ImpairedTransport) {
    this.peerId = inner.peerId;
    this.inner = inner;
    this.transport = transport;
    // A link does not say which channel a message came by, and only packets are sure to be lossy.
    inner.onMessage = (bytes) => (isPacket(bytes) && transport.losesOne()) || this.onMessage(bytes);
    inner.onClose = () => this.onClose();
  }

  get route() {
    return this.inner.route;
  }

  get bufferedBytes(): number {
    return this.inner.bufferedBytes;
  }

  sendReliable(bytes: Uint8Array): void {
    if (this.transport.holdsBack) this.transport.holdBack(() => this.inner.sendReliable(bytes));
    else this.inner.sendReliable(bytes);
  }

  sendLossy(bytes: Uint8Array): void {
    if (this.transport.losesOne()) return;
    if (this.transport.holdsBack) this.transport.holdBack(() => this.inner.sendLossy(bytes));
    else this.inner.sendLossy(bytes);
  }

  close(): void {
    this.inner.close();
  }
}

import type { ClaimOutcome, DialFailure, DialTarget, Link, Transport } from '../transport.ts';
import type { Impairment } from '../types.ts';
import { isPacket } from '../wire/packet.ts';
import type { Uptime } from './uptime.ts';

const MAX_ADDED_LAG_MS = 1000;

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
    this.inner.listen((link) => onLink(this.wrap(link)), onCall);
  }

  dial(target: DialTarget, done: (result: Link | DialFailure) => void): void {
    this.inner.dial(target, (result) => done(typeof result === 'string' ? result : this.wrap(result)));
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

  private wrap(inner: Link): Link {
    const link: Link = {
      peerId: inner.peerId,
      get route() {
        return inner.route;
      },
      get bufferedBytes() {
        return inner.bufferedBytes;
      },
      sendReliable: (bytes) => this.send(() => inner.sendReliable(bytes)),
      sendLossy: (bytes) => this.losesOne() || this.send(() => inner.sendLossy(bytes)),
      onMessage() {},
      onClose() {},
      close: () => inner.close(),
    };
    // A link does not say which channel a message came by, and only packets are sure to be lossy.
    inner.onMessage = (bytes) => (isPacket(bytes) && this.losesOne()) || link.onMessage(bytes);
    inner.onClose = () => link.onClose();
    return link;
  }

  private send(send: () => void): void {
    const lagMs = Math.min(this.impairment.lagMs || 0, MAX_ADDED_LAG_MS);
    if (lagMs <= 0 && this.delayed.length === 0) send();
    else this.delayed.push({ dueAtMs: this.time.nowMs + lagMs, send });
  }

  private losesOne(): boolean {
    return this.impairment.lossPercent > 0 && this.random() * 100 < this.impairment.lossPercent;
  }
}

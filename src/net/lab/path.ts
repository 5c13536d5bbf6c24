import type { Random } from './random.ts';
import type { VirtualClock } from './virtual-clock.ts';

export interface LinkModel {
  readonly roundTripMs: number;
  /** Each datagram's delay is off by up to this much either way, which reorders them. */
  readonly jitterMs: number;
  /** In each direction. */
  readonly lossPercent: number;
}

export const REFERENCE_LINK: LinkModel = { roundTripMs: 150, jitterMs: 20, lossPercent: 5 };

/** A longer message is cut into datagrams, each of which can be lost. */
const DATAGRAM_BYTES = 1200;
const MIN_RETRANSMIT_MS = 200;
const MAX_RETRANSMIT_MS = 8000;

/** One direction between two machines, and whatever is wrong with it at the moment. */
export class Path {
  /** How many faults are cutting it. */
  cuts = 0;
  extraDelayMs = 0;
  extraJitterMs = 0;
  extraLossPercent = 0;
  duplicatePercent = 0;
  sentBytes = 0;
  sentPackets = 0;
  private readonly clock: VirtualClock;
  private readonly random: Random;
  private readonly model: LinkModel;

  constructor(clock: VirtualClock, random: Random, model: LinkModel) {
    this.clock = clock;
    this.random = random;
    this.model = model;
  }

  sendLossy(byteCount: number, deliver: () => void): void {
    const datagrams = this.count(byteCount);
    let delayMs = 0;
    for (let sent = 0; sent < datagrams; sent++) delayMs = Math.max(delayMs, this.travelMs());
    if (delayMs === Infinity) return;
    this.clock.after(delayMs, deliver);
    if (this.random.chance(this.duplicatePercent))
      this.clock.after(delayMs + this.random.between(0, 100), deliver);
  }

  /** Each datagram is sent again, at doubling intervals, until it arrives or `isOpen` says to stop. */
  sendUntilReceived(byteCount: number, isOpen: () => boolean, deliver: () => void): void {
    let missing = this.count(byteCount);
    const attempt = (timeoutMs: number) => {
      const delayMs = this.travelMs();
      if (delayMs < Infinity) this.clock.after(delayMs, () => --missing === 0 && deliver());
      else if (isOpen())
        this.clock.after(timeoutMs, () => attempt(Math.min(2 * timeoutMs, MAX_RETRANSMIT_MS)));
    };
    const firstTimeoutMs = Math.max(MIN_RETRANSMIT_MS, 2 * this.model.roundTripMs);
    for (let left = missing; left > 0; left--) attempt(firstTimeoutMs);
  }

  private count(byteCount: number): number {
    const datagrams = Math.max(1, Math.ceil(byteCount / DATAGRAM_BYTES));
    this.sentBytes += byteCount;
    this.sentPackets += datagrams;
    return datagrams;
  }

  /** Infinity for a datagram that is lost. */
  private travelMs(): number {
    const { model, random } = this;
    if (this.cuts > 0 || random.chance(model.lossPercent) || random.chance(this.extraLossPercent))
      return Infinity;
    const jitterMs = random.between(-model.jitterMs, model.jitterMs + this.extraJitterMs);
    return Math.max(0, model.roundTripMs / 2 + this.extraDelayMs + jitterMs);
  }
}

/** An ordered, retransmitting channel over a path: one lost datagram holds up all that follow. */
export class ReliableChannel {
  bufferedBytes = 0;
  isOpen = true;
  private readonly path: Path;
  private readonly queue: { readonly byteCount: number; readonly deliver: () => void; arrived: boolean }[] =
    [];

  constructor(path: Path) {
    this.path = path;
  }

  send(byteCount: number, deliver: () => void): void {
    const message = { byteCount, deliver, arrived: false };
    this.queue.push(message);
    this.bufferedBytes += byteCount;
    this.path.sendUntilReceived(
      byteCount,
      () => this.isOpen,
      () => {
        message.arrived = true;
        this.drain();
      },
    );
  }

  private drain(): void {
    while (this.queue[0]?.arrived) {
      const [message] = this.queue.splice(0, 1);
      this.bufferedBytes -= message.byteCount;
      message.deliver();
    }
  }
}

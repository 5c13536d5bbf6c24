import { Bottleneck } from './access-link.ts';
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

/** IPv4 (20), UDP (8), DTLS (37) and SCTP's common header (12). */
export const PACKET_HEADER_BYTES = 77;
/** Before each message, or piece of one. A packet with one message so has 93 bytes of headers. */
export const CHUNK_HEADER_BYTES = 16;
/** A longer message counts as several packets. */
export const DATAGRAM_BYTES = 1200;

/** One direction between two machines, and whatever is wrong with it at the moment. */
export class Path {
  /** How many faults are cutting it. */
  cuts = 0;
  extraDelayMs = 0;
  extraJitterMs = 0;
  extraLossPercent = 0;
  duplicatePercent = 0;
  /** The messages that were handed to its channels. */
  sentBytes = 0;
  sentPackets = 0;
  /** The datagrams that those became. */
  wireBytes = 0;
  wirePackets = 0;
  private readonly up: Bottleneck;
  private readonly down: Bottleneck;

  /** `up` is the sender's access link, and `down` the receiver's. */
  constructor(
    readonly clock: VirtualClock,
    private readonly random: Random,
    readonly model: LinkModel,
    up = new Bottleneck(clock),
    down = new Bottleneck(clock),
  ) {
    this.up = up;
    this.down = down;
  }

  /** How long its queues are holding packets up. */
  get waitMs(): number {
    return this.up.waitMs + this.down.waitMs;
  }

  /** Sends one datagram, which may arrive once, twice or never. */
  send(wireBytes: number, arrive: () => void): void {
    const delayMs = this.drawDelayMs();
    this.wireBytes += wireBytes;
    this.wirePackets++;
    this.travel(wireBytes, delayMs, arrive);
    if (delayMs < Infinity && this.random.chance(this.duplicatePercent))
      this.travel(wireBytes, delayMs + this.random.between(0, 100), arrive);
  }

  countMessage(byteCount: number): void {
    this.sentBytes += byteCount;
    this.sentPackets += Math.max(1, Math.ceil(byteCount / DATAGRAM_BYTES));
  }

  resetCounts(): void {
    this.sentBytes = this.sentPackets = this.wireBytes = this.wirePackets = 0;
  }

  /** Infinity for a datagram that is lost. */
  private drawDelayMs(): number {
    const { model, random } = this;
    if (this.cuts > 0 || random.chance(model.lossPercent) || random.chance(this.extraLossPercent))
      return Infinity;
    const jitterMs = random.between(-model.jitterMs, model.jitterMs + this.extraJitterMs);
    return Math.max(0, model.roundTripMs / 2 + this.extraDelayMs + jitterMs);
  }

  private travel(wireBytes: number, delayMs: number, arrive: () => void): void {
    if (!this.up.isFree || !this.down.isFree) this.queue(wireBytes, delayMs, arrive);
    else if (delayMs < Infinity) this.clock.after(delayMs, arrive);
  }

  /** Takes a datagram through the sender's queue, the internet and the receiver's queue. */
  private queue(wireBytes: number, delayMs: number, arrive: () => void): void {
    const { clock, up, down } = this;
    up.pass(wireBytes, () => delayMs < Infinity && clock.after(delayMs, () => down.pass(wireBytes, arrive)));
  }
}

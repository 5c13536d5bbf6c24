import { CHUNK_HEADER_BYTES } from '../path.ts';
import { CongestionWindow, RoundTrip } from './congestion.ts';
import type { Chunk, Message, Sack } from './packet.ts';
import { SendQueue } from './send-queue.ts';

/** A chunk is taken for lost when this many acknowledgements have passed over it. */
const MISSES_FOR_LOSS = 3;

interface SentChunk extends Chunk {
  readonly sentAtMs: number;
  /** Whether it counts against the window. */
  isInFlight: boolean;
  /** A `lost` chunk waits to be sent again, and an `abandoned` one never will be. */
  fate: 'open' | 'lost' | 'abandoned';
  misses: number;
  wasResent: boolean;
}

/** The sending half of an association: what to send next, and what has become of what was sent. */
export class Sender {
  readonly queue = new SendQueue();
  readonly window = new CongestionWindow();
  readonly roundTrip = new RoundTrip();
  cumulativeTsn = 0;
  /** Every chunk after the cumulative TSN. */
  private readonly outstanding: SentChunk[] = [];
  /** Those of them that no acknowledgement has covered. */
  private readonly unacked: SentChunk[] = [];
  private flightBytes = 0;
  private mayHaveLost = false;
  /** Fast recovery lasts until this TSN is acknowledged. */
  private recoveryTsn: number | null = null;

  get hasOutstanding(): boolean {
    return this.outstanding.length > 0;
  }

  get hasWaiting(): boolean {
    return this.mayHaveLost || this.queue.peek() !== undefined;
  }

  private get lastTsn(): number {
    return this.cumulativeTsn + this.outstanding.length;
  }

  /** Fills a packet as far as the window allows, with lost chunks first. */
  takeChunks(packetRoomBytes: number, nowMs: number): Chunk[] {
    const limitBytes = Math.min(this.window.bytes, this.flightBytes + packetRoomBytes);
    let chunks = this.mayHaveLost ? this.takeLost(limitBytes - this.flightBytes) : [];
    for (let message = this.queue.peek(); message; message = this.queue.peek()) {
      const payloadBytes = Math.min(
        message.unsentBytes,
        ((limitBytes - this.flightBytes) & ~3) - CHUNK_HEADER_BYTES,
      );
      if (payloadBytes <= 0) break;
      const chunk = this.cut(message, payloadBytes, nowMs);
      // Most packets hold one chunk, and pushing onto an empty array makes room for 17.
      if (chunks.length === 0) chunks = [chunk];
      else chunks.push(chunk);
    }
    return chunks;
  }

  takeLost(roomBytes: number): Chunk[] {
    const chunks: Chunk[] = [];
    const limitBytes = this.flightBytes + roomBytes;
    this.mayHaveLost = false;
    for (const chunk of this.unacked) {
      if (chunk.fate !== 'lost') continue;
      if (this.flightBytes + chunk.size > limitBytes) this.mayHaveLost = true;
      else {
        chunk.fate = 'open';
        chunk.misses = 0;
        chunk.isInFlight = chunk.wasResent = true;
        this.flightBytes += chunk.size;
        chunks.push(chunk);
      }
    }
    return chunks;
  }

  /**
   * How far the receiver may skip, or null. Like Chromium it stops at the first chunk that did arrive, so each
   * round trip closes only one hole. That is what stalls a lossy channel under heavy loss.
   */
  forwardTsn(): number | null {
    let count = 0;
    while (count < this.outstanding.length && this.outstanding[count].fate === 'abandoned') count++;
    return count === 0 ? null : this.cumulativeTsn + count;
  }

  /** Returns whether it has begun fast recovery, which may resend one packet whatever the window says. */
  acknowledge(sack: Sack, nowMs: number): boolean {
    const { cumulativeTsn, blocks } = sack;
    const advance = cumulativeTsn - this.cumulativeTsn;
    const { flightBytes } = this;
    if (advance > 0 && blocks.length === 0) {
      const { wasResent, sentAtMs } = this.outstanding[advance - 1];
      if (!wasResent) this.roundTrip.observe(nowMs - sentAtMs);
    }
    if (cumulativeTsn >= (this.recoveryTsn ?? 0)) this.recoveryTsn = null;
    const isRecovering = this.recoveryTsn !== null;
    for (let left = advance; left > 0; left--) this.outstanding.shift();
    this.cumulativeTsn = cumulativeTsn;

    const { ackedBytes, newestTsn } = this.removeAcked(sack);
    const passedTsn = isRecovering && advance > 0 ? (blocks.at(-1) ?? 0) : newestTsn;
    const foundLoss = this.countMisses(passedTsn);
    if (advance > 0) this.window.grow(ackedBytes, flightBytes, isRecovering);
    if (!foundLoss || isRecovering) return false;
    this.window.halve();
    this.recoveryTsn = this.lastTsn;
    return true;
  }

  timeOut(): void {
    this.window.collapse();
    for (const chunk of this.unacked) if (chunk.fate === 'open') this.lose(chunk);
  }

  private cut(message: Message, payloadBytes: number, nowMs: number): SentChunk {
    const size = (CHUNK_HEADER_BYTES + payloadBytes + 3) & ~3;
    const chunk: SentChunk = {
      tsn: this.lastTsn + 1,
      message,
      payloadBytes,
      size,
      sentAtMs: nowMs,
      isInFlight: true,
      fate: 'open',
      misses: 0,
      wasResent: false,
    };
    this.queue.take(payloadBytes);
    this.outstanding.push(chunk);
    this.unacked.push(chunk);
    this.flightBytes += size;
    return chunk;
  }

  private removeAcked({ cumulativeTsn, blocks }: Sack) {
    const { unacked } = this;
    let ackedBytes = 0;
    let newestTsn = 0;
    let kept = 0;
    let block = 0;
    for (const chunk of unacked) {
      while (block < blocks.length && blocks[block + 1] < chunk.tsn) block += 2;
      if (chunk.tsn <= cumulativeTsn || (block < blocks.length && blocks[block] <= chunk.tsn)) {
        this.land(chunk);
        ackedBytes += chunk.size;
        newestTsn = chunk.tsn;
      } else unacked[kept++] = chunk;
    }
    while (unacked.length > kept) unacked.pop();
    return { ackedBytes, newestTsn };
  }

  /** Returns whether any chunk before `passedTsn` is now taken for lost. */
  private countMisses(passedTsn: number): boolean {
    let foundLoss = false;
    for (const chunk of this.unacked) {
      if (chunk.tsn > passedTsn) break;
      this.land(chunk);
      if (++chunk.misses < MISSES_FOR_LOSS || chunk.fate !== 'open') continue;
      this.lose(chunk);
      foundLoss = true;
    }
    return foundLoss;
  }

  private lose(chunk: SentChunk): void {
    if (chunk.message.order === null) this.abandon(chunk);
    else {
      this.land(chunk);
      chunk.fate = 'lost';
      this.mayHaveLost = true;
    }
  }

  /** Gives up the whole of a lossy message. Its chunks are next to each other. */
  private abandon({ message, tsn }: SentChunk): void {
    const { outstanding } = this;
    let at = tsn - this.cumulativeTsn - 1;
    while (at > 0 && outstanding[at - 1].message === message) at--;
    for (; outstanding[at]?.message === message; at++) {
      this.land(outstanding[at]);
      outstanding[at].fate = 'abandoned';
    }
    if (message.unsentBytes > 0) this.queue.take(message.unsentBytes);
  }

  private land(chunk: SentChunk): void {
    if (chunk.isInFlight) this.flightBytes -= chunk.size;
    chunk.isInFlight = false;
  }
}

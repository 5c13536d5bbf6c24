import { BLOB_CHUNK_BYTES } from '../wire/messages.ts';

/** One datagram. */
const MIN_BYTES = 1000;
/** It fills a fast link at a 150 ms round trip. */
const MAX_BYTES = 1_000_000;
/**
 * In one round. Growing faster could overflow a router's queue by dozens of datagrams, and with more than 20
 * holes Chromium's association can stay silent for minutes.
 */
const MAX_GROWTH_BYTES = 12_000;
/** A command waits for any chunk that has begun to leave, so a chunk is a small part of the window. */
const CHUNKS_PER_WINDOW = 16;
/** A lost datagram holds up a round or two, and says nothing about the link's rate. */
const REMEMBERED_ROUNDS = 4;
/** How quickly a round trip that stays long, with next to nothing asked for, is taken to be the link's own. */
const BASE_DRIFT = 0.25;

export interface Timing {
  readonly askedAtMs: number;
  /** What was then asked for and had not arrived, this chunk included. */
  readonly pendingBytes: number;
}

/**
 * How many bytes to have asked of one member: what it delivers in the link's own round trip and a little more.
 * So when queues raise the ping, the window shrinks until they drain. Commands wait in the same queues.
 */
export class RequestWindow {
  bytes = 4 * MIN_BYTES;
  private baseMs = Infinity;
  /** The best of each recent round, in bytes a millisecond. A round ends when its first request is answered. */
  private rates: number[] = [];
  private round = { startMs: -Infinity, rate: 0, wasFull: false };

  get chunkBytes(): number {
    return Math.min(Math.max(Math.floor(this.bytes / CHUNKS_PER_WINDOW), MIN_BYTES), BLOB_CHUNK_BYTES);
  }

  /** A window that is not being filled shows less than the link can do. */
  noteFull(): void {
    this.round.wasFull = true;
  }

  /** Takes the timing of a chunk that has arrived. `allowedMs` is how much may be added to the round trip. */
  observe({ askedAtMs, pendingBytes }: Timing, nowMs: number, allowedMs: number): void {
    const { round } = this;
    const tookMs = Math.max(1, nowMs - askedAtMs);
    if (tookMs < this.baseMs) this.baseMs = tookMs;
    else if (this.bytes === MIN_BYTES) this.baseMs += BASE_DRIFT * (tookMs - this.baseMs);
    round.rate = Math.max(round.rate, pendingBytes / tookMs);
    if (askedAtMs < round.startMs) return;
    this.round = { startMs: nowMs, rate: 0, wasFull: false };
    if (!round.wasFull) return;
    this.rates = [round.rate, ...this.rates].slice(0, REMEMBERED_ROUNDS);
    const wantedBytes = Math.max(...this.rates) * (this.baseMs + allowedMs);
    this.bytes = Math.max(
      Math.min(wantedBytes, this.bytes + Math.min(this.bytes, MAX_GROWTH_BYTES), MAX_BYTES),
      MIN_BYTES,
    );
  }
}

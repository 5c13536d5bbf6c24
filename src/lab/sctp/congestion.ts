import { MTU_BYTES } from './packet.ts';

const INITIAL_WINDOW_BYTES = 10 * MTU_BYTES;
const MIN_THRESHOLD_BYTES = 4 * MTU_BYTES;

const INITIAL_TIMEOUT_MS = 500;
const MIN_TIMEOUT_MS = 400;
const MAX_TIMEOUT_MS = 60_000;
const MIN_VARIATION_MS = 27.5;
const MAX_BACKOFF_MS = 3000;

/** How many bytes may be in flight, by RFC 9260 section 7.2 with Chromium's constants. */
export class CongestionWindow {
  bytes = INITIAL_WINDOW_BYTES;
  private thresholdBytes = Infinity;
  private ackedBytes = 0;

  /** Chromium asks for each packet to be acknowledged at once while this holds. */
  get isSmall(): boolean {
    return this.bytes < INITIAL_WINDOW_BYTES;
  }

  /** A window grows only while it is being filled. */
  grow(ackedBytes: number, flightBytes: number, isRecovering: boolean): void {
    const isFull = flightBytes + MTU_BYTES >= this.bytes;
    if (this.bytes <= this.thresholdBytes) {
      if (isFull && !isRecovering) this.bytes += Math.min(ackedBytes, MTU_BYTES);
      return;
    }
    this.ackedBytes += ackedBytes;
    if (!isFull || this.ackedBytes < this.bytes) return;
    this.ackedBytes -= this.bytes;
    this.bytes += MTU_BYTES;
  }

  /** After a loss that acknowledgements revealed. */
  halve(): void {
    this.bytes = this.thresholdBytes = Math.max(Math.floor(this.bytes / 2), MIN_THRESHOLD_BYTES);
    this.ackedBytes = 0;
  }

  /** After a timeout. */
  collapse(): void {
    this.halve();
    this.bytes = MTU_BYTES;
  }
}

/** The retransmission timeout, by RFC 6298 with Chromium's constants. */
export class RoundTrip {
  smoothedMs = INITIAL_TIMEOUT_MS;
  timeoutMs = INITIAL_TIMEOUT_MS;
  private variationMs = 0;

  observe(sampleMs: number): void {
    if (sampleMs > MAX_TIMEOUT_MS) return;
    const isFirst = this.variationMs === 0;
    const errorMs = sampleMs - this.smoothedMs;
    const variationMs = isFirst ? sampleMs / 2 : 0.75 * this.variationMs + 0.25 * Math.abs(errorMs);
    this.variationMs = Math.max(variationMs, MIN_VARIATION_MS);
    this.smoothedMs += isFirst ? errorMs : errorMs / 8;
    this.timeoutMs = Math.min(
      Math.max(this.smoothedMs + 4 * this.variationMs, MIN_TIMEOUT_MS),
      MAX_TIMEOUT_MS,
    );
  }

  /** The wait after this many timeouts in a row. */
  backedOffMs(timeouts: number): number {
    return Math.min(this.timeoutMs * 2 ** timeouts, MAX_BACKOFF_MS);
  }
}

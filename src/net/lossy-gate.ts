/** A browser counts a message as buffered until a later task, even if it left at once. */
const BURST_MS = 4;
const MAX_BURST_BYTES = 2048;

/**
 * Drops a lossy message rather than queue it behind an older one. It would be stale when it left, and under
 * heavy loss such a queue keeps SCTP's window full. docs/figures.md has the measurements.
 */
export class LossyGate {
  private emptyAtMs = -Infinity;

  /** Takes the channel's `bufferedAmount`. Messages that are sent together pass together. */
  admits(bufferedBytes: number, nowMs: number): boolean {
    if (bufferedBytes === 0) this.emptyAtMs = nowMs;
    return nowMs - this.emptyAtMs < BURST_MS && bufferedBytes <= MAX_BURST_BYTES;
  }
}

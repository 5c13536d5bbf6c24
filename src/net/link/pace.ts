// How often a link gets a packet. A healthy link gets one each tick. A weak link is usually a full one, and most
// of a packet is headers, so it gets fewer packets with more commands in each.

import type { LinkMeter } from './link-meter.ts';

const MAX_INTERVAL_MS = 250;
/** Round trips this far above the best mean that a queue is building, and not merely jitter. */
const QUEUE_MS = 70;
const FIRST_BACK_OFF_MS = 33;
/** After a back-off, the interval shrinks by a factor of e in this time. */
const RECOVERY_MS = 2500;
/**
 * SCTP skips one hole in its sequence per round trip, if neither its request nor the answer is lost. Holes that
 * open faster fill its congestion window, and the lossy channel falls silent for seconds. This much of that rate is safe.
 */
const SAFE_HOLE_RATE = 0.8;
const MAX_LOSS_INTERVAL_MS = 125;
/** Acknowledgements that are overdue by more than this slow the link at once, before any round trip is measured. */
const OVERDUE_MS = 200;

export class Pace {
  /** What the other end asked for. Each end sees the loss in one direction only, so both keep the slower pace. */
  theirsMs = 0;
  private readonly meter: LinkMeter;
  private backOffMs = 0;
  private backedOffAtMs = -Infinity;

  constructor(meter: LinkMeter) {
    this.meter = meter;
  }

  /** The interval between packets that the queue and the loss call for. */
  oursMs(nowMs: number): number {
    return Math.max(this.forQueue(nowMs), this.forLoss());
  }

  agreedMs(nowMs: number): number {
    return Math.min(MAX_INTERVAL_MS, Math.max(this.oursMs(nowMs), this.theirsMs));
  }

  /** A dark link gets only a few probes, so that they neither fill a queue nor use up SCTP's window. */
  intervalMs(nowMs: number): number {
    const agreedMs = this.agreedMs(nowMs);
    return Math.min(
      MAX_INTERVAL_MS,
      Math.max(agreedMs, (this.meter.overdueMs - OVERDUE_MS - 2 * agreedMs) / 4),
    );
  }

  /** Call after each packet. It backs off once for each round trip in which it finds a queue. */
  update(nowMs: number): void {
    const { queueMs, deliveredAtMs } = this.meter;
    if (queueMs < QUEUE_MS || deliveredAtMs <= this.backedOffAtMs) return;
    this.backOffMs = Math.min(MAX_INTERVAL_MS, Math.max(2 * this.forQueue(nowMs), FIRST_BACK_OFF_MS));
    this.backedOffAtMs = nowMs;
  }

  private forLoss(): number {
    const { holeShare, bestRoundTripMs } = this.meter;
    if (bestRoundTripMs === Infinity) return 0;
    const skipMs = bestRoundTripMs / ((1 - holeShare) * (1 - holeShare));
    return Math.min(MAX_LOSS_INTERVAL_MS, (holeShare * skipMs) / SAFE_HOLE_RATE);
  }

  private forQueue(nowMs: number): number {
    const elapsedMs = nowMs - this.backedOffAtMs;
    return elapsedMs > 4 * RECOVERY_MS ? 0 : this.backOffMs * Math.exp(-elapsedMs / RECOVERY_MS);
  }
}

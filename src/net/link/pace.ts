// How often a link gets a packet. A healthy link gets one in each round. A weak link is usually a full one, and most
// of a packet is headers, so it gets fewer packets with more commands in each.

import { DARK_MS, QUIET_MS } from '../durations.ts';
import { TICK_MS } from '../game.ts';
import type { LinkMeter } from './link-meter.ts';

/** For the link to the leader, which decides whether a command was in time. */
const MAX_INTERVAL_MS = QUIET_MS;
/** The other links give way to that one, and the leader forwards what they are too slow for. */
const MAX_SIDE_INTERVAL_MS = DARK_MS;
/** Round trips this far above the best mean that a queue is building, and not merely jitter. */
const QUEUE_MS = 70;
const FIRST_BACK_OFF_MS = 2 * TICK_MS;
/** The interval is at least this share of the wait in the queue. */
const QUEUE_SHARE = 0.125;
const SIDE_QUEUE_SHARE = 0.75;
/**
 * Once the queue has gone, the rate gains this many packets a second in each second, and a factor of e in
 * this time.
 */
const RECOVERY_PER_SECOND = 1.5;
const RECOVERY_MS = 2500;
/**
 * SCTP skips one hole in its sequence per round trip, if neither its request nor the answer is lost. Holes that
 * open faster fill its congestion window, and the lossy channel falls silent for seconds. This much of that rate is safe.
 */
const SAFE_HOLE_RATE = 0.8;
const MAX_LOSS_INTERVAL_MS = MAX_INTERVAL_MS / 2;
/** Jitter and a lost packet or two can delay an acknowledgement this much. The interval is a share of any more. */
const OVERDUE_MS = 130;
const OVERDUE_SHARE = 0.25;
const SIDE_OVERDUE_SHARE = 1;

export class Pace {
  /** What the other end asked for. Each end sees the loss in one direction only, so both keep the slower pace. */
  theirsMs = 0;
  /** Neither end is the leader. */
  isSideLink = false;
  private backOffMs = 0;
  private hasQueue = false;
  private queuedAtMs = -Infinity;
  private doubledAtMs = -Infinity;

  constructor(private readonly meter: LinkMeter) {}

  /** The interval between packets that the queue and the loss call for. */
  oursMs(nowMs: number): number {
    return Math.max(this.forQueue(nowMs), this.forLoss());
  }

  agreedMs(nowMs: number): number {
    return Math.min(this.maxMs, Math.max(this.oursMs(nowMs), this.theirsMs));
  }

  /**
   * A link that fills or goes dark is slowed at once, so that it neither builds a queue nor uses up SCTP's
   * window.
   */
  intervalMs(nowMs: number): number {
    const agreedMs = this.agreedMs(nowMs);
    const overdueMs = this.meter.unansweredMs - OVERDUE_MS - agreedMs;
    return Math.max(
      agreedMs,
      Math.min(this.maxMs, overdueMs * (this.isSideLink ? SIDE_OVERDUE_SHARE : OVERDUE_SHARE)),
    );
  }

  /** Call after each timing. The interval doubles once for each round trip with a queue, and follows a long one. */
  update(nowMs: number): void {
    const { queueMs, deliveredAtMs } = this.meter;
    const presentMs = this.forQueue(nowMs);
    this.hasQueue = queueMs >= QUEUE_MS;
    if (!this.hasQueue) return;
    const isNewRoundTrip = deliveredAtMs > this.doubledAtMs;
    if (isNewRoundTrip) this.doubledAtMs = nowMs;
    const shareMs = queueMs * (this.isSideLink ? SIDE_QUEUE_SHARE : QUEUE_SHARE);
    this.backOffMs = Math.min(
      this.maxMs,
      Math.max((isNewRoundTrip ? 2 : 1) * presentMs, shareMs, FIRST_BACK_OFF_MS),
    );
    this.queuedAtMs = nowMs;
  }

  private get maxMs(): number {
    return this.isSideLink ? MAX_SIDE_INTERVAL_MS : MAX_INTERVAL_MS;
  }

  private forLoss(): number {
    const { holeShare, bestRoundTripMs } = this.meter;
    if (bestRoundTripMs === Infinity) return 0;
    const skipMs = bestRoundTripMs / ((1 - holeShare) * (1 - holeShare));
    return Math.min(MAX_LOSS_INTERVAL_MS, (holeShare * skipMs) / SAFE_HOLE_RATE);
  }

  private forQueue(nowMs: number): number {
    if (this.hasQueue) return this.backOffMs;
    const elapsedMs = nowMs - this.queuedAtMs;
    if (elapsedMs > 4 * RECOVERY_MS) return 0;
    const perSecond = 1000 / this.backOffMs + (RECOVERY_PER_SECOND * elapsedMs) / 1000;
    return 1000 / (perSecond * Math.exp(elapsedMs / RECOVERY_MS));
  }
}

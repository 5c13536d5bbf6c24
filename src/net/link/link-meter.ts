import { MAX_ROUND_TRIP_MS, QUIET_MS, UPKEEP_MS } from '../durations.ts';
import { signed } from '../signed.ts';
import { COUNTER_BITS, COUNTER_MASK, type Packet } from '../wire/packet.ts';
import type { Uptime } from './uptime.ts';

/** About 4 s of packets. A power of two. */
const TIMED_PACKETS = 256;
const SAMPLE_WEIGHT = 0.1;
/** One sample moves the estimate only so far, as a pause at either end looks like a huge round trip. */
const MAX_ERROR_MS = 200;
/** Rates are counted over ten samples. */
const WINDOW_MS = 10 * UPKEEP_MS;
/** A queue is judged from the round trips of this long, and from at least two. */
const QUEUE_WINDOW_MS = 6 * UPKEEP_MS;
/**
 * A queue drains or grows once the pace has slowed. Round trips that stay this close for this long are a
 * longer path.
 */
const PLATEAU_SPREAD_MS = 90;
const PLATEAU_MS = 15 * UPKEEP_MS;
const PLATEAU_SAMPLES = 4;
const SPARSE_PACKETS = 40;
const HOLE_WEIGHT = 1 / 100;

/** Numbers a link's packets, and learns from the acknowledgements whether it works and how well. */
export class LinkMeter {
  /** The newest sequence number received, or -1. */
  ack = -1;
  /** How many packets have been sent, and the index of the newest that is known to have arrived. */
  sent = 0;
  acknowledged = -1;
  roundTripMs = 0;
  /** The recent minimum, which a spike cannot raise. */
  bestRoundTripMs = Infinity;
  jitterMs = 0;
  lossPercent = 0;
  /** Holes in the sequence for each packet that arrives. A burst of losses is one hole. */
  holeShare = 0;
  /** How far all the recent round trips were above the best. A busy page delays only some of them. */
  queueMs = 0;
  sentBytesPerSecond = 0;
  receivedBytesPerSecond = 0;
  /** When we sent the newest packet that is known to have arrived. */
  deliveredAtMs = -Infinity;
  readonly window = { startMs: 0, sentBytes: 0, receivedBytes: 0, expected: 0, arrived: 0 };
  private readonly sentAtMs = new Float64Array(TIMED_PACKETS);
  private readonly sentAtAwakeMs = new Float64Array(TIMED_PACKETS);
  private deliveredAtAwakeMs: number;
  /** When the oldest packet that has not been acknowledged was sent. */
  private pendingSinceAwakeMs = Infinity;
  private readonly recent: { readonly atMs: number; readonly roundTripMs: number }[] = [];
  private readonly plateau = { sinceMs: 0, samples: 0, lowMs: Infinity, highMs: -Infinity };
  private ackAtMs = 0;
  /** On the awake clock. */
  private heardAtMs = -Infinity;

  constructor(private readonly time: Uptime) {
    this.window.startMs = time.nowMs;
    this.deliveredAtAwakeMs = time.awakeMs;
  }

  /** Time since acknowledgements last advanced, so a link that works only one way is silent at both ends. */
  get silentMs(): number {
    return this.time.awakeMs - this.heardAtMs;
  }

  /** How much longer than the best round trip our newest acknowledged packet has been gone. */
  get overdueMs(): number {
    return this.lateMs(this.deliveredAtAwakeMs);
  }

  /** The same for the oldest packet that is not acknowledged. Unlike `overdueMs`, a slow pace does not raise it. */
  get unansweredMs(): number {
    return this.lateMs(this.pendingSinceAwakeMs);
  }

  get ackDelayMs(): number {
    return this.ack < 0 ? 0 : Math.round(this.time.nowMs - this.ackAtMs);
  }

  nextSequence(): number {
    this.sentAtMs[this.sent % TIMED_PACKETS] = this.time.nowMs;
    this.sentAtAwakeMs[this.sent % TIMED_PACKETS] = this.time.awakeMs;
    this.pendingSinceAwakeMs = Math.min(this.pendingSinceAwakeMs, this.time.awakeMs);
    if (this.time.nowMs - this.window.startMs >= WINDOW_MS) this.closeWindow();
    return this.sent++ & COUNTER_MASK;
  }

  /** Returns false for a packet that a newer one has overtaken. */
  receive({ sequence, ack, timing }: Packet): boolean {
    const step = this.ack < 0 ? 1 : signed(sequence - this.ack, COUNTER_BITS);
    this.window.arrived++;
    // A packet that was overtaken fills the hole that it was counted as.
    this.holeShare += (Math.sign(step - 1) - this.holeShare) * HOLE_WEIGHT;
    this.holeShare = Math.max(0, this.holeShare);
    // One corrupt sequence number far ahead would make every later packet look old, so a silent link accepts them.
    if (step <= 0 && (step > -TIMED_PACKETS || this.silentMs < QUIET_MS)) return false;
    this.window.expected += Math.max(1, step);
    this.ack = sequence;
    this.ackAtMs = this.time.nowMs;

    const acknowledged = this.sent + signed(ack - this.sent, COUNTER_BITS);
    const isTimed = acknowledged < this.sent && acknowledged >= this.sent - TIMED_PACKETS;
    if (ack < 0 || !isTimed || acknowledged <= this.acknowledged) return true;
    this.acknowledged = acknowledged;
    this.heardAtMs = this.time.awakeMs;
    this.deliveredAtMs = this.sentAtMs[acknowledged % TIMED_PACKETS];
    this.deliveredAtAwakeMs = this.sentAtAwakeMs[acknowledged % TIMED_PACKETS];
    this.pendingSinceAwakeMs =
      acknowledged + 1 < this.sent ? this.sentAtAwakeMs[(acknowledged + 1) % TIMED_PACKETS] : Infinity;
    const elapsedMs = this.time.nowMs - this.deliveredAtMs;
    // A round trip that takes in a pause of our own says nothing about the link.
    const wasPaused = elapsedMs - (this.time.awakeMs - this.deliveredAtAwakeMs) > QUIET_MS;
    if (timing && !wasPaused) this.sample(Math.max(0, elapsedMs - timing.ackDelayMs));
    return true;
  }

  private lateMs(sentAtAwakeMs: number): number {
    const roundTripMs = this.bestRoundTripMs === Infinity ? MAX_ROUND_TRIP_MS : this.bestRoundTripMs;
    return this.time.awakeMs - sentAtAwakeMs - roundTripMs;
  }

  private sample(roundTripMs: number): void {
    if (this.bestRoundTripMs === Infinity) this.roundTripMs = roundTripMs;
    const errorMs = Math.min(roundTripMs - this.roundTripMs, MAX_ERROR_MS);
    this.roundTripMs += errorMs * SAMPLE_WEIGHT;
    this.jitterMs += (Math.abs(errorMs) - this.jitterMs) * SAMPLE_WEIGHT;
    this.bestRoundTripMs = Math.min(roundTripMs, this.bestRoundTripMs + 1);
    this.followPlateau(roundTripMs);
    const { recent, time } = this;
    recent.push({ atMs: time.nowMs, roundTripMs });
    while (recent.length > 2 && time.nowMs - recent[0].atMs > QUEUE_WINDOW_MS) recent.shift();
    this.queueMs =
      recent.reduce((least, each) => Math.min(least, each.roundTripMs), Infinity) - this.bestRoundTripMs;
  }

  private followPlateau(roundTripMs: number): void {
    const { plateau, time } = this;
    plateau.lowMs = Math.min(plateau.lowMs, roundTripMs);
    plateau.highMs = Math.max(plateau.highMs, roundTripMs);
    const isBroken = plateau.highMs - plateau.lowMs > PLATEAU_SPREAD_MS;
    const isLong = ++plateau.samples >= PLATEAU_SAMPLES && time.nowMs - plateau.sinceMs >= PLATEAU_MS;
    if (!isBroken && !isLong) return;
    if (!isBroken && plateau.lowMs - this.bestRoundTripMs > PLATEAU_SPREAD_MS / 2) {
      this.bestRoundTripMs = plateau.lowMs;
      this.roundTripMs = (plateau.lowMs + plateau.highMs) / 2;
    }
    Object.assign(plateau, { sinceMs: time.nowMs, samples: 1, lowMs: roundTripMs, highMs: roundTripMs });
  }

  private closeWindow(): void {
    const { window } = this;
    const seconds = (this.time.nowMs - window.startMs) / 1000;
    const lost = window.expected === 0 ? 1 : Math.max(0, 1 - window.arrived / window.expected);
    // A slowed link has few packets to judge by, so each of its windows counts for less.
    const isSparse = window.expected > 0 && window.expected < SPARSE_PACKETS;
    this.lossPercent += (100 * lost - this.lossPercent) / (isSparse ? 5 : 2);
    this.sentBytesPerSecond = window.sentBytes / seconds;
    this.receivedBytesPerSecond = window.receivedBytes / seconds;
    Object.assign(window, {
      startMs: this.time.nowMs,
      sentBytes: 0,
      receivedBytes: 0,
      expected: 0,
      arrived: 0,
    });
  }
}

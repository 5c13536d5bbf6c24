import { type Trace, TracePlayer } from './trace.ts';
import type { VirtualClock } from './virtual-clock.ts';

/** Mobile networks and home routers queue far more than a game can use. */
export const DEFAULT_QUEUE_BYTES = 256_000;

interface Waiting {
  readonly wireBytes: number;
  readonly sinceMs: number;
  readonly leave: () => void;
}

/** One direction of an access link: a queue that drops what does not fit. It is free until it is limited. */
export class Bottleneck {
  queueBytes = DEFAULT_QUEUE_BYTES;
  private readonly queue: Waiting[] = [];
  private queuedBytes = 0;
  /** In kbit/s. The lowest holds. */
  private readonly rates: number[] = [];
  private trace: TracePlayer | null = null;
  private darkUntilMs = -Infinity;

  constructor(private readonly clock: VirtualClock) {}

  /** How long the oldest packet has been in the queue. */
  get waitMs(): number {
    return this.queue.length === 0 ? 0 : this.clock.nowMs - this.queue[0].sinceMs;
  }

  /** Whether a packet would pass at once. */
  get isFree(): boolean {
    return (
      this.queue.length === 0 &&
      this.rates.length === 0 &&
      !this.trace &&
      this.clock.nowMs >= this.darkUntilMs
    );
  }

  thin(kbitPerSecond: number, durationMs: number): void {
    this.rates.push(kbitPerSecond);
    this.clock.after(durationMs, () => this.rates.splice(this.rates.indexOf(kbitPerSecond), 1));
  }

  /** Lets nothing out for a while. Unlike a cut, it keeps what it is given and delivers it late. */
  darken(durationMs: number): void {
    this.darkUntilMs = Math.max(this.darkUntilMs, this.clock.nowMs + durationMs);
  }

  /** Lets packets out only when the trace does, which starts now. */
  follow(trace: Trace, durationMs: number): void {
    this.trace = new TracePlayer(trace, this.clock.nowMs, durationMs);
    this.clock.after(durationMs, () => Object.assign(this, { trace: null }));
  }

  pass(wireBytes: number, leave: () => void): void {
    const { queue, clock } = this;
    if (this.isFree) leave();
    else if (this.queuedBytes + wireBytes <= this.queueBytes) {
      this.queuedBytes += wireBytes;
      if (queue.push({ wireBytes, sinceMs: clock.nowMs, leave }) === 1) this.startSending();
    }
  }

  private startSending(): void {
    const { wireBytes } = this.queue[0];
    const startMs = Math.max(this.clock.nowMs, this.darkUntilMs);
    const doneMs = startMs + (8 * wireBytes) / Math.min(...this.rates);
    this.clock.at(Math.max(doneMs, this.trace?.take(wireBytes, startMs) ?? 0), this.finishSending);
  }

  private readonly finishSending = (): void => {
    const { wireBytes, leave } = this.queue.shift() as Waiting;
    this.queuedBytes -= wireBytes;
    if (this.queue.length > 0) this.startSending();
    leave();
  };
}

/** A machine's connection to the internet. */
export class AccessLink {
  readonly up: Bottleneck;
  readonly down: Bottleneck;

  constructor(clock: VirtualClock) {
    this.up = new Bottleneck(clock);
    this.down = new Bottleneck(clock);
  }

  darken(durationMs: number): void {
    this.up.darken(durationMs);
    this.down.darken(durationMs);
  }
}

/** Allows one action in each interval. */
export class Throttle {
  private lastMs = -Infinity;

  allows(nowMs: number, intervalMs: number): boolean {
    if (nowMs - this.lastMs < intervalMs) return false;
    this.lastMs = nowMs;
    return true;
  }
}

interface Rate {
  /** On average. */
  readonly perSecond: number;
  /** At once. */
  readonly burst: number;
}

/** A token bucket, which starts full. */
export class RateLimit {
  private spent = 0;
  private atMs = -Infinity;

  constructor(private readonly rate: Rate) {}

  allows(nowMs: number, cost = 1): boolean {
    const { perSecond, burst } = this.rate;
    this.spent = Math.max(0, this.spent - ((nowMs - this.atMs) * perSecond) / 1000);
    this.atMs = nowMs;
    if (this.spent + cost > burst) return false;
    this.spent += cost;
    return true;
  }
}

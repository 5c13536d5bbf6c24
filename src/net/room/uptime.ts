/** A member that has been silent this long is lost, and a peer that stopped this long has been paused. */
export const LOST_MS = 1000;
/** A link that has been silent this long is not relied on. Even at 30% loss, that is no accident. */
export const QUIET_MS = 250;
const MAX_AWAKE_STEP_MS = 100;

/** The room's two clocks. Silence is timed on the second, so that our own pause is not held against others. */
export class Uptime {
  nowMs: number;
  /** Runs only while this peer does. */
  awakeMs = 0;
  /** When the last pause ended. */
  wokeAtMs = -Infinity;
  private readonly now: () => number;

  constructor(now: () => number) {
    this.now = now;
    this.nowMs = now();
  }

  /** Called whenever the room gets to run. */
  pulse(): void {
    const gapMs = Math.max(0, this.now() - this.nowMs);
    this.nowMs += gapMs;
    this.awakeMs += Math.min(gapMs, MAX_AWAKE_STEP_MS);
    if (gapMs > LOST_MS) this.wokeAtMs = this.nowMs;
  }
}

/** Allows one action in each interval. */
export class Throttle {
  private lastMs = -Infinity;

  allows(nowMs: number, intervalMs: number): boolean {
    if (nowMs - this.lastMs < intervalMs) return false;
    this.lastMs = nowMs;
    return true;
  }
}

/** Allows `perSecond` actions on average, and `burst` at once. */
export class RateLimit {
  private readonly perSecond: number;
  private readonly burst: number;
  private spent = 0;
  private atMs = -Infinity;

  constructor(perSecond: number, burst: number) {
    this.perSecond = perSecond;
    this.burst = burst;
  }

  allows(nowMs: number): boolean {
    this.spent = Math.max(0, this.spent - ((nowMs - this.atMs) * this.perSecond) / 1000);
    this.atMs = nowMs;
    if (this.spent + 1 > this.burst) return false;
    this.spent++;
    return true;
  }
}

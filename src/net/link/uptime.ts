/** A link that has been silent this long is dark. */
export const DARK_MS = 1000;
/** A peer that stopped for this long has been paused. */
export const PAUSE_MS = 1000;
/** A link at full pace that has been silent this long is not relied on. Random loss does not last so long. */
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
    if (gapMs > PAUSE_MS) this.wokeAtMs = this.nowMs;
  }
}

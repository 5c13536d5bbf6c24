import { UPKEEP_MS } from '../durations.ts';

/** The room's two clocks. Silence is timed on the second, so that our own pause is not held against others. */
export class Uptime {
  nowMs: number;
  /** Runs only while this peer does. */
  awakeMs = 0;
  private longestPauseMs = 0;

  constructor(private readonly now: () => number) {
    this.nowMs = now();
  }

  /** Called whenever the room gets to run. */
  pulse(): void {
    const gapMs = Math.max(0, this.now() - this.nowMs);
    this.nowMs += gapMs;
    this.awakeMs += Math.min(gapMs, UPKEEP_MS);
    this.longestPauseMs = Math.max(this.longestPauseMs, gapMs);
  }

  /** The longest that this peer has stopped since the last call. */
  takePauseMs(): number {
    const pauseMs = this.longestPauseMs;
    this.longestPauseMs = 0;
    return pauseMs;
  }
}

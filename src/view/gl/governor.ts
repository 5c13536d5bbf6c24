const WINDOW_MS = 1000;
/** A higher resolution is judged this soon, so that a try that fails is hardly seen. */
const TRIAL_MS = 400;
/** A faster display is content with 60 frames a second too. */
const TARGET_FRAME_MS = 1000 / 60;
/** Frames are slow below this share of the rate that can be had. */
const SLOW_SHARE = 0.75;
/** Frames within this factor of the display's pace are waiting for it, and so may have time to spare. */
const ON_PACE = 1.03;
/** The one usual pace that is below the target and yet not slow. */
const FIFTY_HZ_MS = 20;
/** The share by which the bar for slow frames falls back in a window, once frames are faster. */
const EASING = 0.05;
/** A longer gap is a hidden tab or a level loading, not a slow frame. */
const LONGEST_FRAME_MS = 500;
const SCALES = [1, 0.85, 0.7, 0.58, 0.48, 0.4];
const FIRST_WAIT_MS = 4000;
const WAIT_GROWTH = 3;
const LONGEST_WAIT_ON_PACE_MS = 14_000;

/**
 * Lowers the resolution while frames are slow. Once they are not, it climbs back a step at a time until they are
 * slow again. Each climb waits longer than the last, but never long while the frames keep the display's pace.
 */
export class Governor {
  private level = 0;
  private elapsedMs = 0;
  private frames = 0;
  private slowFrameMs = TARGET_FRAME_MS / SLOW_SHARE;
  /** The frame time that fewer pixels do not shorten: a display's, a battery saver's or the processor's. */
  private paceMs = TARGET_FRAME_MS;
  private slowWindows = 0;
  private calmMs = 0;
  private waitMs = FIRST_WAIT_MS;
  private isClimbing = false;

  /** The share of the pixels to draw, each way. */
  get scale(): number {
    return SCALES[this.level];
  }

  countFrame(frameMs: number): void {
    if (frameMs > LONGEST_FRAME_MS) return;
    this.elapsedMs += frameMs;
    this.frames++;
    if (this.elapsedMs < (this.isClimbing ? TRIAL_MS : WINDOW_MS)) return;
    const meanMs = this.elapsedMs / this.frames;
    if (meanMs > this.slowFrameMs) this.judgeSlow(meanMs);
    else this.judgeCalm(meanMs);
    this.elapsedMs = this.frames = 0;
  }

  private judgeSlow(frameMs: number): void {
    // One slow second may be a hiccup.
    if (++this.slowWindows < 2 && !this.isClimbing) return;
    this.isClimbing = false;
    this.calmMs = 0;
    if (this.level < SCALES.length - 1) this.level++;
    else {
      // This is the best that can be had, so take back all the pixels that cost none of it.
      this.paceMs = frameMs;
      this.slowFrameMs = frameMs / SLOW_SHARE;
      this.waitMs = FIRST_WAIT_MS;
      this.isClimbing = true;
    }
  }

  private judgeCalm(frameMs: number): void {
    const reachedMs = Math.max(TARGET_FRAME_MS, frameMs);
    this.slowWindows = 0;
    this.calmMs += this.elapsedMs;
    this.slowFrameMs += EASING * Math.min(0, reachedMs / SLOW_SHARE - this.slowFrameMs);
    if (this.level === 0) {
      this.isClimbing = false;
      this.paceMs = reachedMs;
      if (this.calmMs > LONGEST_WAIT_ON_PACE_MS) this.waitMs = FIRST_WAIT_MS;
      return;
    }
    const isOnPace = frameMs <= this.paceMs * ON_PACE || Math.abs(frameMs / FIFTY_HZ_MS - 1) < ON_PACE - 1;
    const longestMs = isOnPace ? LONGEST_WAIT_ON_PACE_MS : Infinity;
    if (!this.isClimbing && this.calmMs < Math.min(this.waitMs, longestMs)) return;
    if (!this.isClimbing) this.waitMs *= WAIT_GROWTH;
    this.isClimbing = true;
    this.calmMs = 0;
    this.level--;
  }
}

const WINDOW_MS = 1000;
/** Fewer than 45 frames a second is slow, and more than 55 leaves room to spare. */
const SLOW_FRAME_MS = 1000 / 45;
const FAST_FRAME_MS = 1000 / 55;
/** A longer gap is a hidden tab or a level loading, not a slow frame. */
const LONGEST_FRAME_MS = 500;
const SCALES = [1, 0.85, 0.7, 0.58, 0.48, 0.4];
/** The lowest resolution must bring a frame down to this share of its time, or pixels were not the cause. */
const WORTHWHILE_SHARE = 0.85;
const FIRST_PATIENCE_WINDOWS = 5;

/** Lowers the resolution while frames are slow, and tries a higher one ever more rarely once they are not. */
export class Governor {
  private level = 0;
  private elapsedMs = 0;
  private frames = 0;
  private slowFrameMs = SLOW_FRAME_MS;
  private fullSizeFrameMs = 0;
  private slowWindows = 0;
  private fastWindows = 0;
  private patienceWindows = FIRST_PATIENCE_WINDOWS;

  /** The share of the pixels to draw, each way. */
  get scale(): number {
    return SCALES[this.level];
  }

  countFrame(frameMs: number): void {
    if (frameMs > LONGEST_FRAME_MS) return;
    this.elapsedMs += frameMs;
    this.frames++;
    if (this.elapsedMs < WINDOW_MS) return;
    this.judge(this.elapsedMs / this.frames);
    this.elapsedMs = this.frames = 0;
  }

  private judge(frameMs: number): void {
    if (this.level === 0) this.fullSizeFrameMs = frameMs;
    this.slowWindows = frameMs > this.slowFrameMs ? this.slowWindows + 1 : 0;
    this.fastWindows = frameMs < FAST_FRAME_MS ? this.fastWindows + 1 : 0;
    // One slow second may be a hiccup.
    if (this.slowWindows >= 2) this.lower(frameMs);
    else if (this.level > 0 && this.fastWindows >= this.patienceWindows) {
      this.level--;
      this.fastWindows = 0;
      this.patienceWindows *= 2;
    }
  }

  private lower(frameMs: number): void {
    if (this.level < SCALES.length - 1) this.level++;
    else if (frameMs > this.fullSizeFrameMs * WORTHWHILE_SHARE) {
      // A 30 Hz display or a battery saver sets this pace, so a blurred picture buys nothing.
      this.level = 0;
      this.slowFrameMs = frameMs / WORTHWHILE_SHARE;
    }
  }
}

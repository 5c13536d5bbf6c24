import { signal } from '@preact/signals';
import type { InputSink } from './device.ts';

const DEGREES_PER_COUNT = 0.11;
/** Switching windows also ends the lock, and the page may hear of that before it hears of the switch. */
const BLUR_DELAY_MS = 80;

/** Before Safari 18.4 a request gives no promise, and only an event tells how it went. */
function lockOutcome(): Promise<unknown> {
  const waiting = new AbortController();
  return new Promise((resolve, reject) => {
    document.addEventListener('pointerlockchange', resolve, { signal: waiting.signal });
    document.addEventListener('pointerlockerror', reject, { signal: waiting.signal });
  }).finally(() => waiting.abort());
}

/** Looking and clicking under pointer lock, or by dragging where the browser refuses the lock. */
export class Mouse {
  /** The player pressed Escape, which under pointer lock reaches the page as no key at all. */
  onEscape: () => void = () => {};
  /** Follows `isLocked`, for a screen to show. */
  readonly hasLock = signal(false);
  /** The browser refused the lock to a click, so dragging aims. */
  readonly isRefused = signal(false);
  private justLocked = false;

  constructor(
    private readonly controls: InputSink,
    private readonly stage: HTMLElement,
  ) {
    stage.addEventListener('mousedown', (event) => this.press(event));
    addEventListener('mouseup', (event) => {
      const code = `Mouse${event.button}`;
      // The side buttons would otherwise go Back or Forward.
      if (this.isLocked || (event.button > 2 && controls.actionOf(code))) event.preventDefault();
      controls.release(code);
    });
    addEventListener('mousemove', (event) => this.move(event));
    addEventListener('contextmenu', (event) => {
      // A right click or a held finger is playing, wherever it lands, except in a text box.
      const isPlaying = controls.enabled && !(event.target instanceof HTMLInputElement);
      if (isPlaying || stage.contains(event.target as Node)) event.preventDefault();
    });
    document.addEventListener('pointerlockchange', () => this.lockChanged());
  }

  get isLocked(): boolean {
    return document.pointerLockElement === this.stage;
  }

  /** Returns whether the browser agreed. Raw movement is asked for first, as not every system has it. */
  async capture(): Promise<boolean> {
    for (const options of [{ unadjustedMovement: true }, undefined]) {
      try {
        await (this.stage.requestPointerLock(options) ?? lockOutcome());
        return true;
      } catch {}
    }
    return false;
  }

  free(): void {
    if (this.isLocked) document.exitPointerLock();
  }

  private async press(event: MouseEvent): Promise<void> {
    const { controls } = this;
    if (!controls.enabled || controls.device === 'touch') return;
    const code = `Mouse${event.button}`;
    const action = controls.actionOf(code);
    if (action && (this.isLocked || this.isRefused.value)) controls.press(code, action);
    if (!this.isLocked) this.isRefused.value = !(await this.capture());
  }

  private move(event: MouseEvent): void {
    const isDragging =
      this.isRefused.value && event.buttons !== 0 && this.stage.contains(event.target as Node);
    if (!this.controls.enabled || !(this.isLocked || isDragging)) return;
    // The first movement after locking can be the cursor's jump to the centre.
    if (this.justLocked) this.justLocked = false;
    else this.controls.look(event.movementX * DEGREES_PER_COUNT, -event.movementY * DEGREES_PER_COUNT);
  }

  private lockChanged(): void {
    this.hasLock.value = this.justLocked = this.isLocked;
    this.stage.classList.toggle('locked', this.isLocked);
    if (this.isLocked && !this.controls.enabled) this.free();
    if (this.isLocked || !this.controls.enabled) return;
    setTimeout(() => {
      if (document.hasFocus() && !document.hidden && this.controls.enabled && !this.isLocked) this.onEscape();
    }, BLUR_DELAY_MS);
  }
}

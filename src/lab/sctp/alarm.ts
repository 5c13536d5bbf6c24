import type { VirtualClock } from '../virtual-clock.ts';

/** A timer that is cheap to stop and to put off, as happens with almost every packet. */
export class Alarm {
  private dueMs = Infinity;
  /** When the clock will next call `check`. */
  private checkMs = Infinity;

  constructor(
    private readonly clock: VirtualClock,
    private readonly ring: () => void,
  ) {}

  get isSet(): boolean {
    return this.dueMs < Infinity;
  }

  set(delayMs: number): void {
    this.dueMs = this.clock.nowMs + delayMs;
    this.schedule();
  }

  stop(): void {
    this.dueMs = Infinity;
  }

  private schedule(): void {
    if (this.dueMs >= this.checkMs) return;
    this.checkMs = this.dueMs;
    this.clock.at(this.dueMs, this.check);
  }

  private readonly check = (): void => {
    if (this.clock.nowMs < this.checkMs) return;
    this.checkMs = Infinity;
    if (this.clock.nowMs < this.dueMs) this.schedule();
    else {
      this.stop();
      this.ring();
    }
  };
}

/** One for each millisecond. A timer that is further ahead shares a slot, and waits there for its lap. */
const SLOTS = 4096;

interface Timer {
  readonly atMs: number;
  readonly action: () => void;
  next: Timer | null;
}

/** Time that passes only when told to. Timers fire in order of time, then of creation. */
export class VirtualClock {
  nowMs = 0;
  /** A timing wheel of sorted lists. Every datagram is a timer, and a heap would cost several times as much. */
  private readonly slots = new Array<Timer | null>(SLOTS).fill(null);

  after(delayMs: number, action: () => void): void {
    this.at(this.nowMs + delayMs, action);
  }

  at(timeMs: number, action: () => void): void {
    const atMs = Math.max(this.nowMs, timeMs);
    const slot = atMs & (SLOTS - 1);
    let previous = null;
    let next = this.slots[slot];
    for (; next !== null && next.atMs <= atMs; next = next.next) previous = next;
    const timer = { atMs, action, next };
    if (previous === null) this.slots[slot] = timer;
    else previous.next = timer;
  }

  run(durationMs: number): void {
    const { slots } = this;
    const endMs = this.nowMs + durationMs;
    for (let ms = Math.floor(this.nowMs); ms <= endMs; ms++) {
      const slot = ms & (SLOTS - 1);
      for (
        let timer = slots[slot];
        timer && timer.atMs < ms + 1 && timer.atMs <= endMs;
        timer = slots[slot]
      ) {
        slots[slot] = timer.next;
        this.nowMs = timer.atMs;
        timer.action();
      }
    }
    this.nowMs = endMs;
  }
}

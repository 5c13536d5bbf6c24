interface Timer {
  readonly atMs: number;
  readonly order: number;
  readonly action: () => void;
}

/** Time that passes only when told to. Timers fire in order of time, then of creation. */
export class VirtualClock {
  nowMs = 0;
  /** A binary heap. */
  private readonly timers: Timer[] = [];
  private created = 0;

  after(delayMs: number, action: () => void): void {
    this.at(this.nowMs + delayMs, action);
  }

  at(timeMs: number, action: () => void): void {
    const { timers } = this;
    const timer = { atMs: Math.max(this.nowMs, timeMs), order: this.created++, action };
    let at = timers.length;
    for (; at > 0 && isEarlier(timer, timers[(at - 1) >> 1]); at = (at - 1) >> 1)
      timers[at] = timers[(at - 1) >> 1];
    timers[at] = timer;
  }

  run(durationMs: number): void {
    const endMs = this.nowMs + durationMs;
    while (this.timers.length > 0 && this.timers[0].atMs <= endMs) {
      const timer = this.takeFirst();
      this.nowMs = timer.atMs;
      timer.action();
    }
    this.nowMs = endMs;
  }

  private takeFirst(): Timer {
    const { timers } = this;
    const first = timers[0];
    const last = timers.pop() as Timer;
    let at = 0;
    for (let child = 1; child < timers.length; child = 2 * at + 1) {
      if (child + 1 < timers.length && isEarlier(timers[child + 1], timers[child])) child++;
      if (isEarlier(last, timers[child])) break;
      timers[at] = timers[child];
      at = child;
    }
    if (timers.length > 0) timers[at] = last;
    return first;
  }
}

function isEarlier(a: Timer, b: Timer): boolean {
  return a.atMs < b.atMs || (a.atMs === b.atMs && a.order < b.order);
}

const GROWTH = 1.5;

/** Spaces out the tries at something that keeps failing. */
export class Backoff {
  private waitMs: number;
  private dueAtMs = -Infinity;

  constructor(
    private readonly firstMs: number,
    private readonly longestMs: number,
  ) {
    this.waitMs = firstMs;
  }

  isDue(nowMs: number): boolean {
    return nowMs >= this.dueAtMs;
  }

  /** Puts off the next try, and returns when it is due. */
  fail(nowMs: number): number {
    this.dueAtMs = nowMs + this.waitMs;
    this.waitMs = Math.min(this.waitMs * GROWTH, this.longestMs);
    return this.dueAtMs;
  }

  reset(): void {
    this.waitMs = this.firstMs;
    this.dueAtMs = -Infinity;
  }
}

/** A room's clock. Practice stops it to pause. */
export class RoomClock {
  private pausedAtMs: number | undefined;
  private pausedForMs = 0;

  get nowMs(): number {
    return (this.pausedAtMs ?? performance.now()) - this.pausedForMs;
  }

  get isPaused(): boolean {
    return this.pausedAtMs !== undefined;
  }

  set isPaused(isPaused: boolean) {
    if (isPaused === this.isPaused) return;
    if (this.pausedAtMs !== undefined) this.pausedForMs += performance.now() - this.pausedAtMs;
    this.pausedAtMs = isPaused ? performance.now() : undefined;
  }
}

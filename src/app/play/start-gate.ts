import { notify } from '../ui/notices.tsx';

/** Holds back the start of a match while its map is loading, so that it never starts on the one before. */
export class StartGate {
  /** Whether the last work to be held has picked a map. */
  hasPicked = false;
  private readonly holds = new Set<Promise<unknown>>();
  private start: (() => void) | undefined;
  private withdrawNotice: (() => void) | undefined;

  async hold(work: Promise<unknown>): Promise<void> {
    this.holds.add(work);
    this.hasPicked = false;
    await Promise.allSettled([work]);
    if (!this.holds.delete(work) || this.holds.size > 0) return;
    const { start } = this;
    this.release();
    if (start && this.hasPicked) start();
    else if (start) notify('The match has not started, because no map was loaded.');
  }

  pass(start: () => void): void {
    if (this.holds.size === 0) {
      start();
      return;
    }
    this.start = start;
    this.withdrawNotice = notify('The match will start as soon as the map has loaded.', undefined, this);
  }

  /** Forgets the work, and any start that was waiting for it. */
  release(): void {
    this.holds.clear();
    this.start = undefined;
    this.withdrawNotice?.();
  }
}

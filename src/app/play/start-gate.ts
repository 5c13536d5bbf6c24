import { notify } from '../ui/notices.tsx';

/** Holds back the start of a match while its map is loading, so that it never starts on the one before. */
export class StartGate {
  private holds = 0;
  private start: (() => void) | undefined;
  private withdrawNotice: (() => void) | undefined;

  /** Whether the last work to be held has picked a map. */
  hasPicked = false;

  async hold(work: Promise<unknown>): Promise<void> {
    this.holds++;
    this.hasPicked = false;
    await Promise.allSettled([work]);
    if (--this.holds > 0) return;
    const { start, hasPicked } = this;
    this.close();
    if (start && hasPicked) start();
    else if (start) notify('The match has not started, because no map was loaded.');
  }

  pass(start: () => void): void {
    if (this.holds === 0) {
      start();
      return;
    }
    this.start = start;
    this.withdrawNotice = notify('The match will start as soon as the map has loaded.', undefined, this);
  }

  /** Forgets a start that is waiting. */
  close(): void {
    this.start = undefined;
    this.withdrawNotice?.();
  }
}

const IN_GAME = 'coldsnap';

/**
 * The address bar and the browser's Back button. Away from the title the page keeps one more entry in the
 * history, so that Back comes to the game and does not leave the site.
 */
export class Address {
  private readonly url = new URL(location.href);
  private catchesBack = false;

  constructor(onBack: () => void) {
    addEventListener('popstate', () => {
      const wentBack = history.state !== IN_GAME;
      const leavesSite = wentBack && !this.catchesBack;
      if (wentBack && this.catchesBack) onBack();
      this.write();
      // The title was showing on the extra entry, so the player meant the page before this one.
      if (leavesSite) history.back();
    });
  }

  /** The address names the room that the page is in, so that a reload comes back to it. */
  showRoom(code: string | null): void {
    if (code) this.url.searchParams.set('room', code);
    else this.url.searchParams.delete('room');
    this.write();
  }

  catchBack(catchesBack: boolean): void {
    this.catchesBack = catchesBack;
    this.write();
  }

  private write(): void {
    if (this.catchesBack && history.state !== IN_GAME) history.pushState(IN_GAME, '', this.url);
    else if (location.href !== this.url.href) history.replaceState(history.state, '', this.url);
  }
}

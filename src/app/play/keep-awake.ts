/**
 * Keeps the screen on until the signal aborts, because a phone that locks itself drops out of its room. A page
 * on plain http has no wake lock, and a browser may refuse one to save its battery.
 */
export function keepAwake(signal: AbortSignal): void {
  const request = async () => {
    if (document.hidden) return;
    const lock = await navigator.wakeLock?.request('screen').catch(() => undefined);
    if (signal.aborted) void lock?.release();
    else signal.addEventListener('abort', () => lock?.release());
  };
  // The browser releases the lock whenever the page is hidden.
  document.addEventListener('visibilitychange', request, { signal });
  void request();
}

/**
 * Each wake-up is asked for, and replaces the one before, so none pile up behind a busy page. The source is
 * text, so that a program which imports the library needs no bundler that knows about Workers.
 */
const WORKER_SOURCE = 'let t; onmessage = (e) => { clearTimeout(t); t = setTimeout(postMessage, e.data, 0) }';

/**
 * Calls `pulse` until the signal aborts, and after each call waits for as long as `waitMs` says. A hidden tab's
 * own timers slow to one a second, and later one a minute, so it borrows a Worker's. A tab that is showing
 * does not, as the messages cost more than a tick of the game.
 */
export function startTicker(signal: AbortSignal, pulse: () => void, waitMs: () => number): void {
  const url = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: 'text/javascript' }));
  const worker = new Worker(url);
  let timer = setTimeout(beat);

  function beat(): void {
    clearTimeout(timer);
    if (signal.aborted) return;
    try {
      pulse();
    } finally {
      const delayMs = waitMs();
      // Set in any case, for a Worker that is slow to start, or that the page's security policy forbids.
      timer = setTimeout(beat, delayMs);
      if (document.hidden) worker.postMessage(delayMs);
    }
  }

  worker.onmessage = beat;
  document.addEventListener('visibilitychange', beat, { signal });
  signal.addEventListener('abort', () => {
    worker.terminate();
    URL.revokeObjectURL(url);
  });
}

const FALLBACK_PULSE_MS = 8;

/**
 * Calls back a few times a tick until the signal aborts. The timer is a Worker's, because a hidden tab gets
 * no animation frames and only one timer of its own a second.
 */
export function startTicker(signal: AbortSignal, pulse: () => void): void {
  const worker = new Worker(new URL('./ticker.worker.ts', import.meta.url), { type: 'module' });
  let fallback: ReturnType<typeof setInterval> | undefined;
  worker.onmessage = () => {
    worker.postMessage(null);
    pulse();
  };
  // The script could not be fetched. The game still runs, as long as its tab is showing.
  worker.onerror = () => {
    fallback ??= setInterval(pulse, FALLBACK_PULSE_MS);
  };
  worker.postMessage(null);
  signal.addEventListener('abort', () => {
    worker.terminate();
    clearInterval(fallback);
  });
}

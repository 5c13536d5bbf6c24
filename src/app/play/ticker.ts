import { clamp } from '../../sim/math/fixed.ts';

const SHORTEST_WAIT_MS = 2;
/** A tick, rounded up. Any less would take two pulses for each. */
const LONGEST_WAIT_MS = 17;

/**
 * Calls `pulse` once a tick until the signal aborts, and sooner if `dueInMs` asks. The timer is a
 * Worker's, because a hidden tab gets no animation frames and only one timer of its own a second.
 */
export function startTicker(signal: AbortSignal, pulse: () => void, dueInMs: () => number): void {
  const worker = new Worker(new URL('./ticker.worker.ts', import.meta.url), { type: 'module' });
  let fallback: ReturnType<typeof setInterval> | undefined;
  worker.onmessage = () => {
    try {
      pulse();
    } finally {
      worker.postMessage(clamp(Math.ceil(dueInMs()), SHORTEST_WAIT_MS, LONGEST_WAIT_MS));
    }
  };
  // The script could not be fetched. The game still runs, as long as its tab is showing.
  worker.onerror = () => {
    if (!signal.aborted) fallback ??= setInterval(pulse, LONGEST_WAIT_MS);
  };
  worker.postMessage(0);
  signal.addEventListener('abort', () => {
    worker.terminate();
    clearInterval(fallback);
  });
}

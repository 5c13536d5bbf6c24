import { clamp } from '../../sim/math/fixed.ts';

const SHORTEST_WAIT_MS = 2;
/** A tick, rounded up. Any less would take two pulses for each. */
const LONGEST_WAIT_MS = 17;

/**
 * Calls `pulse` once a tick until the signal aborts, and sooner if `dueInMs` asks. A hidden tab gets only one
 * timer of its own a second, so it borrows a Worker's. One that is showing does not: the messages cost more
 * than the tick.
 */
export function startTicker(signal: AbortSignal, pulse: () => void, dueInMs: () => number): void {
  const worker = new Worker(new URL('./ticker.worker.ts', import.meta.url), { type: 'module' });
  let timer: ReturnType<typeof setTimeout> | undefined;

  function beat(): void {
    clearTimeout(timer);
    if (signal.aborted) return;
    try {
      pulse();
    } finally {
      const waitMs = clamp(Math.ceil(dueInMs()), SHORTEST_WAIT_MS, LONGEST_WAIT_MS);
      // Set in any case, for a Worker that is slow to load or never does.
      timer = setTimeout(beat, waitMs);
      if (document.hidden) worker.postMessage(waitMs);
    }
  }

  worker.onmessage = beat;
  document.addEventListener('visibilitychange', beat, { signal });
  signal.addEventListener('abort', () => worker.terminate());
  timer = setTimeout(beat);
}

/** Calls back on a Worker's timer, as a hidden tab's own timers slow to one a minute. Returns a way to stop. */
export function startPulse(intervalMs: number, onPulse: () => void): () => void {
  const source = `setInterval(() => postMessage(0), ${intervalMs})`;
  const url = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  const worker = new Worker(url);
  let fallback: ReturnType<typeof setInterval> | undefined;
  worker.onmessage = onPulse;
  // A page's security policy may forbid such workers.
  worker.onerror = () => {
    fallback = setInterval(onPulse, intervalMs);
  };
  return () => {
    worker.onmessage = worker.onerror = null;
    worker.terminate();
    clearInterval(fallback);
    URL.revokeObjectURL(url);
  };
}

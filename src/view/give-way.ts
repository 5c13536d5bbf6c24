/** Long work gives the page back after this long. */
export const SLICE_MS = 12;

/** Lets the page draw and answer. A message is used because a hidden tab would wait a second for a timer. */
export function giveWay(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
  });
}

/** Runs a generator for about this long. Returns its last step, if it came to an end. */
export function runFor<Result>(
  limitMs: number,
  work: Iterator<unknown, Result>,
): { value: Result } | undefined {
  for (const end = performance.now() + limitMs; performance.now() < end; ) {
    const step = work.next();
    if (step.done) return step;
  }
  return undefined;
}

/** Runs a generator to its end, and gives way before each slice of it. */
export async function inSlices<Result>(work: Iterator<unknown, Result>): Promise<Result> {
  for (;;) {
    await giveWay();
    const last = runFor(SLICE_MS, work);
    if (last) return last.value;
  }
}

/**
 * A recording of a link's capacity in one direction, as Mahimahi writes them: each number is a time in
 * milliseconds at which 1,500 bytes may leave the queue. It repeats when it ends.
 */
export type Trace = ArrayLike<number>;

const OPPORTUNITY_BYTES = 1500;
/** A longer gap between two opportunities is dark. */
const DARK_GAP_MS = 500;
/** A day. */
const MAX_TRACE_MS = 86_400_000;

/** What is wrong with one time of a trace, if anything. */
export function timeProblem(timeMs: number, previousMs: number): string | undefined {
  if (!(timeMs >= 0 && timeMs <= MAX_TRACE_MS)) return `${timeMs} is not a time from 0 to ${MAX_TRACE_MS} ms`;
  return timeMs < previousMs ? `${timeMs} comes after ${previousMs}, but times must not go back` : undefined;
}

/** What is wrong with a trace and at which index, or null. */
export function traceProblem(trace: Trace): { index: number; problem: string } | null {
  for (let index = 0; index < trace.length; index++) {
    const problem = timeProblem(trace[index], index > 0 ? trace[index - 1] : 0);
    if (problem) return { index, problem };
  }
  const index = trace.length - 1;
  if (index < 0) return { index: 0, problem: 'there are no times' };
  return trace[index] >= 1 ? null : { index, problem: 'the last time must be at least 1 ms' };
}

/** Hands out a trace's capacity in order. Small packets share an opportunity, and one that is not used is lost. */
export class TracePlayer {
  private readonly endMs: number;
  private opportunity = 0;
  private leftBytes = OPPORTUNITY_BYTES;

  constructor(
    private readonly trace: Trace,
    private readonly startMs: number,
    durationMs: number,
  ) {
    this.endMs = startMs + durationMs;
  }

  /** When a packet that is ready at `readyMs` will have left. Nothing is held past the end. */
  take(byteCount: number, readyMs: number): number {
    while (this.opportunityMs < readyMs) {
      this.opportunity++;
      this.leftBytes = OPPORTUNITY_BYTES;
    }
    for (this.leftBytes -= byteCount; this.leftBytes < 0; this.leftBytes += OPPORTUNITY_BYTES)
      this.opportunity++;
    return Math.min(this.opportunityMs, this.endMs);
  }

  private get opportunityMs(): number {
    return this.startMs + timeOf(this.trace, this.opportunity);
  }
}

/** The share of the first `durationMs` that lies within a gap of over 500 ms in any of the traces. */
export function darkShare(traces: readonly Trace[], durationMs: number): number {
  let darkMs = 0;
  let countedToMs = 0;
  for (const [fromMs, toMs] of traces
    .flatMap((trace) => gaps(trace, durationMs))
    .sort((a, b) => a[0] - b[0])) {
    darkMs += Math.max(0, toMs - Math.max(fromMs, countedToMs));
    countedToMs = Math.max(countedToMs, toMs);
  }
  return darkMs / durationMs;
}

function gaps(trace: Trace, durationMs: number): [number, number][] {
  const found: [number, number][] = [];
  for (let opportunity = 0, fromMs = 0; fromMs < durationMs; opportunity++) {
    const toMs = timeOf(trace, opportunity);
    if (toMs - fromMs > DARK_GAP_MS) found.push([fromMs, Math.min(toMs, durationMs)]);
    fromMs = toMs;
  }
  return found;
}

function timeOf(trace: Trace, opportunity: number): number {
  const laps = Math.floor(opportunity / trace.length);
  return laps * trace[trace.length - 1] + trace[opportunity % trace.length];
}

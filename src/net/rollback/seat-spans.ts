/** A tick that never comes: 207 days into a match, and still a small integer to the engine. */
export const OPEN = 0x3fff_ffff;
/** Far more than the seats can change hands in the 10 s for which a span is remembered. */
export const MAX_SPANS = 128;

/**
 * One person's spell in a seat. Commands are facts that never change, so the list of spans is the only
 * thing that peers have to agree on.
 */
export interface SeatSpan {
  /** Names the queue of commands. Random, so that the two sides of a partition pick different ones. */
  readonly id: number;
  readonly seat: number;
  readonly from: number;
  /** The first tick with no command from the player. Prediction fills the gap from here to `until`. */
  end: number;
  /** The first tick on which the seat is a bot's again. */
  until: number;
}

/** The first tick, from `horizon` on, that the two lists would simulate differently. */
export function firstDifference(
  ours: readonly SeatSpan[],
  theirs: readonly SeatSpan[],
  horizon: number,
): number {
  let first = OPEN;
  for (const { seat, from, end, until } of [...ours, ...theirs]) {
    for (const boundary of [from, end, until]) {
      const tick = Math.max(boundary, horizon);
      if (tick < first && sourceAt(ours, seat, tick) !== sourceAt(theirs, seat, tick)) first = tick;
    }
  }
  return first;
}

/** Which command a seat's input on a tick is, or is predicted from. */
function sourceAt(spans: readonly SeatSpan[], seat: number, tick: number): string {
  const span = spans.find((each) => each.seat === seat && each.from <= tick && tick < each.until);
  return span ? `${span.id} at ${Math.min(tick, span.end - 1)}` : 'bot';
}

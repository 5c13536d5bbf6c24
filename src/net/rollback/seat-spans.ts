/** A tick that never comes: 207 days into a match, and still a small integer to the engine. */
export const OPEN = 0x3fff_ffff;
/** Far more than the seats can change hands in the 10 s for which a span is remembered. */
export const MAX_SPANS = 128;
/** For one span, in those 10 s. */
export const MAX_FILLS = 32;

/** Ticks for which a player's commands came too late, and on which the prediction stands. */
export interface Fill {
  readonly from: number;
  readonly until: number;
}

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
  /** In order. Only the last may still be open. */
  fills: readonly Fill[];
}

/** Where the span's open fill begins, or `OPEN` if it has none. */
export function filledFrom(span: SeatSpan): number {
  const last = span.fills.at(-1);
  return last?.until === OPEN ? last.from : OPEN;
}

export const isFilling = (span: SeatSpan): boolean => filledFrom(span) !== OPEN;

export function fillAt({ fills }: SeatSpan, tick: number): Fill | undefined {
  for (const fill of fills) if (fill.from <= tick && tick < fill.until) return fill;
  return undefined;
}

/** The player's own commands count up to here, as far as `tick` is concerned. After that it is predicted. */
export function endFor(span: SeatSpan, tick: number): number {
  return fillAt(span, tick)?.from ?? span.end;
}

/** The first tick, from `horizon` on, that the two lists would simulate differently. */
export function firstDifference(
  ours: readonly SeatSpan[],
  theirs: readonly SeatSpan[],
  horizon: number,
): number {
  let first = OPEN;
  for (const { seat, from, end, until, fills } of [...ours, ...theirs]) {
    for (const boundary of [from, end, until, ...fills.flatMap((fill) => [fill.from, fill.until])]) {
      const tick = Math.max(boundary, horizon);
      if (tick < first && sourceAt(ours, seat, tick) !== sourceAt(theirs, seat, tick)) first = tick;
    }
  }
  return first;
}

/** Which command a seat's input on a tick is, or is predicted from. */
function sourceAt(spans: readonly SeatSpan[], seat: number, tick: number): string {
  const span = spans.find((each) => each.seat === seat && each.from <= tick && tick < each.until);
  return span ? `${span.id} at ${Math.min(tick, endFor(span, tick) - 1)}` : 'bot';
}

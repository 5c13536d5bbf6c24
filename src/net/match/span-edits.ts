// The leader's edits to the list of spans. None touches a tick that it has said it holds, and nobody confirms a
// tick before it has, so none can change a confirmed tick anywhere.

import type { AnySimulation } from '../game.ts';
import { unusedId } from '../membership/identity.ts';
import type { CommandLog } from '../rollback/command-log.ts';
import { filledFrom, isFilling, MAX_SPANS, OPEN, type SeatSpan } from '../rollback/seat-spans.ts';
import type { RollbackSession } from '../rollback/session.ts';
import { COUNTER_MASK } from '../wire/packet.ts';
import type { MatchRecord } from '../wire/records.ts';

export function openSpanOf(match: MatchRecord, seat: number | null): SeatSpan | undefined {
  return match.spans.find((span) => span.seat === seat && span.end === OPEN);
}

export function beginSpan(
  match: MatchRecord,
  seat: number,
  earliestTick: number,
  random: () => number,
): void {
  if (match.spans.length >= MAX_SPANS) return;
  const earlier = match.spans.filter((span) => span.seat === seat);
  const from = Math.max(earliestTick, ...earlier.map((span) => span.end));
  for (const span of earlier) span.until = Math.min(span.until, from);
  const id = unusedId(
    random,
    match.spans.map((span) => span.id),
    COUNTER_MASK,
  );
  match.spans.push({ id, seat, from, end: OPEN, until: OPEN, fills: [] });
}

/**
 * Ends a span after the newest command that counts. By now every survivor has passed on what it had, and has been
 * predicting the rest exactly as the gap will be filled. With the bot starting at a tick still ahead,
 * nothing is rolled back.
 */
export function endSpan(span: SeatSpan, log: CommandLog, floor: number, handoverTick: number): void {
  const wasFilling = isFilling(span);
  span.end = Math.min(span.end, filledFrom(span), log.find(span.id)?.queue.next ?? span.from);
  span.fills = span.fills.filter((fill) => fill.from < span.end);
  if (span.until === OPEN) {
    const wasNeverPlayed = span.end === span.from && !wasFilling && span.from >= floor;
    span.until = wasNeverPlayed ? span.from : Math.max(span.end, handoverTick);
  }
}

export function forgetOldSpans(
  match: MatchRecord,
  { confirmedTick, windowTicks }: RollbackSession<AnySimulation>,
): void {
  const isRecent = ({ until }: { until: number }) => {
    if (until >= confirmedTick - windowTicks) return true;
    match.horizon = Math.max(match.horizon, until);
    return false;
  };
  match.spans = match.spans.filter(isRecent);
  for (const span of match.spans) span.fills = span.fills.filter(isRecent);
}

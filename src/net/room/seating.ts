// The coordinator's edits to the list of turns. None touches a tick that it has confirmed, and nobody
// confirms a tick before it does, so none can change a confirmed tick anywhere.

import type { Simulation } from '../game.ts';
import { type Session, WINDOW_TICKS } from '../rollback/session.ts';
import { MAX_TURNS, OPEN, type Turn } from '../rollback/turns.ts';
import { COUNTER_MASK } from '../wire/packet.ts';
import type { MatchRecord } from './charter.ts';
import { randomId } from './identity.ts';

export function openTurnOf(match: MatchRecord, seat: number | null): Turn | undefined {
  return match.turns.find((turn) => turn.seat === seat && turn.end === OPEN);
}

export function beginTurn(
  match: MatchRecord,
  seat: number,
  earliestTick: number,
  random: () => number,
): void {
  if (match.turns.length >= MAX_TURNS) return;
  const earlier = match.turns.filter((turn) => turn.seat === seat);
  const from = Math.max(earliestTick, ...earlier.map((turn) => turn.end));
  for (const turn of earlier) turn.until = Math.min(turn.until, from);
  let id = randomId(random, COUNTER_MASK);
  while (match.turns.some((turn) => turn.id === id)) id = (id + 1) & COUNTER_MASK;
  match.turns.push({ id, seat, from, end: OPEN, until: OPEN });
}

/**
 * Ends a turn after the newest command held. By now every survivor has passed on what it had, and has been
 * predicting the rest exactly as the gap will be filled. With the bot starting at a tick still ahead,
 * nothing is rolled back.
 */
export function endTurn(turn: Turn, session: Session<Simulation>, handoverTick: number): void {
  turn.end = Math.min(turn.end, session.log.find(turn.id)?.stream.next ?? turn.from);
  if (turn.until === OPEN) turn.until = turn.end === turn.from ? turn.from : Math.max(turn.end, handoverTick);
}

export function forgetOldTurns(match: MatchRecord, confirmedTick: number): void {
  const old = match.turns.filter((turn) => turn.until < confirmedTick - WINDOW_TICKS);
  match.horizon = Math.max(match.horizon, ...old.map((turn) => turn.until));
  match.turns = match.turns.filter((turn) => !old.includes(turn));
}

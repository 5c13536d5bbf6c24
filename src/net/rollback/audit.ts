import type { AnySimulation } from '../game.ts';
import type { FieldValue } from '../state/fields.ts';
import { checksumOf, differingFields, loadState, sameState, saveState } from '../state/saved-state.ts';
import type { RollbackSession } from './session.ts';

/** Checksums are compared well within this time, so the fault is no older. */
const AUDIT_MS = 2000;

export interface Difference {
  readonly tick: number;
  readonly checksums: { readonly local: number; readonly remote: number };
  readonly fields: { name: string; local: FieldValue; remote: FieldValue }[];
}

export function differenceOf(tick: number, local: AnySimulation, remote: AnySimulation): Difference {
  return {
    tick,
    checksums: { local: checksumOf(local), remote: checksumOf(remote) },
    fields: differingFields(local, remote).map(({ field, left, right }) => ({
      name: field,
      local: left,
      remote: right,
    })),
  };
}

/**
 * Runs the last confirmed ticks again, and returns the first kept one that comes out differently, with the one
 * before it. It borrows the predicted simulation, so the caller must `repredict` afterwards.
 */
export function audit(
  session: RollbackSession<AnySimulation>,
  horizon: number,
): { difference: Difference; goodTick: number } | null {
  const { predicted: scratch, game, confirmedTick } = session;
  let goodTick = Math.max(confirmedTick - game.ticksIn(AUDIT_MS), horizon);
  while (goodTick < confirmedTick && !session.confirmedStateAt(goodTick)) goodTick++;
  const present = saveState(session.confirmed);
  loadState(scratch, session.confirmedStateAt(goodTick) ?? present);
  for (let tick = goodTick + 1; tick <= confirmedTick; tick++) {
    session.replay(scratch, tick - 1);
    const kept = tick === confirmedTick ? present : session.confirmedStateAt(tick);
    if (!kept) continue;
    if (!sameState(kept, saveState(scratch)))
      return { difference: differenceOf(tick, game.createFrom(kept), scratch), goodTick };
    goodTick = tick;
  }
  return null;
}

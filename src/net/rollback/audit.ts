import { MAX_SEATS, type Simulation } from '../game.ts';
import type { RollbackSession } from './session.ts';
import { sameWords } from './tick-ring.ts';

/** Checksums are compared well within 2 s, so the fault is no older than that. */
const AUDIT_TICKS = 120;
const MAX_REPORTED_FIELDS = 64;

export interface Difference {
  readonly tick: number;
  readonly checksums: { readonly local: number; readonly remote: number };
  readonly fields: { name: string; local: number; remote: number }[];
}

export function differingFields(
  simulation: Simulation,
  local: Int32Array,
  remote: ArrayLike<number>,
): Difference['fields'] {
  const fields = [];
  for (let word = 0; word < local.length && fields.length < MAX_REPORTED_FIELDS; word++) {
    if (local[word] !== remote[word])
      fields.push({ name: simulation.describe(word), local: local[word], remote: remote[word] });
  }
  return fields;
}

/**
 * Runs the last confirmed ticks again, and returns the first that comes out differently.
 * It borrows the predicted simulation, so the caller must `repredict` afterwards.
 */
export function audit(session: RollbackSession<Simulation>, horizon: number): Difference | null {
  const { predicted: scratch, log } = session;
  const commands = new Int32Array(MAX_SEATS * log.fields.length);
  let tick = Math.max(session.confirmedTick - AUDIT_TICKS, horizon);
  while (tick < session.confirmedTick && !session.confirmedStateAt(tick)) tick++;
  scratch.state.set(session.confirmedStateAt(tick) ?? session.confirmed.state);
  while (tick < session.confirmedTick) {
    scratch.step(commands, log.read(tick++, commands));
    const kept =
      tick === session.confirmedTick
        ? session.confirmed.state
        : (session.confirmedStateAt(tick) as Int32Array);
    if (sameWords(kept, scratch.state)) continue;
    const checksums = { local: session.checksumAt(tick) as number, remote: scratch.checksum() >>> 0 };
    return { tick, checksums, fields: differingFields(scratch, kept, scratch.state) };
  }
  return null;
}

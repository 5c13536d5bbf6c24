import { type Game, MAX_SEATS, type Simulation } from '../game.ts';
import { differingFields } from '../rollback/audit.ts';
import { OPEN } from '../rollback/seat-spans.ts';
import { RollbackSession } from '../rollback/session.ts';
import { Random } from './random.ts';
import { restlessInput } from './restless-input.ts';

export interface SyncTestOptions {
  readonly ticks?: number;
  /** How late every command is, and so how far each tick rolls back. */
  readonly depth?: number;
  readonly players?: number;
  readonly seed?: number;
}

export interface SyncTestReport {
  readonly rollbacks: number;
  /** The first tick at which a simulation that was rolled back differs from one that never was. */
  readonly mismatch: { readonly tick: number; readonly fields: readonly string[] } | null;
}

/** Finds what a game keeps outside its state, with no network: every tick is rolled back and run again. */
export function syncTest<S extends Simulation>(game: Game<S>, options: SyncTestOptions = {}): SyncTestReport {
  const { ticks = 600, depth = 8, players = 2, seed = 1 } = options;
  const random = new Random(seed);
  const session = new RollbackSession(game, { predicted() {}, confirmed() {} });
  const seats = Array.from({ length: Math.min(players, MAX_SEATS) }, (_, seat) => seat);
  session.log.setSpans(
    seats.map((seat) => ({ id: seat, seat, from: 0, end: OPEN, until: OPEN })),
    0,
  );
  const inputs = seats.map(() => restlessInput(game.commandFields, random.fork()));
  const command = new Int32Array(game.commandFields.length);
  let rollbacks = 0;
  while (session.confirmedTick < ticks) {
    while (session.tick < session.confirmedTick + depth && session.advance());
    for (const { span, queue } of session.log.tracks) {
      inputs[span.seat](command);
      session.log.append(queue, command);
    }
    // A guess that happened to be right is rolled back all the same.
    if (session.rollBack() === 0) session.repredict();
    rollbacks++;
    session.confirm(OPEN);
    const fields = differingFields(
      session.confirmed,
      session.predictionOfConfirmedTick(),
      session.confirmed.state,
    );
    if (fields.length > 0)
      return { rollbacks, mismatch: { tick: session.confirmedTick, fields: fields.map(({ name }) => name) } };
  }
  return { rollbacks, mismatch: null };
}

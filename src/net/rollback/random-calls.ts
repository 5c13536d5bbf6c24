// When two peers' generators differ, the fields say only that. The lines that drew from them on that tick say why.

import { callerIn } from '../caller.ts';
import type { AnySimulation } from '../game.ts';
import { gameRandom } from '../game-random.ts';
import { DataState } from '../state/data-state.ts';
import { MAX_REPORTED_FIELDS } from '../state/saved-state.ts';
import type { Difference } from './audit.ts';
import type { RollbackSession } from './session.ts';

export const MAX_RANDOM_CALLS = 16;
export const MAX_PLACE_LENGTH = 180;
/** A stack trace is slow. */
const MAX_TRACES = 2000;

/** How often each line called `context.random`. */
export type RandomCalls = readonly (readonly [place: string, count: number])[];

/** Runs the step that led to a confirmed tick again, or all those since the last state that is kept. */
export function traceRandomCalls(session: RollbackSession<AnySimulation>, tick: number): RandomCalls {
  let from = tick - 1;
  while (session.checksumAt(from) !== null && !session.confirmedStateAt(from)) from--;
  const saved = session.confirmed instanceof DataState && session.confirmedStateAt(from);
  if (!saved) return [];
  const simulation = session.game.createFrom(saved);
  const counts = new Map<string, number>();
  let traces = 0;
  gameRandom.onCall = () => {
    if (traces++ >= MAX_TRACES) return;
    const place = callerIn(new Error().stack).slice(-MAX_PLACE_LENGTH);
    counts.set(place, (counts.get(place) ?? 0) + 1);
  };
  try {
    for (; from < tick; from++) session.replay(simulation, from);
  } finally {
    gameRandom.onCall = null;
  }
  return [...counts].slice(0, MAX_RANDOM_CALLS);
}

/** Lists the lines as fields, those that differ first. `local` is null for a run that cannot be repeated. */
export function withRandomCalls(
  difference: Difference,
  local: RandomCalls | null,
  remote: RandomCalls,
): Difference {
  if (!difference.fields.some(({ name }) => name === '$random')) return difference;
  const [ours, theirs] = [new Map(local), new Map(remote)];
  const lines = [...new Set([...ours.keys(), ...theirs.keys()])].map((place) => ({
    name: `random() at ${place}`,
    local: local ? (ours.get(place) ?? 0) : '(unknown)',
    remote: theirs.get(place) ?? 0,
  }));
  const [differing, alike] = [false, true].map((isAlike) =>
    lines.filter((line) => (line.local === line.remote) === isAlike),
  );
  return {
    ...difference,
    fields: [...differing, ...difference.fields, ...alike].slice(0, MAX_REPORTED_FIELDS),
  };
}

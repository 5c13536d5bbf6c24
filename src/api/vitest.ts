// The package's `coldsnap/vitest`. Importing it adds two matchers to Vitest's `expect`.

import { expect } from 'vitest';
import { describeFailure, describeSyncTest } from '../lab/describe.ts';
import { stress } from '../lab/stress.ts';
import type { StressOptions } from '../lab/stress-options.ts';
import { type SyncTestOptions, syncTest } from '../lab/sync-test.ts';
import type { AnySimulation, Game } from '../net/game.ts';

type SimulationOf<T> = T extends Game<infer S> ? S : AnySimulation;
type RollbackOptions<S extends AnySimulation> = Omit<StressOptions<S>, 'game'>;

/** Vitest 4 and 5 give their types different parameters, so this names none, and the game's type comes from `this`. */
type AssertionOn<T> = ReturnType<typeof expect<T>>;

declare module 'vitest' {
  interface Matchers {
    /** Passes if `syncTest` finds no mismatch and no hazard. */
    toBeDeterministic<G>(this: AssertionOn<G>, options?: SyncTestOptions<SimulationOf<G>>): void;
    /** Passes if `stress` finds no failure. By default it plays three peers through two runs of 5 s of chaos. */
    toSurviveRollback<G>(this: AssertionOn<G>, options?: RollbackOptions<SimulationOf<G>>): void;
  }
}

expect.extend({
  toBeDeterministic(game: Game<AnySimulation>, options?: SyncTestOptions<AnySimulation>) {
    const report = syncTest(game, options);
    const lines = [
      report.ok ? 'The game is deterministic.' : 'The game is not deterministic.',
      ...describeSyncTest(report),
    ];
    return { pass: report.ok, message: () => lines.join('\n') };
  },

  toSurviveRollback(game: Game<AnySimulation>, options?: RollbackOptions<AnySimulation>) {
    const peers = Math.max(2, Math.min(3, game?.seats ?? 3));
    const { runs, failures } = stress({ faults: 'chaos', peers, seconds: 5, runs: 2, ...options, game });
    const lines = [
      `${failures.length} of ${runs} runs failed.`,
      ...failures.slice(0, 1).flatMap(describeFailure),
    ];
    if (failures.length > 1)
      lines.push(
        `These seeds failed too: ${failures
          .slice(1)
          .map(({ seed }) => seed)
          .join(' ')}`,
      );
    return { pass: failures.length === 0, message: () => lines.join('\n') };
  },
});

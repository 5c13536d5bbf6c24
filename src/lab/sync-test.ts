import type { AnySimulation, Game, Simulation } from '../net/game.ts';
import { MatchGame } from '../net/match-game.ts';
import { checkOptions, FUNCTION, SEED, whole } from '../net/options.ts';
import type { FieldValue } from '../net/state/fields.ts';
import {
  differingFields,
  loadState,
  type SavedState,
  sameState,
  saveState,
  saveStrictly,
} from '../net/state/saved-state.ts';
import { checkChecksum } from './checksum-check.ts';
import { Coverage } from './coverage.ts';
import { type Hazard, HazardWatch, setTraps } from './hazards.ts';
import { INPUT_STYLES } from './input-styles.ts';
import { Random } from './random.ts';
import { MAX_RUNS } from './stress-options.ts';
import { Table, type TableOptions } from './table.ts';

export const DEFAULT_TICKS = 600;
export const MAX_TICKS = 10_000_000;
export const DEFAULT_DEPTH = 8;
export const MAX_DEPTH = 600;
/** How often, in ticks, the state moves to a new simulation, as it does to a peer who joins late. */
const LATE_JOIN_TICKS = 100;

export interface SyncTestOptions<S extends AnySimulation = Simulation> extends TableOptions<S> {
  /** In each run: 600 if left out. */
  readonly ticks?: number;
  /** How far each tick rolls back: 1 to 600, and 8 if left out. */
  readonly depth?: number;
  readonly seed?: number;
  /** Each run takes the next seed. They stop at the first mismatch. */
  readonly runs?: number;
  /** The match's setup, for a game that reads one. */
  readonly setup?: unknown;
}

export interface SyncTestReport {
  /** There is no mismatch and no hazard. */
  readonly ok: boolean;
  readonly rollbacks: number;
  /** Of the last run, which is the one with the mismatch if there is one. */
  readonly seed: number;
  /** The first tick at which a simulation that was rolled back differs from one that never was. */
  readonly mismatch: { readonly tick: number; readonly fields: readonly string[] } | null;
  /** Both values of each field of the mismatch. */
  readonly differences: readonly {
    readonly field: string;
    readonly straight: FieldValue;
    readonly rolledBack: FieldValue;
  }[];
  /** The calls in `create` and `step` that may give another result on another peer. */
  readonly hazards: readonly Hazard[];
  /** The share of ticks that changed nothing. */
  readonly idleShare: number;
  /** Those that no tick changed, such as `ships[].score`. At most 1,000. */
  readonly unchangedFields: readonly string[];
}

/** One simulation goes straight on. The other runs each tick, guesses on, rolls back and runs the tick again. */
function runOnce<S extends AnySimulation>(
  anyGame: Game<S>,
  seed: number,
  options: SyncTestOptions<S>,
  watch: HazardWatch,
  coverage: Coverage,
) {
  const { ticks = DEFAULT_TICKS, depth = DEFAULT_DEPTH, setup } = options;
  const random = new Random(seed >>> 0);
  const unseated = MatchGame.of(anyGame, { setup, seed });
  const style = INPUT_STYLES[((seed >>> 0) + INPUT_STYLES.length - 1) % INPUT_STYLES.length];
  const real = new Table(unseated, random.fork(), options, style);
  const game = unseated.withSeated(real.extras.players);
  const guessed = new Table(game, random.fork(), options, 'restless');
  const create = () => watch.watch(() => game.create());
  const step = (simulation: S, table: Table<S>) =>
    watch.watch(
      () => game.step(simulation, table.commands.slice(), table.humans, table.extras),
      table === guessed,
    );

  const straight = create();
  let rolledBack = create();
  const before = watch.watch(() => game.create(), true);
  let saved: SavedState = saveStrictly(rolledBack);
  let tick = 0;
  for (; sameState(saved, saveState(straight)); tick++) {
    if (tick % LATE_JOIN_TICKS === 0 || tick === ticks) coverage.noteFields(straight);
    if (tick === ticks) return { tick, fields: null };
    real.play(straight, tick);
    step(straight, real);
    loadState(before, saved);
    coverage.noteTick(before, straight);
    step(rolledBack, real);
    for (let ahead = 1; ahead < depth; ahead++) {
      guessed.play(rolledBack, tick + ahead);
      step(rolledBack, guessed);
    }
    if ((tick + 1) % LATE_JOIN_TICKS === 0) rolledBack = create();
    loadState(rolledBack, saved);
    step(rolledBack, real);
    saved = saveStrictly(rolledBack, saved);
  }
  return { tick, fields: differingFields(straight, rolledBack) };
}

/** Finds what a game keeps outside its state, and the calls that peers could disagree on, with no network. */
export function syncTest<S extends AnySimulation>(
  game: Game<S>,
  options: SyncTestOptions<S> = {},
): SyncTestReport {
  const { seed: firstSeed = 1, runs = 1, setup } = options;
  checkOptions(options, {
    ticks: whole(1, MAX_TICKS),
    depth: whole(1, MAX_DEPTH),
    players: whole(1, MatchGame.of(game).seats),
    runs: whole(1, MAX_RUNS),
    seed: SEED,
    input: FUNCTION,
  });

  const watch = new HazardWatch();
  const coverage = new Coverage();
  const removeTraps = setTraps();
  try {
    watch.watch(() => checkChecksum(MatchGame.of(game, { setup })));
    let rollbacks = 0;
    for (let seed = firstSeed; ; seed++) {
      const { tick, fields } = runOnce(game, seed, options, watch, coverage);
      rollbacks += tick;
      if (!fields && seed < firstSeed + runs - 1) continue;
      const { hazards } = watch;
      return {
        ok: !fields && hazards.length === 0,
        rollbacks,
        seed,
        mismatch: fields && { tick, fields: fields.map(({ field }) => field) },
        differences: (fields ?? []).map(({ field, left, right }) => ({
          field,
          straight: left,
          rolledBack: right,
        })),
        hazards,
        idleShare: coverage.idleShare,
        unchangedFields: coverage.unchangedFields,
      };
    }
  } finally {
    removeTraps();
  }
}

// Predict, roll back, confirm. It knows nothing of networks or time: commands appear in the log, and it keeps
// two simulations in step with them. The predicted one runs ahead on guesses and is rewound when a guess proves
// wrong. The confirmed one follows behind, on commands that can no longer change, and is never rewound.
// `TickLoop.run` calls the three steps in order, and `InputQueue.read` makes the guesses.

import type { Game, Simulation } from '../game.ts';
import { MatchGame } from '../match-game.ts';
import { checksumOf, loadState, type SavedState, sameWords, saveState } from '../state/saved-state.ts';
import { CommandLog } from './command-log.ts';
import { OPEN } from './seat-spans.ts';
import { StateStore } from './state-store.ts';
import { TickRing } from './tick-ring.ts';

/** How far prediction may run ahead: so far that two peers lost in a row still stall nobody. */
const WINDOW_MS = 10_000;
/** Nearly every rollback is shorter than this. A longer one may have to start from the confirmed state. */
const USUAL_ROLLBACK_MS = 500;
/** Long enough to diagnose a desync. */
const KEPT_STATES_MS = 4000;

interface RollbackListener<S> {
  predicted(simulation: S, tick: number, resimulated: boolean): void;
  confirmed(simulation: S, tick: number, commands: Int32Array, humans: number): void;
}

export class RollbackSession<S extends Simulation> {
  readonly game: MatchGame<S>;
  readonly windowTicks: number;
  readonly log: CommandLog;
  readonly predicted: S;
  readonly confirmed: S;
  tick = 0;
  confirmedTick = 0;
  /** The tick of the last snapshot, or 0. Nothing is known of earlier ones. */
  private firstTick = 0;
  private readonly listener: RollbackListener<S>;
  private readonly commands: Int32Array;
  private readonly predictedStates: StateStore;
  private readonly usedCommands: TickRing;
  private readonly usedHumans: Uint16Array;
  private readonly confirmedStates: StateStore;
  private readonly checksums: Uint32Array;
  /** Made only for a view that asks for the tick before the present one. */
  private before: S | undefined;
  private isBeforeStale = true;

  constructor(anyGame: Game<S>, listener: RollbackListener<S>) {
    const game = MatchGame.of(anyGame);
    const keptTicks = game.ticksIn(KEPT_STATES_MS);
    this.game = game;
    this.listener = listener;
    this.windowTicks = game.ticksIn(WINDOW_MS);
    this.predicted = game.create();
    this.confirmed = game.create();
    this.log = new CommandLog(game.commandFields, game.tickMs);
    this.commands = game.createCommands();
    this.usedCommands = new TickRing(this.windowTicks, this.commands.length);
    this.usedHumans = new Uint16Array(this.windowTicks);
    this.checksums = new Uint32Array(this.windowTicks + 1);
    this.predictedStates = new StateStore(this.predicted, this.windowTicks, game.ticksIn(USUAL_ROLLBACK_MS));
    this.confirmedStates = new StateStore(this.confirmed, keptTicks, keptTicks);
    this.keepConfirmed();
  }

  /** Predicts one new tick, unless the window is full. */
  advance(): boolean {
    if (this.tick - this.confirmedTick >= this.windowTicks) return false;
    this.predict(false);
    return true;
  }

  /** Rolls back to the first tick that ran on a wrong guess, and returns how many ticks it redid. */
  rollBack(): number {
    const present = this.tick;
    const wrong = this.firstWrongTick();
    if (wrong === present) return 0;
    const from = Math.max(this.predictedStates.latest(wrong, this.confirmedTick), this.confirmedTick);
    this.resimulate(from, this.predictedStates.at(from) ?? saveState(this.confirmed), present);
    return present - from;
  }

  /** Confirms the ticks up to `limit` for which every command is held. */
  confirm(limit: number): void {
    const end = Math.min(limit, this.tick, this.log.firstIncompleteTick());
    while (this.confirmedTick < end) {
      const humans = this.log.read(this.confirmedTick, this.commands);
      this.confirmed.step(this.commands, humans);
      this.confirmedTick++;
      this.keepConfirmed();
      this.predictedStates.forget(this.confirmedTick - this.predictedStates.stride - 1);
      this.listener.confirmed(this.confirmed, this.confirmedTick, this.commands, humans);
    }
  }

  private predict(resimulated: boolean): void {
    const humans = this.log.read(this.tick, this.commands);
    this.predictedStates.save(this.tick);
    this.usedCommands.at(this.tick).set(this.commands);
    this.usedHumans[this.tick % this.windowTicks] = humans;
    this.predicted.step(this.commands, humans);
    this.tick++;
    this.isBeforeStale = true;
    this.listener.predicted(this.predicted, this.tick, resimulated);
  }

  private resimulate(from: number, state: SavedState, present: number): void {
    loadState(this.predicted, state);
    this.isBeforeStale = true;
    this.tick = from;
    while (this.tick < present) this.predict(true);
  }

  private firstWrongTick(): number {
    let tick = Math.min(Math.max(this.log.changedFrom, this.confirmedTick), this.tick);
    this.log.changedFrom = OPEN;
    for (; tick < this.tick; tick++) {
      const sameSeats = this.log.read(tick, this.commands) === this.usedHumans[tick % this.windowTicks];
      if (!sameSeats || !sameWords(this.commands, this.usedCommands.at(tick))) break;
    }
    return tick;
  }

  /** Makes `state` the confirmed state at `tick`. Call `repredict` next. */
  restore(tick: number, state: SavedState): void {
    loadState(this.confirmed, state);
    this.confirmedStates.clear();
    this.confirmedTick = tick;
    this.firstTick = tick;
    this.keepConfirmed();
  }

  /** Throws away every prediction, and makes them again from the confirmed state up to `present`. */
  repredict(present = this.tick): void {
    const end = Math.min(present, this.confirmedTick + this.windowTicks);
    this.predictedStates.clear();
    this.resimulate(this.confirmedTick, saveState(this.confirmed), end);
    this.log.changedFrom = OPEN;
  }

  checksumAt(tick: number): number | null {
    const age = this.confirmedTick - tick;
    const isKept =
      Number.isInteger(tick) && tick >= this.firstTick && age >= 0 && age < this.checksums.length;
    return isKept ? this.checksums[tick % this.checksums.length] : null;
  }

  /** Of a large state, only some ticks are kept. */
  confirmedStateAt(tick: number): SavedState | null {
    return this.confirmedStates.at(tick);
  }

  get knowsPredictionOfConfirmedTick(): boolean {
    return this.tick === this.confirmedTick || this.predictedStates.at(this.confirmedTick) !== null;
  }

  /** What the predicted simulation made of the confirmed tick. After `rollBack`, the two must be equal. */
  predictionOfConfirmedTick(): SavedState {
    const kept = this.tick > this.confirmedTick && this.predictedStates.at(this.confirmedTick);
    return kept || saveState(this.predicted);
  }

  /** The prediction of the tick before the present one, or of the present one if that is not known. */
  previous(): S {
    if (this.before && !this.isBeforeStale) return this.before;
    let tick = this.predictedStates.latest(this.tick - 1, this.tick - this.predictedStates.stride);
    const saved = this.predictedStates.at(tick);
    if (!saved) return this.predicted;
    this.before ??= this.game.create();
    loadState(this.before, saved);
    for (const commands = this.game.createCommands(); tick < this.tick - 1; tick++)
      this.before.step(commands, this.log.read(tick, commands));
    this.isBeforeStale = false;
    return this.before;
  }

  private keepConfirmed(): void {
    const saved = this.confirmedStates.save(this.confirmedTick);
    this.checksums[this.confirmedTick % this.checksums.length] = checksumOf(this.confirmed, saved);
  }
}

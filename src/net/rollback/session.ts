// Predict, roll back, confirm. It knows nothing of networks or time: commands appear in the log, and it keeps
// two simulations in step with them. The predicted one runs ahead on guesses and is rewound when a guess proves
// wrong. The confirmed one follows behind, on commands that can no longer change, and is never rewound.
// Saving is sparse: the confirmed state is saved anyway, for its checksum, and most rollbacks start from it.
// `TickLoop.run` calls the three steps in order, and `InputQueue.read` makes the guesses.

import { WINDOW_MS } from '../durations.ts';
import { type Extras, NO_EXTRAS, sameExtras } from '../extras.ts';
import { type AnySimulation, type Game, isFlat } from '../game.ts';
import { GameError } from '../game-error.ts';
import { MatchGame } from '../match-game.ts';
import { DataState } from '../state/data-state.ts';
import {
  checksumOf,
  copyState,
  loadState,
  type SavedState,
  sameWords,
  saveState,
} from '../state/saved-state.ts';
import { CommandLog } from './command-log.ts';
import { ExtrasLog } from './extras-log.ts';
import { Receipts } from './receipts.ts';
import { OPEN } from './seat-spans.ts';
import { StateStore } from './state-store.ts';
import { TickRing } from './tick-ring.ts';

/** Nearly every rollback is shorter than this. A longer one may have to start from the confirmed state. */
const USUAL_ROLLBACK_MS = 500;
/** Ticks that a rollback may redo although they were right, before a checkpoint is worth its cost. */
const SLACK_TICKS = { data: 16, engine: 4 };
/** However long nothing is confirmed, a rollback starts at most this far before its first wrong tick. */
const CHECKPOINT_TICKS = 32;
/** One prediction in this many is saved, to be held against the confirmed state. */
const SPOT_CHECK_TICKS = 128;
/** Long enough to diagnose a desync. */
const KEPT_STATES_MS = 4000;

interface RollbackListener<S> {
  predicted(simulation: S, tick: number, resimulated: boolean): void;
  confirmed(simulation: S, tick: number, commands: Int32Array, humans: number): void;
}

export class RollbackSession<S extends AnySimulation> {
  readonly game: MatchGame<S>;
  readonly windowTicks: number;
  readonly log: CommandLog;
  readonly extras: ExtrasLog;
  readonly receipts = new Receipts();
  readonly predicted: S;
  readonly confirmed: S;
  tick = 0;
  confirmedTick = 0;
  /** The tick of the last snapshot, or 0. Nothing is known of earlier ones. */
  private firstTick = 0;
  private readonly commands: Int32Array;
  private readonly predictedStates: StateStore;
  private readonly usedCommands: TickRing;
  private readonly usedHumans: Uint16Array;
  private readonly usedExtras: Extras[];
  private readonly confirmedStates: StateStore;
  private readonly checksums: Uint32Array;
  /** Made only for a view that asks for the tick before the present one. */
  private before: S | undefined;
  /** The tick that `before` is at, or -1 if it holds a wrong guess. */
  private beforeTick = -1;
  /** Undefined for a flat state that was not kept. */
  private savedConfirmed: SavedState | undefined;

  constructor(
    anyGame: Game<S>,
    private readonly listener: RollbackListener<S>,
  ) {
    const game = MatchGame.of(anyGame);
    const keptTicks = game.ticksIn(KEPT_STATES_MS);
    this.game = game;
    this.windowTicks = game.ticksIn(WINDOW_MS);
    this.predicted = game.create();
    this.confirmed = game.create();
    this.log = new CommandLog(game.commandFields, game.tickMs);
    this.extras = new ExtrasLog(this.log, game);
    this.commands = game.createCommands();
    this.usedCommands = new TickRing(this.windowTicks, this.commands.length);
    this.usedHumans = new Uint16Array(this.windowTicks);
    this.usedExtras = new Array(this.windowTicks).fill(NO_EXTRAS);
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
    const from = this.startFor(wrong);
    if (wrong < this.beforeTick) this.beforeTick = -1;
    this.resimulate(from, present, wrong);
    return present - from;
  }

  /** Confirms the ticks up to `limit` for which every command is held. */
  confirm(limit: number): void {
    const end = Math.min(limit, this.tick, this.log.firstIncompleteTick());
    while (this.confirmedTick < end) {
      const humans = this.log.read(this.confirmedTick, this.commands);
      const extras = this.extras.at(this.confirmedTick);
      this.step(this.confirmed, this.commands, humans, extras);
      if (extras.actions.length > 0) this.receipts.note(this.confirmedTick, extras.actions);
      this.confirmedTick++;
      this.keepConfirmed();
      this.predictedStates.forget(this.confirmedTick - 1);
      this.listener.confirmed(this.confirmed, this.confirmedTick, this.commands, humans);
    }
  }

  private predict(resimulated: boolean, isFirstWrong = false): void {
    const humans = this.log.read(this.tick, this.commands);
    const extras = this.extras.at(this.tick);
    if (this.isCheckpoint(resimulated, isFirstWrong)) this.keepPredicted();
    this.usedCommands.at(this.tick).set(this.commands);
    this.usedHumans[this.tick % this.windowTicks] = humans;
    this.usedExtras[this.tick % this.windowTicks] = extras;
    this.step(this.predicted, this.commands, humans, extras);
    this.tick++;
    this.listener.predicted(this.predicted, this.tick, resimulated);
  }

  private resimulate(from: number, present: number, wrong = from): void {
    this.rewind(this.predicted, from);
    for (; this.tick > from; this.tick--) this.predictedStates.forget(this.tick);
    this.tick = from;
    while (this.tick < present) this.predict(true, this.tick === wrong);
  }

  private firstWrongTick(): number {
    let tick = Math.min(Math.max(this.log.changedFrom, this.confirmedTick), this.tick);
    this.log.changedFrom = OPEN;
    for (; tick < this.tick; tick++) {
      const sameSeats = this.log.read(tick, this.commands) === this.usedHumans[tick % this.windowTicks];
      if (!sameSeats || !sameWords(this.commands, this.usedCommands.at(tick))) break;
      if (!sameExtras(this.extras.at(tick), this.usedExtras[tick % this.windowTicks])) break;
    }
    return tick;
  }

  /** A flat state is saved on every tick, since that costs less than a step. */
  private isCheckpoint(resimulated: boolean, isFirstWrong: boolean): boolean {
    const { tick, predicted } = this;
    if (isFlat(predicted)) return !this.predictedStates.at(tick);
    const gap = tick - this.startFor(tick);
    // The next wrong tick is seldom earlier than this one, so this is where a checkpoint lasts.
    if (isFirstWrong) return gap >= SLACK_TICKS[predicted instanceof DataState ? 'data' : 'engine'];
    const isSpotCheck = !resimulated && tick % SPOT_CHECK_TICKS === 0 && gap === tick - this.confirmedTick;
    return gap >= CHECKPOINT_TICKS || (isSpotCheck && gap > 0);
  }

  /** The newest tick, up to this one, from which a prediction can be made again. */
  private startFor(tick: number): number {
    return Math.max(this.predictedStates.latest(tick, this.confirmedTick), this.confirmedTick);
  }

  /** `tick` is the confirmed one, or one whose state is kept. */
  private rewind(simulation: S, tick: number): void {
    const store = tick < this.confirmedTick ? this.confirmedStates : this.predictedStates;
    const saved = store.at(tick);
    try {
      if (saved) loadState(simulation, saved);
      else copyState(simulation, this.confirmed, this.savedConfirmed);
    } catch (error) {
      throw new GameError(error);
    }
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
    this.beforeTick = -1;
    this.resimulate(this.confirmedTick, end);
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
    const wanted = this.tick - 1;
    const { confirmedTick, confirmedStates } = this;
    const kept =
      wanted < confirmedTick
        ? confirmedStates.latest(wanted, wanted - confirmedStates.stride)
        : this.startFor(wanted);
    const isOnTheWay = this.beforeTick >= 0 && this.beforeTick >= kept - 1;
    if (!isOnTheWay && kept < confirmedTick && !confirmedStates.at(kept)) return this.predicted;
    this.before ??= this.game.create();
    if (!isOnTheWay) {
      this.rewind(this.before, kept);
      this.beforeTick = kept;
    }
    for (; this.beforeTick < wanted; this.beforeTick++) this.replay(this.before, this.beforeTick);
    return this.before;
  }

  /** Steps another simulation from `tick`, as that tick was confirmed or last predicted. */
  replay(simulation: AnySimulation, tick: number): void {
    const { game, log, extras } = this;
    const commands = game.createCommands();
    if (tick < this.confirmedTick) this.step(simulation, commands, log.read(tick, commands), extras.at(tick));
    else {
      const slot = tick % this.windowTicks;
      commands.set(this.usedCommands.at(tick));
      this.step(simulation, commands, this.usedHumans[slot], this.usedExtras[slot]);
    }
  }

  private step(simulation: AnySimulation, commands: Int32Array, humans: number, extras: Extras): void {
    try {
      this.game.step(simulation, commands, humans, extras);
    } catch (error) {
      throw new GameError(error);
    }
  }

  private keepPredicted(): void {
    try {
      this.predictedStates.save(this.tick);
    } catch (error) {
      throw new GameError(error);
    }
  }

  private keepConfirmed(): void {
    const { confirmed, confirmedTick: tick } = this;
    try {
      this.savedConfirmed =
        this.confirmedStates.save(tick) ?? (isFlat(confirmed) ? undefined : saveState(confirmed));
      this.checksums[tick % this.checksums.length] = checksumOf(confirmed, this.savedConfirmed);
    } catch (error) {
      throw new GameError(error);
    }
  }
}

// Predict, roll back, confirm. It knows nothing of networks or time: commands appear in the log, and it keeps
// two simulations in step with them. The predicted one runs ahead on guesses and is rewound when a guess proves
// wrong. The confirmed one follows behind, on commands that can no longer change, and is never rewound.
// `TickLoop.run` calls the three steps in order, and `InputQueue.read` makes the guesses.

import { createSimulation, type Game, MAX_SEATS, type Simulation } from '../game.ts';
import { CommandLog } from './command-log.ts';
import { OPEN } from './seat-spans.ts';
import { StateStore } from './state-store.ts';
import { sameWords, TickRing } from './tick-ring.ts';

/** How far prediction may run ahead: 10 s, so that two peers lost in a row still stall nobody. */
export const WINDOW_TICKS = 600;
/** Confirmed states are kept for 4 s, which is long enough to diagnose a desync. */
const KEPT_STATES = 240;

interface RollbackListener<S> {
  predicted(simulation: S, tick: number, resimulated: boolean): void;
  confirmed(simulation: S, tick: number, commands: Int32Array, humans: number): void;
}

export class RollbackSession<S extends Simulation> {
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
  private readonly usedHumans = new Uint8Array(WINDOW_TICKS);
  private readonly confirmedStates: StateStore;
  private readonly checksums = new Uint32Array(WINDOW_TICKS + 1);

  constructor(game: Game<S>, listener: RollbackListener<S>) {
    this.listener = listener;
    this.predicted = createSimulation(game);
    this.confirmed = createSimulation(game);
    this.log = new CommandLog(game.commandFields);
    this.commands = new Int32Array(MAX_SEATS * game.commandFields.length);
    this.usedCommands = new TickRing(WINDOW_TICKS, this.commands.length);
    this.predictedStates = new StateStore(this.predicted, WINDOW_TICKS);
    this.confirmedStates = new StateStore(this.confirmed, KEPT_STATES);
    this.keepConfirmed();
  }

  /** Predicts one new tick, unless the window is full. */
  advance(): boolean {
    if (this.tick - this.confirmedTick >= WINDOW_TICKS) return false;
    this.predict(false);
    return true;
  }

  /** Rolls back to the first tick that ran on a wrong guess, and returns how many ticks it redid. */
  rollBack(): number {
    const present = this.tick;
    const wrong = this.firstWrongTick();
    if (wrong < present) this.resimulate(wrong, this.predictedStates.at(wrong), present);
    return present - wrong;
  }

  /** Confirms the ticks up to `limit` for which every command is held. */
  confirm(limit: number): void {
    const end = Math.min(limit, this.tick, this.log.firstIncompleteTick());
    while (this.confirmedTick < end) {
      const humans = this.log.read(this.confirmedTick, this.commands);
      this.confirmed.step(this.commands, humans);
      this.confirmedTick++;
      this.keepConfirmed();
      this.listener.confirmed(this.confirmed, this.confirmedTick, this.commands, humans);
    }
  }

  private predict(resimulated: boolean): void {
    const humans = this.log.read(this.tick, this.commands);
    this.predictedStates.save(this.tick);
    this.usedCommands.at(this.tick).set(this.commands);
    this.usedHumans[this.tick % WINDOW_TICKS] = humans;
    this.predicted.step(this.commands, humans);
    this.tick++;
    this.listener.predicted(this.predicted, this.tick, resimulated);
  }

  private resimulate(from: number, state: Int32Array, present: number): void {
    this.predicted.state.set(state);
    this.tick = from;
    while (this.tick < present) this.predict(true);
  }

  private firstWrongTick(): number {
    let tick = Math.min(Math.max(this.log.changedFrom, this.confirmedTick), this.tick);
    this.log.changedFrom = OPEN;
    for (; tick < this.tick; tick++) {
      const sameSeats = this.log.read(tick, this.commands) === this.usedHumans[tick % WINDOW_TICKS];
      if (!sameSeats || !sameWords(this.commands, this.usedCommands.at(tick))) break;
    }
    return tick;
  }

  /** Makes `state` the confirmed state at `tick`. Call `repredict` next. */
  restore(tick: number, state: ArrayLike<number>): void {
    this.confirmed.state.set(state);
    this.confirmedTick = tick;
    this.firstTick = tick;
    this.keepConfirmed();
  }

  /** Throws away every prediction, and makes them again from the confirmed state up to `present`. */
  repredict(present = this.tick): void {
    const end = Math.min(present, this.confirmedTick + WINDOW_TICKS);
    this.resimulate(this.confirmedTick, this.confirmed.state, end);
    this.log.changedFrom = OPEN;
  }

  checksumAt(tick: number): number | null {
    return this.remembers(tick, WINDOW_TICKS + 1) ? this.checksums[tick % this.checksums.length] : null;
  }

  confirmedStateAt(tick: number): Int32Array | null {
    return this.remembers(tick, KEPT_STATES) ? this.confirmedStates.at(tick) : null;
  }

  /** What the predicted simulation made of the confirmed tick. After `rollBack`, the two must be equal. */
  predictionOfConfirmedTick(): Int32Array {
    return this.tick === this.confirmedTick
      ? this.predicted.state
      : this.predictedStates.at(this.confirmedTick);
  }

  private remembers(tick: number, capacity: number): boolean {
    const age = this.confirmedTick - tick;
    return Number.isInteger(tick) && tick >= this.firstTick && age >= 0 && age < capacity;
  }

  private keepConfirmed(): void {
    this.confirmedStates.save(this.confirmedTick);
    this.checksums[this.confirmedTick % this.checksums.length] = this.confirmed.checksum();
  }
}

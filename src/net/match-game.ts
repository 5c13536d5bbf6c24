import { checkChoice, checkNumber, checkWhole, demandFunction, spell } from './check.ts';
import {
  type CommandField,
  DEFAULT_SEATS,
  type Game,
  isFlat,
  MAX_COMMAND_FIELDS,
  MAX_SEATS,
  MAX_STATE_BYTES,
  MAX_TICK_RATE,
  type MatchStart,
  MIN_TICK_RATE,
  type Simulation,
  TICKS_PER_SECOND,
} from './game.ts';
import { tooLarge } from './state/encode.ts';
import { loadState, type SavedState } from './state/saved-state.ts';

const FIELD_KINDS = ['axis', 'buttons', 'angle'];

/** A game as one match plays it: checked, with its defaults filled in, and with its start fixed. */
export class MatchGame<S extends Simulation = Simulation> implements Game<S> {
  readonly commandFields: readonly CommandField[];
  readonly seats: number;
  readonly tickRate: number;
  readonly tickMs: number;
  readonly start: MatchStart;
  private readonly game: Game<S>;

  /** A game that has its start already keeps it. */
  static of<S extends Simulation>(game: Game<S>, start: Partial<MatchStart> = {}): MatchGame<S> {
    return game instanceof MatchGame ? game : new MatchGame(game, start);
  }

  private constructor(game: Game<S>, { setup = null, seed = 0 }: Partial<MatchStart>) {
    checkGame(game);
    this.game = game;
    this.commandFields = game.commandFields;
    this.seats = game.seats ?? DEFAULT_SEATS;
    this.tickRate = game.tickRate ?? TICKS_PER_SECOND;
    this.tickMs = 1000 / this.tickRate;
    this.start = { setup, seed: seed >>> 0 };
  }

  create(): S {
    const simulation = this.game.createFor ? this.game.createFor(this.start) : this.game.create();
    checkSimulation(simulation);
    return simulation;
  }

  createFrom(saved: SavedState): S {
    const simulation = this.create();
    loadState(simulation, saved);
    return simulation;
  }

  /** Room for every seat's command. */
  createCommands(): Int32Array {
    return new Int32Array(this.seats * this.commandFields.length);
  }

  /** The whole number of ticks that is nearest to a time, and at least 1. */
  ticksIn(durationMs: number): number {
    return Math.max(1, Math.round(durationMs / this.tickMs));
  }
}

export function checkGame(game: Game<Simulation>): void {
  if (!Array.isArray(game?.commandFields))
    throw new TypeError(`A game must be an object with a list of commandFields, not ${spell(game)}.`);
  demandFunction("A game's create", game.create);
  checkWhole('seats', game.seats, 1, MAX_SEATS);
  checkNumber('tickRate', game.tickRate, MIN_TICK_RATE, MAX_TICK_RATE);
  if (game.commandFields.length < 1 || game.commandFields.length > MAX_COMMAND_FIELDS)
    throw new RangeError(`A command must have 1 to ${MAX_COMMAND_FIELDS} fields.`);
  for (const field of game.commandFields) checkField(field);
}

function checkField(field: CommandField): void {
  if (typeof field?.name !== 'string')
    throw new TypeError(`A command field needs a name, and ${spell(field)} has none.`);
  const { name, kind, bits, presses } = field;
  if (!Number.isInteger(bits) || bits < 1 || bits > 16)
    throw new RangeError(`The command field "${name}" must have 1 to 16 bits.`);
  checkChoice(`The kind of the command field "${name}"`, kind ?? null, FIELD_KINDS);
  if (presses !== undefined && !Number.isInteger(presses))
    throw new RangeError(
      `The presses of the command field "${name}" must be a mask of bits, not ${spell(presses)}.`,
    );
}

function checkSimulation(simulation: Simulation): void {
  demandFunction('The step of what create() returns', simulation?.step);
  if (isFlat(simulation)) {
    demandFunction('The checksum of a simulation with a flat state', simulation.checksum);
    if (simulation.state.byteLength > MAX_STATE_BYTES) throw tooLarge();
  } else if ('state' in simulation && !('save' in simulation)) {
    const { state } = simulation;
    throw new TypeError(
      `A simulation's state must be an Int32Array, not ${spell(state)}. For other data, use defineGame, or save and load.`,
    );
  } else {
    demandFunction('The save of a simulation with no Int32Array as its state', simulation.save);
    demandFunction('The load of a simulation with no Int32Array as its state', simulation.load);
  }
}

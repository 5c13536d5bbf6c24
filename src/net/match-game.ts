import { boundsOf } from './command-fields.ts';
import { type Extras, type PackedPlayers, packValue, UnpackedExtras, unpackPlayers } from './extras.ts';
import {
  type AnySimulation,
  type Classes,
  type CommandField,
  DEFAULT_SEATS,
  DEFAULT_TICK_RATE,
  FIELD_KINDS,
  type Game,
  isFlat,
  MAX_ACTION_NAMES,
  MAX_COMMAND_FIELDS,
  MAX_PAYLOAD_BYTES,
  MAX_SEATS,
  MAX_STATE_BYTES,
  MAX_TICK_RATE,
  MIN_TICK_RATE,
} from './game.ts';
import { check, checkOptions, FUNCTION, oneOf, range, whole } from './options.ts';
import { showValue } from './show-value.ts';
import { tooLarge } from './state/byte-writer.ts';
import { Kinds } from './state/kinds.ts';
import { loadBytes, loadState, type SavedState } from './state/saved-state.ts';

/** A `MatchStart` whose players are still packed. */
export interface PackedStart {
  readonly setup: unknown;
  readonly seed: number;
  readonly seated: PackedPlayers;
}

/** A game as one match plays it: checked, with its defaults filled in, and with its start fixed. */
export class MatchGame<S extends AnySimulation = AnySimulation> implements Game<S> {
  readonly commandFields: readonly CommandField[];
  readonly seats: number;
  readonly tickRate: number;
  readonly tickMs: number;
  readonly actions: readonly string[];
  readonly classes: Classes | undefined;
  readonly start: PackedStart;
  private readonly kinds: Kinds;
  private context: UnpackedExtras;

  /** A game that has its start already keeps it. */
  static of<S extends AnySimulation>(game: Game<S>, start: Partial<PackedStart> = {}): MatchGame<S> {
    return game instanceof MatchGame ? game : new MatchGame(game, start);
  }

  private constructor(
    private readonly game: Game<S>,
    { setup = null, seed = 0, seated = [] }: Partial<PackedStart>,
  ) {
    checkGame(game);
    this.commandFields = game.commandFields;
    this.seats = game.seats ?? DEFAULT_SEATS;
    this.tickRate = game.tickRate ?? DEFAULT_TICK_RATE;
    this.tickMs = 1000 / this.tickRate;
    this.actions = game.actions ?? [];
    this.classes = game.classes;
    this.start = { setup, seed: seed >>> 0, seated: seated.slice(0, this.seats) };
    this.kinds = new Kinds(game.classes);
    this.context = new UnpackedExtras(this.seats, this.kinds);
  }

  /** The same start, with these players. */
  withSeated(seated: PackedPlayers): MatchGame<S> {
    const game = new MatchGame(this.game, { ...this.start, seated });
    game.context = this.context;
    return game;
  }

  /** Whether a step has looked at the players yet. The lab changes their data only if one has. */
  get readsPlayers(): boolean {
    return this.context.werePlayersRead;
  }

  create(): S {
    const { setup, seed, seated } = this.start;
    const simulation = this.game.create({ setup, seed, players: unpackPlayers(seated, this.seats) });
    checkSimulation(simulation);
    return simulation;
  }

  /** Throws if the bytes are not of this game. */
  createFromBytes(bytes: Uint8Array): S {
    const simulation = this.create();
    loadBytes(simulation, bytes);
    return simulation;
  }

  createFrom(saved: SavedState): S {
    const simulation = this.create();
    loadState(simulation, saved);
    return simulation;
  }

  step(simulation: AnySimulation, commands: Int32Array, humans: number, extras: Extras): void {
    simulation.step(commands, humans, this.context.of(extras));
  }

  /** Throws for an action that the game lacks, or a payload that would not arrive as it is. */
  packPayload(name: string, payload: unknown): Uint8Array {
    if (!this.actions.includes(name))
      throw new RangeError(
        `The game has no action ${showValue(name)}. It has ${this.actions.join(', ') || 'none'}.`,
      );
    return packValue(payload, 'payload', MAX_PAYLOAD_BYTES, this.kinds);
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

export function checkGame(game: Game<AnySimulation>): void {
  if (!Array.isArray(game?.commandFields))
    throw new TypeError(`A game must be an object with a list of commandFields, not ${showValue(game)}.`);
  check(game, { create: FUNCTION }, "A game's ");
  if ('createFor' in game) throw new TypeError("Rename the game's createFor to create.");
  checkOptions(game, { seats: whole(1, MAX_SEATS), tickRate: range(MIN_TICK_RATE, MAX_TICK_RATE) });
  if (game.commandFields.length < 1 || game.commandFields.length > MAX_COMMAND_FIELDS)
    throw new RangeError(`A command must have 1 to ${MAX_COMMAND_FIELDS} fields.`);
  for (const field of game.commandFields) checkField(field);
  const { actions = [] } = game;
  if (
    !Array.isArray(actions) ||
    actions.length > MAX_ACTION_NAMES ||
    actions.some((name) => typeof name !== 'string')
  )
    throw new TypeError(`A game's actions must be a list of at most ${MAX_ACTION_NAMES} names.`);
}

function checkField(field: CommandField): void {
  if (typeof field?.name !== 'string')
    throw new TypeError(`A command field needs a name, and ${showValue(field)} has none.`);
  const { name, kind, bits, presses } = field;
  if (!Number.isInteger(bits) || bits < 1 || bits > 16)
    throw new RangeError(`The command field "${name}" must have 1 to 16 bits.`);
  check(field, { kind: oneOf(FIELD_KINDS) }, `In the command field "${name}", `);
  const { min, max } = boundsOf(field);
  if (kind !== 'value' && (field.min ?? field.max) !== undefined)
    throw new RangeError(`The command field "${name}" has a min or a max, so its kind must be value.`);
  if (!(Number.isFinite(min) && Number.isFinite(max) && min < max))
    throw new RangeError(
      `The command field "${name}" must have a min below its max, not ${showValue(min)} and ${showValue(max)}.`,
    );
  if (presses !== undefined && !Number.isInteger(presses))
    throw new RangeError(
      `The presses of the command field "${name}" must be a mask of bits, not ${showValue(presses)}.`,
    );
}

function checkSimulation(simulation: AnySimulation): void {
  check(simulation ?? {}, { step: FUNCTION }, 'In what create() returns, ');
  if (isFlat(simulation)) {
    check(simulation, { checksum: FUNCTION }, 'In a simulation with a flat state, ');
    if (simulation.state.byteLength > MAX_STATE_BYTES) throw tooLarge();
  } else if ('state' in simulation && !('save' in simulation)) {
    const { state } = simulation;
    throw new TypeError(
      `A simulation's state must be an Int32Array, not ${showValue(state)}. For other data, use defineGame, or save and load.`,
    );
  } else {
    check(
      simulation,
      { save: FUNCTION, load: FUNCTION },
      'In a simulation with no Int32Array as its state, ',
    );
  }
}

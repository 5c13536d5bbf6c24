import { inputAt } from './command-fields.ts';
import { unpackPlayers } from './extras.ts';
import {
  type Classes,
  type CommandField,
  DEFAULT_SEATS,
  type EngineSimulation,
  type Game,
  type MatchStart,
  type Player,
  type StepContext,
} from './game.ts';
import { gameRandom } from './game-random.ts';
import { checkGame } from './match-game.ts';
import { check, FUNCTION } from './options.ts';
import { showValue } from './show-value.ts';
import { DataState, type Saved } from './state/data-state.ts';
import { decode } from './state/decode.ts';
import { encode } from './state/encode.ts';
import { fractionOf, nextCounter, scramble } from './state/hash.ts';
import { Kinds } from './state/kinds.ts';

/** One seat's command, by the names of its fields. */
export type Input<Name extends string = string> = Record<Name, number>;

export interface GameContext<Effect = unknown, Setup = unknown> {
  /** The tick that is being stepped from: 0 in `init` and in the first `step`. */
  readonly tick: number;
  /** What was given to `Room.start`. It comes from another peer: check it. */
  readonly setup: Setup;
  /** By seat: whoever holds it, also while they are away. */
  readonly players: readonly (Player | null)[];
  /** A number in [0, 1) that is the same on every peer, and rolls back with the state. */
  random(): number;
  /**
   * Asks for a sound or a particle. A room's `effect` event plays it once, however often the tick is run.
   * With `confirmed` it waits until the tick can no longer change.
   */
  emit(effect: Effect, options?: { readonly confirmed?: boolean }): void;
}

export interface ActionContext<Effect = unknown, Setup = unknown> extends GameContext<Effect, Setup> {
  /** Who asked. */
  readonly seat: number;
}

/** As a method's type, so that a game may declare its payload as what it means to send. */
type ActionHandler<State, Effect, Setup> = {
  run(state: State, payload: unknown, context: ActionContext<Effect, Setup>): void;
}['run'];

export interface GameDefinition<State, Name extends string, Effect, Setup> {
  readonly commandFields: readonly (CommandField & { readonly name: Name })[];
  /** 1 to 16, and 8 if left out. */
  readonly seats?: number;
  /** 10 to 120 ticks a second, and 60 if left out. */
  readonly tickRate?: number;
  /** The classes whose instances the state and payloads may hold, as in `{ Player, Bomb }`. */
  readonly classes?: Classes;
  /** What `Room.act` can ask for. Each runs exactly once, before a step. Its payload comes from another peer: check it. */
  readonly actions?: Readonly<Record<string, ActionHandler<NoInfer<State>, Effect, Setup>>>;
  /** The state at tick 0: objects, arrays, Maps, Sets, typed arrays, strings and numbers, in at most 4 MB. */
  init(context: GameContext<Effect, Setup>): State;
  /** Changes `state` in place. `inputs[seat]` is null where no person plays. */
  step(state: State, inputs: readonly (Input<Name> | null)[], context: GameContext<Effect, Setup>): void;
}

/** A simulation of a game that was made by `defineGame`. */
export interface DataSimulation<State, Effect = unknown> extends EngineSimulation {
  /** A rollback puts another object here, so read it anew for each frame. */
  readonly state: State;
  readonly tick: number;
  /** What the last step emitted. */
  readonly effects: readonly Effect[];
  /** What it emitted to be played once it is confirmed. */
  readonly confirmedEffects?: readonly Effect[];
  inspect(): unknown;
  checksum(saved?: Uint8Array): number;
}

export interface DefinedGame<State, Name extends string = string, Effect = unknown>
  extends Game<DataSimulation<State, Effect>> {
  readonly commandFields: readonly (CommandField & { readonly name: Name })[];
  /** A unit test may leave out `start`, for no setup and a seed of 0. */
  create(start?: MatchStart): DataSimulation<State, Effect>;
}

class Defined<State, Name extends string, Effect, Setup>
  extends DataState<State>
  implements DataSimulation<State, Effect>
{
  effects: Effect[] = [];
  confirmedEffects: Effect[] = [];
  private readonly context: GameContext<Effect, Setup> & { tick: number };
  private given: Partial<StepContext> | undefined;

  constructor(
    private readonly definition: GameDefinition<State, Name, Effect, Setup>,
    kinds: Kinds,
    start: MatchStart,
  ) {
    super(kinds);
    this.counter = scramble(start.seed);
    this.given = start;
    this.context = this.createContext(start.setup);
    this.withGameRandom(() => {
      this.state = definition.init(this.context);
    });
    if (typeof this.state !== 'object' || this.state === null || ArrayBuffer.isView(this.state))
      throw new TypeError(`init must return an object, not ${showValue(this.state)}.`);
    // `init` may return objects of its module, which no two simulations may share.
    this.save();
    this.copyFrom(this);
  }

  step(commands: Int32Array, humans: number, given?: StepContext): void {
    const { definition, context } = this;
    const { commandFields: fields, seats = DEFAULT_SEATS } = definition;
    const inputs: (Input | null)[] = [];
    for (let seat = 0; seat < seats; seat++)
      inputs.push(humans & (1 << seat) ? inputAt(fields, commands, seat * fields.length) : null);
    this.clearEffects();
    this.isEncoded = false;
    this.given = given;
    context.tick = this.tick;
    this.withGameRandom(() => {
      for (const { seat, name, payload } of given?.actions ?? [])
        definition.actions?.[name](this.state, payload, { ...context, seat });
      definition.step(this.state, inputs, context);
    });
    this.tick++;
  }

  inspect(): unknown {
    const isKeyed = !(this.state instanceof Map || this.state instanceof Set);
    return { ...(isKeyed ? this.state : { state: this.state }), $random: this.counter };
  }

  protected override replace(saved: Saved<State>): void {
    super.replace(saved);
    this.clearEffects();
  }

  private clearEffects(): void {
    this.effects = [];
    this.confirmedEffects = [];
  }

  private createContext(setup: unknown): GameContext<Effect, Setup> {
    const players = () => this.given?.players ?? unpackPlayers([], this.definition.seats ?? DEFAULT_SEATS);
    return {
      tick: 0,
      setup: decode(encode(setup, 'setup')) as Setup,
      get players() {
        return players();
      },
      random: () => {
        gameRandom.onCall?.();
        this.counter = nextCounter(this.counter);
        return fractionOf(this.counter);
      },
      emit: (effect, options) =>
        void (options?.confirmed ? this.confirmedEffects : this.effects).push(effect),
    };
  }

  private withGameRandom(work: () => void): void {
    const outer = gameRandom.next;
    gameRandom.next = this.context.random;
    try {
      work();
    } finally {
      gameRandom.next = outer;
    }
  }
}

/** Makes a game of ordinary data. Saving, the checksum and the names of the fields are derived from the state. */
export function defineGame<
  State extends object,
  const Name extends string,
  Effect = unknown,
  Setup = unknown,
>(definition: GameDefinition<State, Name, Effect, Setup>): DefinedGame<State, Name, Effect> {
  check(definition ?? {}, { init: FUNCTION, step: FUNCTION });
  const { commandFields, seats, tickRate, classes, actions = {} } = definition;
  for (const name of Object.keys(actions)) check(actions, { [name]: FUNCTION }, 'actions.');
  const kinds = new Kinds(classes);
  const game = {
    commandFields,
    seats,
    tickRate,
    classes,
    actions: Object.keys(actions),
    create: (start: MatchStart = { setup: null, seed: 0 }) => new Defined(definition, kinds, start),
  };
  checkGame(game);
  const repeated = commandFields.find(
    ({ name }, at) => commandFields.findIndex((other) => other.name === name) < at,
  );
  if (repeated) throw new RangeError(`Two command fields are called "${repeated.name}".`);
  return game;
}

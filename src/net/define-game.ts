import { demandFunction, spell } from './check.ts';
import {
  type CommandField,
  DEFAULT_SEATS,
  type EngineSimulation,
  type Game,
  type MatchStart,
} from './game.ts';
import { checkGame } from './match-game.ts';
import { decode } from './state/decode.ts';
import { checksumOfEncoded, encode } from './state/encode.ts';
import { fractionOf, nextCounter, scramble } from './state/hash.ts';
import { Numbering } from './state/numbering.ts';

/** One seat's command, by the names of its fields. */
export type Input<Name extends string = string> = Record<Name, number>;

export interface GameContext<Effect = unknown, Setup = unknown> {
  /** The tick that is being stepped from: 0 in `init` and in the first `step`. */
  readonly tick: number;
  /** What was given to `Room.start`. It comes from another peer: check it. */
  readonly setup: Setup;
  /** A number in [0, 1) that is the same on every peer, and rolls back with the state. */
  random(): number;
  /** Asks for a sound or a particle. A room's `effect` event plays it once, however often the tick is run. */
  emit(effect: Effect): void;
}

export interface GameDefinition<State, Name extends string, Effect, Setup> {
  readonly commandFields: readonly (CommandField & { readonly name: Name })[];
  /** 1 to 16, and 8 if left out. */
  readonly seats?: number;
  /** 10 to 120 ticks a second, and 60 if left out. */
  readonly tickRate?: number;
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
  inspect(): unknown;
  checksum(saved?: Uint8Array): number;
}

export interface DefinedGame<State, Name extends string = string, Effect = unknown>
  extends Game<DataSimulation<State, Effect>> {
  readonly commandFields: readonly (CommandField & { readonly name: Name })[];
}

type Saved<State> = [tick: number, random: number, state: State];

class Defined<State, Name extends string, Effect, Setup> implements DataSimulation<State, Effect> {
  state: State;
  tick = 0;
  effects: Effect[] = [];
  private counter: number;
  /** The same array each time, since `numbering` knows a state by its objects. */
  private readonly saved: unknown[] = [];
  private readonly numbering = new Numbering();
  private readonly definition: GameDefinition<State, Name, Effect, Setup>;
  private readonly context: GameContext<Effect, Setup> & { tick: number };

  constructor(definition: GameDefinition<State, Name, Effect, Setup>, { setup, seed }: MatchStart) {
    this.definition = definition;
    this.counter = scramble(seed);
    this.context = {
      tick: 0,
      setup: decode(encode(setup)) as Setup,
      random: () => {
        this.counter = nextCounter(this.counter);
        return fractionOf(this.counter);
      },
      emit: (effect) => void this.effects.push(effect),
    };
    this.state = definition.init(this.context);
    if (typeof this.state !== 'object' || this.state === null || ArrayBuffer.isView(this.state))
      throw new TypeError(`init must return an object, not ${spell(this.state)}.`);
    // `init` may return objects of its module, which no two simulations may share.
    this.load(this.save());
  }

  step(commands: Int32Array, humans: number): void {
    const { commandFields: fields, seats = DEFAULT_SEATS } = this.definition;
    const inputs = [];
    for (let seat = 0; seat < seats; seat++) {
      const input = humans & (1 << seat) ? ({} as Input<Name>) : null;
      for (let at = 0; input && at < fields.length; at++)
        input[fields[at].name as Name] = commands[seat * fields.length + at];
      inputs.push(input);
    }
    this.effects = [];
    this.context.tick = this.tick;
    this.definition.step(this.state, inputs, this.context);
    this.tick++;
  }

  save(): Uint8Array {
    const saved = Object.assign(this.saved, [this.tick, this.counter, this.state] satisfies Saved<State>);
    return encode(saved, this.state, this.numbering);
  }

  load(bytes: Uint8Array): void {
    [this.tick, this.counter, this.state] = decode(bytes) as Saved<State>;
    this.effects = [];
  }

  checksum(saved = this.save()): number {
    return checksumOfEncoded(saved);
  }

  inspect(): unknown {
    const isKeyed = !(this.state instanceof Map || this.state instanceof Set);
    return { ...(isKeyed ? this.state : { state: this.state }), $random: this.counter };
  }
}

/** Makes a game of ordinary data. Saving, the checksum and the names of the fields are derived from the state. */
export function defineGame<
  State extends object,
  const Name extends string,
  Effect = unknown,
  Setup = unknown,
>(definition: GameDefinition<State, Name, Effect, Setup>): DefinedGame<State, Name, Effect> {
  demandFunction('init', definition?.init);
  demandFunction('step', definition.step);
  const { commandFields, seats, tickRate } = definition;
  const createFor = (start: MatchStart) => new Defined(definition, start);
  const game = {
    commandFields,
    seats,
    tickRate,
    createFor,
    create: () => createFor({ setup: null, seed: 0 }),
  };
  checkGame(game);
  const twin = commandFields.find(
    ({ name }, at) => commandFields.findIndex((other) => other.name === name) < at,
  );
  if (twin) throw new RangeError(`Two command fields are called "${twin.name}".`);
  return game;
}

export const TICKS_PER_SECOND = 60;
export const TICK_MS = 1000 / TICKS_PER_SECOND;
export const MAX_SEATS = 8;
export const MAX_COMMAND_FIELDS = 16;
/** A snapshot must fit one message. */
export const MAX_STATE_WORDS = 16_384;

/** One word of a command: how it is sent, and how it is predicted while it is late. */
export interface CommandField {
  readonly name: string;
  /**
   * An `axis` is signed and `buttons` are unsigned; both go to 0 when a player falls silent.
   * An `angle` is signed, wraps, and stays where it was.
   */
  readonly kind: 'axis' | 'buttons' | 'angle';
  /** 1 to 16. A value is wrapped to fit before any peer, its sender included, simulates it. */
  readonly bits: number;
  /** The buttons that act once for each press, and so are never predicted. */
  readonly presses?: number;
}

/** A deterministic world. All that `step` remembers must be in `state`: saving and restoring is a copy. */
export interface Simulation {
  /** At most 16,384 words. */
  readonly state: Int32Array;
  /**
   * Advances one tick. `commands` holds a command for each of the 8 seats, and `humans` has a bit for each
   * seat that a person is playing. The other seats' words are 0, and `step` may overwrite them.
   */
  step(commands: Int32Array, humans: number): void;
  /** 32 bits that cover the whole state. */
  checksum(): number;
  /** Names a word of the state, such as `players[2].velocity.z`, for desync reports. */
  describe(wordIndex: number): string;
  /**
   * Takes back the points won since `earlier`, a copy of `state`.
   * Called when a room that split into equal halves comes together again.
   */
  restoreScore?(earlier: Int32Array): void;
}

export interface Game<S extends Simulation = Simulation> {
  /** At most 16 fields. */
  readonly commandFields: readonly CommandField[];
  /** A simulation at tick 0. Every call, on every peer, must give the same state. */
  create(): S;
}

/** Creates a simulation, after making sure that the wire can carry the game. */
export function createSimulation<S extends Simulation>(game: Game<S>): S {
  if (game.commandFields.length < 1 || game.commandFields.length > MAX_COMMAND_FIELDS) {
    throw new RangeError(`A command must have 1 to ${MAX_COMMAND_FIELDS} fields.`);
  }
  for (const { name, bits } of game.commandFields) {
    if (!Number.isInteger(bits) || bits < 1 || bits > 16) {
      throw new RangeError(`The command field "${name}" must have 1 to 16 bits.`);
    }
  }
  const simulation = game.create();
  if (simulation.state.length > MAX_STATE_WORDS) {
    throw new RangeError(`A state must have at most ${MAX_STATE_WORDS} words.`);
  }
  return simulation;
}

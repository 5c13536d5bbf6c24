// What the netcode asks of a game.

/** The tick rate of a game that states none. */
export const TICKS_PER_SECOND = 60;
export const TICK_MS = 1000 / TICKS_PER_SECOND;
export const MIN_TICK_RATE = 10;
export const MAX_TICK_RATE = 120;
/** The seats of a game that states none. */
export const DEFAULT_SEATS = 8;
export const MAX_SEATS = 16;
export const MAX_COMMAND_FIELDS = 16;
export const MAX_STATE_BYTES = 4 * 1024 * 1024;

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

interface Steps {
  /**
   * Advances one tick. `commands` holds a command for each of the game's seats, and `humans` has a bit for
   * each seat that a person is playing. The other seats' words are 0, and `step` may overwrite them.
   */
  step(commands: Int32Array, humans: number): void;
}

/** A deterministic world that keeps all it remembers in `state`, so that saving and restoring is a copy. */
export interface FlatSimulation extends Steps {
  /** At most 4 MB. */
  readonly state: Int32Array;
  /** 32 bits that cover the whole state. */
  checksum(): number;
  /** Names a word of the state, such as `players[2].velocity.z`, for desync reports. */
  describe(wordIndex: number): string;
}

/** A deterministic world that owns its state, as a physics engine does, and hands it over as bytes. */
export interface EngineSimulation extends Steps {
  /** All that `step` remembers, in at most 4 MB. The size may change from tick to tick. */
  save(): Uint8Array;
  /** Goes back to what `save` returned, here or on another peer. */
  load(bytes: Uint8Array): void;
  /** The state as ordinary data, whose paths name the fields in reports. */
  inspect?(): unknown;
  /** For an engine whose equal states can differ in their bytes. `saved` is what `save` has just returned. */
  checksum?(saved: Uint8Array): number;
}

export type Simulation = FlatSimulation | EngineSimulation;

/** What sets one match of a game apart from another, before anyone has played. */
export interface MatchStart {
  /** What was given to `Room.start`. It comes from another peer: check it. */
  readonly setup: unknown;
  /** 32 bits that are the same on every peer, and new for each match. */
  readonly seed: number;
}

export interface Game<S extends Simulation = FlatSimulation> {
  /** At most 16 fields. */
  readonly commandFields: readonly CommandField[];
  /** 1 to 16, and 8 if left out. */
  readonly seats?: number;
  /** 10 to 120 ticks a second, and 60 if left out. */
  readonly tickRate?: number;
  /** A simulation at tick 0. Every call, on every peer, must give the same state. */
  create(): S;
  /** Used in place of `create`, by a game that depends on the match's setup or seed. */
  createFor?(start: MatchStart): S;
}

export function isFlat(simulation: Simulation): simulation is FlatSimulation {
  return (simulation as FlatSimulation).state instanceof Int32Array;
}

// What the netcode asks of a game.

/** The tick rate of a game that states none. */
export const DEFAULT_TICK_RATE = 60;
export const TICK_MS = 1000 / DEFAULT_TICK_RATE;
export const MIN_TICK_RATE = 10;
export const MAX_TICK_RATE = 120;
/** The seats of a game that states none. */
export const DEFAULT_SEATS = 8;
export const MAX_SEATS = 16;
export const MAX_LOCAL_PLAYERS = 4;
export const MAX_COMMAND_FIELDS = 16;
export const MAX_STATE_BYTES = 4 * 1024 * 1024;
export const MAX_ACTION_NAMES = 256;
/** Both as a state would save them. */
export const MAX_PAYLOAD_BYTES = 1024;
export const MAX_DATA_BYTES = 256;
export const FIELD_KINDS = ['axis', 'buttons', 'angle', 'value'] as const;

/** One word of a command: how it is sent, and how it is predicted while it is late. */
export interface CommandField {
  readonly name: string;
  /**
   * An `axis` is signed and `buttons` are unsigned; both go to 0 when a player falls silent.
   * An `angle` is signed, wraps, and stays where it was. A `value` runs from `min` to `max`, and stays too.
   */
  readonly kind: (typeof FIELD_KINDS)[number];
  /** 1 to 16. A word is made to fit before any peer, its sender included, simulates it. */
  readonly bits: number;
  /** Of a `value`: by default 0, and the most that the bits hold. */
  readonly min?: number;
  readonly max?: number;
  /** The buttons that act once for each press, and so are never predicted. */
  readonly presses?: number;
}

/** Whoever holds a seat, also while they are away. */
export interface Player {
  /** The member's, which stays the same over a reload. */
  readonly id: string;
  readonly name: string;
  /** What they last gave to `Room.setData`, or null. It comes from another peer: check it. */
  readonly data: unknown;
}

/** What a player asked for with `Room.act`. */
export interface Action {
  readonly seat: number;
  readonly name: string;
  /** It comes from another peer: check it. */
  readonly payload: unknown;
}

/** What a tick is given beside its commands. It is good only during the step. */
export interface StepContext {
  /** To be run first, in this order. */
  readonly actions: readonly Action[];
  /** By seat. */
  readonly players: readonly (Player | null)[];
}

interface Steps {
  /**
   * Advances one tick. `commands` holds a command for each of the game's seats, and `humans` has a bit for
   * each seat that a person is playing. The other seats' words are 0, and `step` may overwrite them.
   */
  step(commands: Int32Array, humans: number, context?: StepContext): void;
}

/** A deterministic world that keeps all it remembers in `state`, so that saving and restoring is a copy. */
export interface Simulation extends Steps {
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

export type AnySimulation = Simulation | EngineSimulation;

/** What sets one match of a game apart from another, before anyone has played. */
export interface MatchStart {
  /** What was given to `Room.start`. It comes from another peer: check it. */
  readonly setup: unknown;
  /** 32 bits that are the same on every peer, and new for each match. */
  readonly seed: number;
  /** By seat, those who were seated when the match was started. */
  readonly players?: readonly (Player | null)[];
}

/** A game's classes, by the names under which their instances are saved. */
export type Classes = Readonly<Record<string, abstract new (...values: never[]) => unknown>>;

export interface Game<S extends AnySimulation = Simulation> {
  /** At most 16 fields. */
  readonly commandFields: readonly CommandField[];
  /** 1 to 16, and 8 if left out. */
  readonly seats?: number;
  /** 10 to 120 ticks a second, and 60 if left out. */
  readonly tickRate?: number;
  /** The names that `Room.act` takes: at most 256. */
  readonly actions?: readonly string[];
  /** Those whose instances a payload may hold. */
  readonly classes?: Classes;
  /** A simulation at tick 0. The same `start`, on any peer, must give the same state. */
  create(start: MatchStart): S;
}

export function isFlat(simulation: AnySimulation): simulation is Simulation {
  return (simulation as Simulation).state instanceof Int32Array;
}

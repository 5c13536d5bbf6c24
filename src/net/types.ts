import type { Extras } from './extras.ts';
import type { AnySimulation, Game, Simulation } from './game.ts';
import type { MatchGame } from './match-game.ts';
import type { FieldValue } from './state/fields.ts';
import type { DialFailure, Link } from './transport.ts';

export interface RoomOptions<S extends AnySimulation> {
  /** Peers must give the same string to play together. At most 64 characters. */
  readonly version: string;
  /** Cut to 24 characters. */
  readonly name: string;
  /** `Room.secret` from before a reload, which reclaims that seat. */
  readonly secret?: string;
  readonly spectate?: boolean;
  /** How many play at this page: 1 to 4. By default 1, or as many as before a reload. */
  readonly localPlayers?: number;
  /** The seats in the lobby of a room that this peer creates: 1 to 16. By default 8, until a game that states its own starts. */
  readonly seats?: number;
  /** Milliseconds from a clock that never goes back, such as `performance.now`. */
  now(): number;
  /** A number in [0, 1). Secrets come from it, so in a browser use `crypto.getRandomValues`. */
  random(): number;
  /** Builds the game that `Room.start` described. `setup` comes from another peer: check it. */
  loadGame(setup: unknown): Game<S> | Promise<Game<S>>;
  /** Writes a local player's command for `tick` into `command`. Called once for each tick and player, in order. */
  readCommand(command: Int32Array, tick: number, local: number): void;
  /** The bytes that another member asked for with `fetchBlob`, if this peer has them. */
  provideBlob?(key: string): Uint8Array | undefined;
  /**
   * Hears each failed attempt to create or enter the room. While it returns true the room stays `connecting`,
   * and tries again with back-off. Without it, most failures close the room at once.
   */
  keepTrying?(failure: DialFailure): boolean;
  /**
   * The seating policy: one of the `free` seats for a newcomer, or null to make them a spectator. Earlier
   * ones in the list displace nobody who is away. By default even and odd seats are kept in balance.
   */
  pickSeat?(free: readonly number[], taken: readonly number[]): number | null;
}

/** One player's view of a room. Methods marked "coordinator" return false on any other peer, and do nothing. */
export interface Room<S extends AnySimulation = Simulation> {
  readonly phase: 'connecting' | 'lobby' | 'loading' | 'match' | 'closed';
  readonly closeReason: CloseReason | null;
  /** Keep it for this tab alone, once `joined` has fired. It changes if another tab is using it. */
  readonly secret: string;
  readonly members: readonly Member[];
  readonly me: Member | null;
  readonly isCoordinator: boolean;
  readonly locked: boolean;
  readonly seatCount: number;
  /** What the coordinator last gave to `configure`. It comes from another peer: check it. */
  readonly settings: unknown;
  /** Null until the game has loaded and this peer has a state to run. */
  readonly match: MatchView<S> | null;
  /** How many play at this page: 1 to 4. Each is a member to everyone else. The last to be added is the first to go. */
  localPlayers: number;
  /** Ticks between reading a command and running it: 0 to 4. */
  inputDelay: number | 'auto';
  /** Added to every link, to feel what a bad one does. */
  impairment: Impairment;

  /** Runs the ticks that are due and sends what is due. Call it at least 60 times a second. */
  update(): void;
  /** Returns a function that stops listening. */
  on<E extends keyof RoomEvents<S>>(event: E, listener: RoomEvents<S>[E]): () => void;
  stats(): RoomStats;
  rename(name: string, local?: number): void;
  /** Asks for a free seat, or with null to spectate. During a match only a spectator can be seated. */
  chooseSeat(seat: number | null, local?: number): void;
  /** Sets a local player's `data`, of at most 256 bytes as a state would save it. The last value wins. */
  setData(value: unknown, local?: number): void;
  /**
   * Asks for one of the game's actions, with a payload of at most 1 kB. It runs exactly once, after those that its
   * player asked for before. The promise gives its tick once that is confirmed, or rejects if the match or the seat has gone.
   */
  act(name: string, payload?: unknown, local?: number): Promise<number>;
  /** Cut to 200 characters. At most 5 in 5 s: returns false for one that was not sent. */
  chat(text: string): boolean;
  /** Fetches up to 128 MB from the members whose `provideBlob` has it. Check what arrives. */
  fetchBlob(key: string, options?: FetchOptions): Promise<Uint8Array>;
  /** Tells the others how much this peer has loaded, from 0 to 1, or with null that it has nothing to tell. */
  reportProgress(share: number | null): void;
  /** What a member last reported, to the percent. It changes without an event. */
  progressOf(memberId: string): number | null;
  /** Gives up the seat and closes the transport. To keep the seat over a reload, close only the transport. */
  leave(): void;

  /** Coordinator. `settings` is data as a state holds it, of at most 4 kB. Seats from `seatCount` up are emptied. */
  configure(settings: unknown, seatCount?: number): boolean;
  /** Coordinator, in the lobby. Moves a member, swapping with whoever has the seat. */
  assignSeat(memberId: string, seat: number | null): boolean;
  /** Coordinator. Starts a match, in place of any that is running. `setup` is data as a state holds it, of at most 4 kB. */
  start(setup: unknown, options?: StartOptions): boolean;
  /** Coordinator. */
  returnToLobby(): boolean;
  /** Coordinator. A locked room admits only those who were in it before. */
  setLocked(locked: boolean): boolean;
  /** Coordinator. */
  remove(memberId: string): boolean;
}

export interface StartOptions {
  /** By seat, a member's id or null. Everyone else watches. */
  readonly seats?: readonly (string | null)[];
}

export type CloseReason =
  | DialFailure
  | 'left'
  | 'code-taken'
  | 'no-answer'
  | 'wrong-version'
  | 'full'
  | 'locked'
  | 'removed'
  | 'load-failed'
  | 'game-error';

export interface Member {
  /** Stays the same over a reload. */
  readonly id: string;
  readonly name: string;
  /** What they last gave to `setData`, or null. It comes from another peer: check it. */
  readonly data: unknown;
  /** Which of their page's local players they are, from 0. */
  readonly local: number;
  /** Null for a spectator. */
  readonly seat: number | null;
  /** False while the member is cut off or reloading. Its seat is kept for two minutes. */
  readonly present: boolean;
  /** Present, but too slow or silent for their commands to count just now. It changes with no event. */
  readonly late: boolean;
  /** True of each of this page's local players. */
  readonly isMe: boolean;
  readonly isCoordinator: boolean;
  /** Null for oneself, and without a working link. */
  readonly pingMs: number | null;
  /** `forwarded` means that another member passes the commands on. */
  readonly route: Link['route'] | 'forwarded';
}

/** Tick N is the state after N steps. The commands for tick N turn it into tick N + 1. */
export interface MatchView<S extends AnySimulation = Simulation> {
  /** The same on every peer, and new for each `start`. */
  readonly id: number;
  readonly setup: unknown;
  /** The present, as far as this peer can tell. Draw it, and never write to it. */
  readonly predicted: S;
  /** The tick before `predicted`, to interpolate from. It costs nothing until it is read. */
  readonly previous: S;
  /** @internal */
  readonly game: MatchGame<S>;
  /** @internal */
  extrasAt(tick: number): Extras;
  readonly tick: number;
  /** How far the clock is between `tick` and the next, from 0 to 1, at the moment it is read. */
  readonly fraction: number;
  /** The newest state that every peer agrees on. */
  readonly confirmed: S;
  readonly confirmedTick: number;
  /** The seat that this peer's commands are driving: null for a spectator, and while joining. */
  readonly seat: number | null;
  /** The same for each local player. */
  readonly seats: readonly (number | null)[];
  /** Answers for the last 10 s of confirmed ticks. */
  checksumAt(tick: number): number | null;
}

export type SnapshotReason = 'join' | 'rejoin' | 'repair';

export interface RoomEvents<S extends AnySimulation> {
  /** This peer is in the room for the first time. */
  joined(): void;
  /** The phase, members, settings or lock changed. Pings change without it. */
  change(): void;
  /** `error` is what `loadGame` or the game threw. */
  closed(reason: CloseReason, error?: unknown): void;
  chat(from: Member, text: string): void;
  /** Another member came or went. */
  member(member: Member, what: 'joined' | 'returned' | 'lost' | 'left' | 'removed'): void;
  /** This peer had lost the room, and is back. */
  merged(): void;
  /** `Room.match` is set. If this peer came late, `snapshot` follows at once. */
  matchStart(match: MatchView<S>): void;
  matchEnd(): void;
  /** The predicted simulation has stepped to `tick`, for the first time or again after a rollback. */
  predicted(simulation: S, tick: number, resimulated: boolean): void;
  /** The confirmed simulation has stepped to `tick`. `commands` is as `step` left it, and is reused. */
  confirmed(simulation: S, tick: number, commands: Int32Array, humans: number): void;
  /** The confirmed simulation was set to `tick`, which may be earlier than before, and goes on from there. */
  snapshot(simulation: S, tick: number, reason: SnapshotReason): void;
  desync(report: DesyncReport<S>): void;
  /** What a game gave to `context.emit`. It comes once, however often rollbacks run its tick. */
  effect(effect: EffectOf<S>, tick: number): void;
}

type EffectOf<S> = S extends { readonly effects: readonly (infer Effect)[] } ? Effect : never;

/** Plain data, fit for `JSON.stringify`. */
export interface DesyncReport<S extends AnySimulation = Simulation> {
  readonly format: 'coldsnap-desync';
  readonly version: 2;
  /** The first tick whose state differs. For a state of over 130 kB it may be up to a second later. */
  readonly tick: number;
  /** `remote` is a member's name, or null if this peer's own resimulation exposed the difference. */
  readonly peers: { readonly local: string; readonly remote: string | null };
  readonly checksums: { readonly local: number; readonly remote: number };
  /** At most 64. */
  readonly fields: readonly {
    readonly name: string;
    readonly local: ValueIn<S>;
    readonly remote: ValueIn<S>;
  }[];
}

type ValueIn<S> = S extends Simulation ? number : FieldValue;

export interface Impairment {
  /** Added to the round trip. */
  readonly lagMs: number;
  /** In each direction. */
  readonly lossPercent: number;
}

export interface FetchOptions {
  onProgress?(receivedBytes: number, totalBytes: number): void;
  /** An `AbortSignal` fits. */
  readonly signal?: { readonly aborted: boolean };
}

interface LinkStats {
  readonly memberId: string;
  readonly pingMs: number;
  readonly jitterMs: number;
  readonly lossPercent: number;
  readonly sentBytesPerSecond: number;
  readonly receivedBytesPerSecond: number;
}

export type DropReason = 'oversized' | 'malformed' | 'flood' | 'future' | 'unauthorised';

/** Counts run from when the room was entered. */
export interface RoomStats {
  readonly links: readonly LinkStats[];
  readonly inputDelay: number;
  readonly rollbacks: number;
  /** The ticks resimulated before each of the last 240 ticks, oldest first. */
  readonly rollbackDepths: readonly number[];
  /** Ticks that were due and could not run, because 10 s were unconfirmed. */
  readonly stalledTicks: number;
  readonly desyncs: number;
  readonly droppedPackets: Readonly<Record<DropReason, number>>;
}

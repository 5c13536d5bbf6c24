// What a replay is, in either of its forms. docs/reference/replays.md is the specification.

import { MEGABYTE } from '../level/bytes.ts';
import type { PackedAction, PackedPlayer, PackedPlayers } from '../net/extras.ts';

export const FORMAT_NAME = 'coldsnap-replay';
/** Version 2 adds hit claims and other games, and 3 adds players, actions and `value` fields. */
export const FORMAT_VERSION = 3;
export const DESYNC_FORMAT_NAME = 'coldsnap-desync';
export const REPLAY_EXTENSION = '.coldsnap';

export const REPLAY_LIMITS = {
  fileBytes: 256 * MEGABYTE,
  /** All of a binary file's JSON together, or one line of a text log. */
  jsonBytes: 16 * MEGABYTE,
  /** In one chunk or line. The largest arena has under 7,000. */
  jsonValues: 100_000,
  jsonDepth: 1024,
  /** Freeze tag's state is at most 8 kB. */
  snapshotFields: 2048,
  linesPerTick: 10_000,
  /** A day at 60 a second, superseded ticks included. */
  ticks: 24 * 3600 * 60,
  ticksPerBlock: 1024,
  chunks: 100_000,
  segments: 500,
  nameLength: 100,
} as const;

/** Why a log goes on from a snapshot. */
export const SNAPSHOT_REASONS = ['join', 'rejoin', 'repair'] as const;
export type SnapshotReason = (typeof SNAPSHOT_REASONS)[number];

/** Who sits where, by seat. `null` is a bot. */
export type SeatNames = Record<number, string | null>;

/** What a header holds whatever its game. */
export interface LogHeader {
  /** @internal The format's version, which an export keeps. A header that a program made has none. */
  version?: number;
  seed: number;
  /** An ISO 8601 time. */
  startedAt?: string;
  /** The seat of the peer that kept this log. */
  recordedBy?: number;
  names: SeatNames;
  /** @internal Those who were seated when the match was started. */
  seated?: PackedPlayers;
}

/** A row holds every seat's command for one tick. */
export interface RowLayout {
  readonly seats: number;
  readonly rowWords: number;
  /** The words of a row that a file holds, in its order. The others are 0. */
  readonly columns: readonly number[];
  /** Each column starts with a bit that is 0 if it holds only zeros, and is then all there is of it. */
  readonly skipsEmptyColumns: boolean;
}

/** A state as a file holds it: its fields by name, or its bytes in base64. */
export type Snapshot = Record<string, number> | string;

/** Every seat's commands for some ticks in a row. They stay packed until they are played. */
export interface Block {
  firstTick: number;
  tickCount: number;
  packed: Uint8Array;
  /** @internal */
  layout: RowLayout;
}

/** The actions that run on a tick, and the seats that change hands before it. */
export interface ExtrasChange {
  actions?: PackedAction[];
  players?: Record<number, PackedPlayer | null>;
}

/** An unbroken run of ticks. The commands of tick N take the world from tick N to tick N + 1. */
export interface Segment {
  reason: SnapshotReason | 'start';
  /** The world at `firstTick`. A `start` segment has none: it begins from the seed. */
  snapshot?: Snapshot;
  firstTick: number;
  lastTick: number;
  blocks: Block[];
  /** The world's checksum, by tick. */
  checksums: Map<number, number>;
  /** The seats that changed hands, by tick. The first entry has everyone who was there at the start. */
  seatChanges: Map<number, SeatNames>;
  /** @internal By tick. */
  extras: Map<number, ExtrasChange>;
}

/** What a replay of any game holds. */
export interface Log<Header extends LogHeader = LogHeader> {
  header: Header;
  /** As they were recorded, so a later one may overlap an earlier one. There is at least one. */
  segments: Segment[];
  /** The file stops before its end mark. */
  cut: boolean;
  /** What a text log says that has no effect, and so is probably a mistake. */
  warnings?: string[];
  /** A .pk3 with the Quake 3 map that it was played on, if the file carries one. `loadReplayMap` reads it. */
  mapFile?: Uint8Array;
}

export type ReplayProblem = 'empty' | 'foreign' | 'damaged' | 'invalid' | 'newer' | 'needs-map' | 'too-large';

/** A file that cannot be played. The message is for people, and reads well after the file's name. */
export class ReplayError extends Error {
  override readonly name = 'ReplayError';

  constructor(
    readonly problem: ReplayProblem,
    message: string,
  ) {
    super(message);
  }
}

// What a tick is given beside its commands: actions, and who holds each seat. They stay packed until a step reads
// them, so each step has a copy of its own, which it may keep in the state.

import { type Action, MAX_DATA_BYTES, type Player, type StepContext } from './game.ts';
import { decode } from './state/decode.ts';
import { encode } from './state/encode.ts';
import { type Kinds, NO_CLASSES } from './state/kinds.ts';

export interface PackedAction {
  /** What its player calls it. A replay does not keep it. */
  readonly id?: number;
  readonly seat: number;
  readonly name: string;
  readonly payload: Uint8Array;
}

export interface PackedPlayer {
  readonly id: string;
  readonly name: string;
  /** Empty for none. */
  readonly data: Uint8Array;
}

/** By seat. It may stop short of the last seats. */
export type PackedPlayers = readonly (PackedPlayer | null)[];

export interface Extras {
  readonly actions: readonly PackedAction[];
  readonly players: PackedPlayers;
}

export const NO_ACTIONS: readonly never[] = [];
export const NO_EXTRAS: Extras = { actions: NO_ACTIONS, players: [] };
export const NO_DATA = new Uint8Array();

/** Throws if the value would not arrive as it is. `name` is what the error calls it. */
export function packValue(value: unknown, name: string, maxBytes: number, kinds = NO_CLASSES): Uint8Array {
  const bytes = encode(value, name, kinds);
  if (bytes.length > maxBytes)
    throw new RangeError(`The ${name} must fit in ${maxBytes} bytes, and takes ${bytes.length}.`);
  return bytes;
}

/** Bytes that make no sense count as null, on every peer alike. */
export function unpackValue(bytes: Uint8Array, kinds = NO_CLASSES): unknown {
  try {
    return bytes.length > 0 ? decode(bytes, kinds) : null;
  } catch {
    return null;
  }
}

export const packData = (data: unknown): Uint8Array =>
  data === null || data === undefined ? NO_DATA : packValue(data, 'data', MAX_DATA_BYTES);

export const sameBytes = (ours: Uint8Array, theirs: Uint8Array): boolean =>
  ours === theirs || (ours.length === theirs.length && ours.every((byte, at) => byte === theirs[at]));

export function samePlayer(ours?: PackedPlayer | null, theirs?: PackedPlayer | null): boolean {
  if (!ours || !theirs) return !ours === !theirs;
  return ours.id === theirs.id && ours.name === theirs.name && sameBytes(ours.data, theirs.data);
}

export function samePlayers(ours: PackedPlayers, theirs: PackedPlayers): boolean {
  const longer = ours.length > theirs.length ? ours : theirs;
  return ours === theirs || longer.every((_, seat) => samePlayer(ours[seat], theirs[seat]));
}

/** Whether two readings of one tick would be simulated alike. */
export function sameExtras(ours: Extras, theirs: Extras): boolean {
  if (ours === theirs) return true;
  if (ours.actions.length !== theirs.actions.length || !samePlayers(ours.players, theirs.players))
    return false;
  return ours.actions.every(({ seat, name, payload }, at) => {
    const other = theirs.actions[at];
    return seat === other.seat && name === other.name && sameBytes(payload, other.payload);
  });
}

export function unpackPlayers(players: PackedPlayers, seats: number): (Player | null)[] {
  const unpacked = [];
  for (let seat = 0; seat < seats; seat++) {
    const player = players[seat];
    unpacked.push(player ? { id: player.id, name: player.name, data: unpackValue(player.data) } : null);
  }
  return unpacked;
}

/** Used again for every step, so that a game which reads none of it allocates nothing. */
export class UnpackedExtras implements StepContext {
  werePlayersRead = false;
  private extras = NO_EXTRAS;
  private unpackedActions: readonly Action[] | undefined;
  private unpackedPlayers: readonly (Player | null)[] | undefined;

  constructor(
    private readonly seats: number,
    private readonly kinds: Kinds,
  ) {}

  of(extras: Extras): this {
    this.extras = extras;
    this.unpackedActions = extras.actions.length > 0 ? undefined : NO_ACTIONS;
    this.unpackedPlayers = undefined;
    return this;
  }

  get actions(): readonly Action[] {
    this.unpackedActions ??= this.extras.actions.map(({ seat, name, payload }) => ({
      seat,
      name,
      payload: unpackValue(payload, this.kinds),
    }));
    return this.unpackedActions;
  }

  get players(): readonly (Player | null)[] {
    this.werePlayersRead = true;
    this.unpackedPlayers ??= unpackPlayers(this.extras.players, this.seats);
    return this.unpackedPlayers;
  }
}

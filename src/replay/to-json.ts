// A setup, a payload or a player's data is written as JSON where that keeps it exactly, and otherwise as the bytes of a
// saved state, in base64, under a key that ends in `Bytes`.

import { type PackedPlayer, type PackedPlayers, sameBytes, samePlayer, unpackValue } from '../net/extras.ts';
import { encode } from '../net/state/encode.ts';
import { toBase64 } from './base64.ts';
import { type ExtrasChange, FORMAT_NAME, FORMAT_VERSION, type LogHeader } from './format.ts';

/** A value with more brackets than this might be nested deeper than a reader allows. */
const MAX_BRACKETS = 1000;

function isJson(value: unknown, bytes: Uint8Array): boolean {
  try {
    const text = JSON.stringify(value);
    return text.split(/[[{]/).length <= MAX_BRACKETS && sameBytes(encode(JSON.parse(text)), bytes);
  } catch {
    // A cycle, a bigint or undefined.
    return false;
  }
}

function valueToJson(key: string, bytes: Uint8Array): object {
  const value = unpackValue(bytes);
  if (value === undefined) return {};
  return isJson(value, bytes) ? { [key]: value } : { [`${key}Bytes`]: toBase64(bytes) };
}

export const setupToJson = (setup: unknown): { setup?: unknown } =>
  valueToJson('setup', encode(setup, 'setup'));

const playerToJson = (player: PackedPlayer | null) =>
  player && {
    id: player.id,
    name: player.name,
    ...(player.data.length > 0 && valueToJson('data', player.data)),
  };

const mapSeats = <From, To>(seats: Record<number, From>, convert: (each: From) => To): Record<number, To> =>
  Object.fromEntries(Object.entries(seats).map(([seat, each]) => [seat, convert(each)]));

export function extrasToJson({ actions, players }: ExtrasChange) {
  return {
    players: players && mapSeats(players, playerToJson),
    actions: actions?.map(({ seat, name, payload }) => ({ seat, name, ...valueToJson('payload', payload) })),
  };
}

/** Undefined if there is no change. */
export function changedPlayers(before: PackedPlayers, after: PackedPlayers): ExtrasChange['players'] {
  const seats = Array.from({ length: Math.max(before.length, after.length) }, (_, seat) => seat);
  const changed = seats.filter((seat) => !samePlayer(before[seat], after[seat]));
  return changed.length > 0
    ? Object.fromEntries(changed.map((seat) => [seat, after[seat] ?? null]))
    : undefined;
}

/** The keys that a header has whatever its game. */
export function headerToJson({
  version = FORMAT_VERSION,
  seed,
  startedAt,
  recordedBy,
  names,
  seated,
}: LogHeader) {
  const { players } = extrasToJson({ players: changedPlayers([], seated ?? []) });
  return { format: FORMAT_NAME, version, seed, startedAt, recordedBy, names, players };
}

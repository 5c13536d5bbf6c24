// A setup, a payload or a player's data is written as JSON where that keeps it exactly, and otherwise as the bytes of a
// saved state, in base64, under a key that ends in `Bytes`.

import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import * as v from 'valibot';
import {
  NO_DATA,
  type PackedPlayer,
  type PackedPlayers,
  sameBytes,
  samePlayer,
  unpackValue,
} from '../../net/extras.ts';
import { encode } from '../../net/state/encode.ts';
import { type ExtrasChange, ReplayError } from '../format.ts';
import { bySeat, NAME, OBJECT, TEXT, whole } from '../schema-parts.ts';
import type { GameLayout } from '../versions.ts';

/** A value with more brackets than this might be nested deeper than a reader allows. */
const MAX_BRACKETS = 1000;

export function bytesIn(key: string, text: string): Uint8Array {
  try {
    return fromBase64(text);
  } catch {
    throw new ReplayError('invalid', `"${key}" must be base64`);
  }
}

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

/** Unlike `only`, it keeps a null, which is a payload like any other. */
const exactly = <const Entries extends v.ObjectEntries>(entries: Entries) =>
  v.pipe(OBJECT, v.strictObject(entries, Object.keys(entries).join(', ')));

export function extrasEntries(layout: GameLayout) {
  const [json, base64] = [v.optional(v.unknown()), v.optional(TEXT)];
  const player = v.pipe(
    exactly({ id: NAME, name: NAME, data: json, dataBytes: base64 }),
    v.transform(({ id, name, data = null, dataBytes }) => ({
      id,
      name,
      data:
        dataBytes !== undefined ? bytesIn('dataBytes', dataBytes) : data === null ? NO_DATA : encode(data),
    })),
  );
  const action = v.pipe(
    exactly({ seat: whole(0, layout.seats - 1), name: TEXT, payload: json, payloadBytes: base64 }),
    v.transform(({ seat, name, payload, payloadBytes }) => ({
      seat,
      name,
      payload: payloadBytes === undefined ? encode(payload) : bytesIn('payloadBytes', payloadBytes),
    })),
  );
  return {
    players: v.optional(bySeat(layout, v.nullable(player))),
    actions: v.optional(v.array(action, 'a list')),
  };
}

import * as v from 'valibot';
import { MAX_COMMAND_FIELDS, MAX_SEATS, MAX_STATE_BYTES } from '../game.ts';
import { MAX_FILLS, MAX_SPANS, OPEN } from '../rollback/seat-spans.ts';
import { MalformedMessage } from './bits.ts';
import { pack, unpack } from './message-pack.ts';
import { COUNTER_MASK, MAX_PACKET_BYTES, type Packet, parsePacket } from './packet.ts';

/** A larger state does not go in one message. */
export const MAX_INLINE_BYTES = 64 * 1024;
/** A large message goes in pieces of up to this size, each compressed by itself. */
export const MAX_PIECE_BYTES = 16_000;
/** Holds the largest state that goes in one message, at 5 bytes a word. */
export const MAX_MESSAGE_BYTES = 96 * 1024;
export const MAX_NAME_LENGTH = 24;
export const MAX_CHAT_LENGTH = 200;
export const MAX_ID_LENGTH = 64;
/** For the lobby's settings, and again for a match's setup. */
export const MAX_OPAQUE_BYTES = 4096;
/** 16 players and 4 spectators, and some who are away or were removed. */
export const MAX_MEMBERS = 24;
export const MAX_BLOB_BYTES = 128 * 1024 * 1024;
export const MAX_BLOB_KEY_LENGTH = 256;
export const BLOB_CHUNK_BYTES = 16_000;
/** Asked of one member at once. */
export const MAX_BLOB_RANGES = 128;
const MAX_PROBE_TICKS = 360;

const upTo = (max: number) => v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(max));
const text = (max: number) => v.pipe(v.string(), v.maxLength(max));
const list = <Item extends v.GenericSchema>(item: Item, max: number) =>
  v.pipe(v.array(item), v.maxLength(max));
const bytes = (max: number) =>
  v.custom<Uint8Array>((value) => value instanceof Uint8Array && value.length <= max);
const words = (max: number) =>
  v.custom<number[]>((value) => Array.isArray(value) && value.length <= max && value.every(isWord));
const isWord = (value: unknown) => typeof value === 'number' && (value | 0) === value;

const uint32 = upTo(0xffff_ffff);
const tick = upTo(OPEN);
const seat = upTo(MAX_SEATS - 1);
const id = text(MAX_ID_LENGTH);
/** A character may take two UTF-16 units. */
const name = text(2 * MAX_NAME_LENGTH);
const state = v.optional(v.union([words(MAX_INLINE_BYTES / 4), bytes(MAX_INLINE_BYTES)]));
const largeBytes = v.optional(bytes(MAX_STATE_BYTES));
const largeLength = upTo(MAX_STATE_BYTES + MAX_PIECE_BYTES);
const blobKey = text(MAX_BLOB_KEY_LENGTH);
const blobOffset = upTo(MAX_BLOB_BYTES);

/** A record that travels as a list of its values, so that the room state of a full match fits one datagram. */
function row<Entries extends v.ObjectEntries>(entries: Entries) {
  const keys = Object.keys(entries);
  const toRecord = (values: unknown[]) => Object.fromEntries(keys.map((key, at) => [key, values[at]]));
  return {
    schema: v.pipe(list(v.unknown(), keys.length), v.transform(toRecord), v.object(entries)),
    encode: (record: object) => keys.map((key) => (record as Record<string, unknown>)[key]),
  };
}

const FILL = row({ from: tick, until: tick });
const SPAN = row({
  id: upTo(COUNTER_MASK),
  seat,
  from: tick,
  end: tick,
  until: tick,
  fills: v.pipe(list(FILL.schema, MAX_FILLS), v.readonly()),
});
const MEMBER = row({
  id,
  peerId: id,
  visit: uint32,
  name,
  seat: v.nullable(seat),
  presence: v.picklist(['present', 'away', 'removed']),
});

const span = v.pipe(
  SPAN.schema,
  v.check(({ from, end, until, fills }) => {
    const boundaries = [from, ...fills.flatMap((fill) => [fill.from, fill.until])];
    return (
      from <= end && end <= until && boundaries.every((each, at) => at === 0 || boundaries[at - 1] <= each)
    );
  }),
);

const match = v.object({
  id: uint32,
  setup: bytes(MAX_OPAQUE_BYTES),
  started: v.boolean(),
  amendments: uint32,
  horizon: tick,
  spans: list(span, MAX_SPANS),
});

const roomState = v.pipe(
  v.object({
    roomKey: id,
    epoch: uint32,
    term: uint32,
    revision: uint32,
    coordinator: id,
    stale: v.boolean(),
    lostMatch: v.boolean(),
    locked: v.boolean(),
    seatCount: upTo(MAX_SEATS),
    settings: bytes(MAX_OPAQUE_BYTES),
    configId: uint32,
    members: list(MEMBER.schema, MAX_MEMBERS),
    match: v.nullable(match),
  }),
  v.check(({ members, coordinator }) => members.some((each) => each.id === coordinator)),
);

const message = <Type extends string, Entries extends v.ObjectEntries>(type: Type, entries: Entries) =>
  v.object({ type: v.literal(type), ...entries });

// The join request. It and `refusal` must keep their shapes for good, or versions could not tell each other apart.
const KNOCK = message('knock', {
  version: id,
  secret: id,
  visit: uint32,
  name,
  spectate: v.boolean(),
  evenSplit: v.boolean(),
});
const REFUSAL = message('refusal', {
  visit: uint32,
  reason: v.picklist(['wrong-version', 'full', 'locked', 'removed', 'secret-in-use']),
});
const WISHES = [
  message('goodbye', {}),
  message('rename', { name }),
  message('chooseSeat', { seat: v.nullable(seat) }),
] as const;

const CONTROL = v.variant('type', [
  message('roomState', { roomState }),
  KNOCK,
  REFUSAL,
  ...WISHES,
  message('forward', { peerId: id, message: v.variant('type', [KNOCK, REFUSAL, ...WISHES]) }),
  message('introduce', { peerId: id }),
  message('redirect', { peerId: id }),
  message('chat', { from: id, serial: uint32, text: text(2 * MAX_CHAT_LENGTH) }),
  message('snapshotRequest', { download: v.optional(uint32), reached: v.optional(tick) }),
  message('snapshot', {
    term: uint32,
    revision: uint32,
    tick,
    clock: tick,
    state,
    rest: v.optional(
      v.object({ download: uint32, from: tick, ticks: bytes(MAX_MESSAGE_BYTES), checksum: uint32 }),
    ),
    lastCommands: words(MAX_SPANS * MAX_COMMAND_FIELDS),
  }),
  message('probe', { from: tick, checksums: words(MAX_PROBE_TICKS) }),
  message('evidence', { tick, checksum: uint32, state, largeState: largeBytes }),
  message('history', { download: uint32, tick, state: largeBytes, ticks: largeBytes }),
  message('piece', {
    serial: uint32,
    offset: largeLength,
    length: upTo(MAX_PIECE_BYTES),
    total: largeLength,
    bytes: bytes(2 * MAX_PIECE_BYTES),
  }),
  message('receipt', { serial: uint32 }),
  message('blobQuery', { key: blobKey }),
  message('blobMissing', { key: blobKey }),
  message('blobOffer', {
    key: blobKey,
    total: blobOffset,
    held: v.nullable(bytes(Math.ceil(MAX_BLOB_BYTES / BLOB_CHUNK_BYTES / 8))),
  }),
  message('blobRequest', {
    key: blobKey,
    ranges: list(v.strictTuple([blobOffset, upTo(BLOB_CHUNK_BYTES)]), MAX_BLOB_RANGES),
  }),
  message('blobChunk', { key: blobKey, offset: blobOffset, bytes: bytes(BLOB_CHUNK_BYTES) }),
  message('progress', { percent: v.nullable(upTo(100)) }),
]);

/** Everything but the packet of each tick. */
export type Control = v.InferOutput<typeof CONTROL>;
export type Message<Type extends Control['type']> = Extract<Control, { type: Type }>;

export function encodeMessage(message: Control): Uint8Array {
  if (message.type !== 'roomState') return pack(message);
  const { members, match, ...rest } = message.roomState;
  const spans = match?.spans.map((each) => SPAN.encode({ ...each, fills: each.fills.map(FILL.encode) }));
  return pack({
    ...message,
    roomState: { ...rest, members: members.map(MEMBER.encode), match: match && { ...match, spans } },
  });
}

/** Throws `MalformedMessage`, and nothing else. */
export function decodeMessage(received: Uint8Array): Packet | Control {
  const value = unpack(received);
  if (Array.isArray(value) && received.length <= MAX_PACKET_BYTES) return parsePacket(value);
  const parsed = v.safeParse(CONTROL, value, { abortEarly: true });
  if (parsed.success) return parsed.output;
  throw new MalformedMessage('not a known message');
}

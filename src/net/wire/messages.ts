import * as v from 'valibot';
import {
  MAX_COMMAND_FIELDS,
  MAX_DATA_BYTES,
  MAX_LOCAL_PLAYERS,
  MAX_SEATS,
  MAX_STATE_BYTES,
} from '../game.ts';
import { MAX_PLACE_LENGTH, MAX_RANDOM_CALLS } from '../rollback/random-calls.ts';
import { KEPT_RECEIPTS, RECEIPT_WORDS } from '../rollback/receipts.ts';
import { MAX_FILLS, MAX_SPANS, OPEN } from '../rollback/seat-spans.ts';
import { MalformedMessage } from './bits.ts';
import { pack, unpack } from './message-pack.ts';
import { COUNTER_MASK, MAX_PACKET_BYTES, type Packet, parsePacket } from './packet.ts';

/** Raise it when any message but `knock` or `refusal` changes. Peers that differ in it refuse each other. */
export const PROTOCOL = 3;
/** A message of more than a few datagrams seldom arrives whole on the lossy channel, so more goes as a blob. */
export const MAX_INLINE_BYTES = 6000;
/** The same, before compression. */
export const MAX_INLINE_SIZE = 64 * 1024;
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
/** In one message. */
export const MAX_REQUESTS = 8;
export const MAX_PLAYER_CHANGES = 64;
/** A branch remembers this many of those that it came from. */
export const MAX_FORKS = 16;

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
const attachment = v.union([
  v.object({ size: upTo(MAX_INLINE_SIZE), data: bytes(MAX_INLINE_BYTES) }),
  v.object({ size: upTo(MAX_STATE_BYTES), data: uint32 }),
]);
const clockMs = upTo(Number.MAX_SAFE_INTEGER);
const seatCount = v.pipe(upTo(MAX_SEATS), v.minValue(1));
const opaque = bytes(MAX_OPAQUE_BYTES);
const exactly = (length: number) => v.pipe(bytes(length), v.length(length));
const stamp = { branch: uint32, revisionTerm: uint32, revision: uint32 };
const voters = v.pipe(list(uint32, MAX_MEMBERS), v.readonly());
const data = bytes(MAX_DATA_BYTES);
const local = upTo(MAX_LOCAL_PLAYERS - 1);
/** 0 keeps the number that the member had. */
const localPlayers = upTo(MAX_LOCAL_PLAYERS);
const calls = v.pipe(
  list(v.pipe(v.strictTuple([text(MAX_PLACE_LENGTH), uint32]), v.readonly()), MAX_RANDOM_CALLS),
  v.readonly(),
);
/** Text for a program's blob, and a number for a match's attachment. */
const blobKey = v.union([text(MAX_BLOB_KEY_LENGTH), uint32]);
const blobOffset = upTo(MAX_BLOB_BYTES);

/** A record that travels as a list of its values, so that the room state of a full match fits one datagram. */
function row<Entries extends v.ObjectEntries>(entries: Entries) {
  const keys = Object.keys(entries);
  const toRecord = (values: unknown[]) => {
    const record: Record<string, unknown> = {};
    for (let at = 0; at < keys.length; at++) record[keys[at]] = values[at];
    return record;
  };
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
const playerEntries = { id, name, data, seat: v.nullable(seat), nextSeat: v.nullable(seat) };
const COMPANION = row(playerEntries);
const MEMBER = row({
  ...playerEntries,
  companions: list(COMPANION.schema, MAX_LOCAL_PLAYERS - 1),
  peerId: id,
  visit: uint32,
  entry: uint32,
  presence: v.picklist(['present', 'away', 'removed']),
  leftAtMs: clockMs,
  served: uint32,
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

const FORK = row({
  parent: uint32,
  matchCount: uint32,
  tick,
  wasAwake: v.boolean(),
  people: uint32,
  clockMs,
});
const forks = v.pipe(list(FORK.schema, MAX_FORKS), v.readonly());
const PLAYER = row({ id, name, data });
const PLAYER_CHANGE = row({ seat, from: tick, player: v.nullable(PLAYER.schema) });
const MATCH = row({
  id: uint32,
  setup: opaque,
  seated: v.pipe(list(v.nullable(PLAYER.schema), MAX_SEATS), v.readonly()),
  players: v.pipe(list(PLAYER_CHANGE.schema, MAX_PLAYER_CHANGES), v.readonly()),
  started: v.boolean(),
  horizon: tick,
  spans: list(span, MAX_SPANS),
});
const ROOM_STATE = row({
  ...stamp,
  leader: uint32,
  floor: tick,
  voters,
  previousVoters: voters,
  forks,
  clockMs,
  coordinator: id,
  locked: v.boolean(),
  seatCount,
  settings: opaque,
  configId: uint32,
  members: list(MEMBER.schema, MAX_MEMBERS),
  matchCount: uint32,
  match: v.nullable(MATCH.schema),
});

const roomState = v.pipe(
  ROOM_STATE.schema,
  v.check(({ members, coordinator }) => members.some((each) => each.id === coordinator)),
  v.check(({ members }) =>
    (['id', 'peerId', 'entry'] as const).every(
      (key) => new Set(members.map((each) => each[key])).size === members.length,
    ),
  ),
);

const message = <Type extends string, Entries extends v.ObjectEntries>(type: Type, entries: Entries) =>
  v.object({ type: v.literal(type), ...entries });

// `knock` and `refusal` keep their shapes for good, or versions could not tell each other apart.
export const KNOCK_PADDING = { secret: '', name: '', spectate: false, evenSplit: false };

const REQUEST = v.variant('type', [
  message('rename', { name }),
  message('chooseSeat', { seat: v.nullable(seat), local }),
  // One for each local player. Null keeps what is there.
  message('players', {
    players: v.pipe(
      list(v.object({ name: v.nullable(name), data: v.nullable(data) }), MAX_LOCAL_PLAYERS),
      v.minLength(1),
    ),
  }),
  message('configure', { settings: opaque, seatCount }),
  message('resize', { seatCount }),
  message('assignSeat', { memberId: id, seat: v.nullable(seat) }),
  message('start', { id: uint32, setup: opaque, seats: v.nullable(list(v.nullable(id), MAX_SEATS)) }),
  message('returnToLobby', {}),
  message('lock', { locked: v.boolean() }),
  message('remove', { memberId: id }),
]);
const REQUESTS = message('requests', {
  after: uint32,
  list: list(v.object({ serial: uint32, request: REQUEST }), MAX_REQUESTS),
});
const GOODBYE = message('goodbye', {});
const ADMIT = message('admit', { id, peerId: id, visit: uint32, name, spectate: v.boolean(), localPlayers });

const CONTROL = v.variant('type', [
  message('roomState', { roomState }),
  message('standing', {
    ...stamp,
    forks,
    locked: v.boolean(),
    hasMatch: v.boolean(),
    people: upTo(MAX_MEMBERS),
    listsYou: v.boolean(),
  }),
  message('knock', { version: id, visit: uint32 }),
  message('refusal', {
    visit: uint32,
    reason: v.picklist(['wrong-version', 'full', 'locked', 'removed', 'secret-in-use']),
  }),
  message('challenge', { challenge: id }),
  message('join', {
    version: id,
    visit: uint32,
    name,
    spectate: v.boolean(),
    localPlayers,
    challenge: id,
    publicKey: exactly(32),
    signature: exactly(64),
  }),
  REQUESTS,
  GOODBYE,
  message('forward', { peerId: id, message: v.variant('type', [REQUESTS, GOODBYE, ADMIT]) }),
  message('introduce', { peerId: id }),
  message('chat', { from: id, serial: uint32, text: text(2 * MAX_CHAT_LENGTH) }),
  message('snapshotRequest', { download: uint32, reached: v.nullable(tick) }),
  message('snapshot', {
    ...stamp,
    tick,
    clock: tick,
    checksum: uint32,
    download: uint32,
    // The content is the state at this tick, or the ticks from it on.
    from: tick,
    isState: v.boolean(),
    content: attachment,
    lastCommands: words(MAX_SPANS * MAX_COMMAND_FIELDS),
    receipts: words(RECEIPT_WORDS * (MAX_LOCAL_PLAYERS * KEPT_RECEIPTS + MAX_SEATS)),
  }),
  message('probe', { from: tick, checksums: words(MAX_PROBE_TICKS) }),
  message('evidence', { tick, checksum: uint32, state: attachment, calls }),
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
export type Message<Type extends (Control | Admit)['type']> = Extract<Control | Admit, { type: Type }>;
export type Request = v.InferOutput<typeof REQUEST>;
export type Attachment = v.InferOutput<typeof attachment>;
export type BlobKey = v.InferOutput<typeof blobKey>;
type Admit = v.InferOutput<typeof ADMIT>;

export function encodeMessage(message: Control): Uint8Array {
  if (message.type === 'standing') return pack({ ...message, forks: message.forks.map(FORK.encode) });
  if (message.type !== 'roomState') return pack(message);
  const { members, match, forks } = message.roomState;
  const spans = match?.spans.map((each) => SPAN.encode({ ...each, fills: each.fills.map(FILL.encode) }));
  const seated = match?.seated.map((player) => player && PLAYER.encode(player));
  const players = match?.players.map((each) =>
    PLAYER_CHANGE.encode({ ...each, player: each.player && PLAYER.encode(each.player) }),
  );
  const rows = {
    members: members.map((each) =>
      MEMBER.encode({ ...each, companions: each.companions.map(COMPANION.encode) }),
    ),
    forks: forks.map(FORK.encode),
    match: match && MATCH.encode({ ...match, spans, seated, players }),
  };
  return pack({ ...message, roomState: ROOM_STATE.encode({ ...message.roomState, ...rows }) });
}

/** Throws `MalformedMessage`, and nothing else. */
export function decodeMessage(received: Uint8Array): Packet | Control {
  const value = unpack(received);
  if (Array.isArray(value) && received.length <= MAX_PACKET_BYTES) return parsePacket(value);
  const parsed = v.safeParse(CONTROL, value, { abortEarly: true });
  if (parsed.success) return parsed.output;
  throw new MalformedMessage('not a known message');
}

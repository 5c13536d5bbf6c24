// What the JSON in every replay is made of, and how a fault in it is explained.

import * as v from 'valibot';
import { NO_DATA } from '../net/extras.ts';
import { encode } from '../net/state/encode.ts';
import { fromBase64 } from './base64.ts';
import type { Line } from './codec.ts';
import {
  FORMAT_NAME,
  FORMAT_VERSION,
  type LogHeader,
  REPLAY_LIMITS,
  ReplayError,
  SNAPSHOT_REASONS,
  type Snapshot,
} from './format.ts';

const INT32_MAX = 0x7fff_ffff;
/** How much of a bad key or value a message quotes. */
const QUOTED_LENGTH = 40;

export function whole(lowest: number, highest: number) {
  return v.custom<number>(
    (value) => Number.isInteger(value) && Number(value) >= lowest && Number(value) <= highest,
    lowest === highest ? `the number ${lowest}` : `a whole number from ${lowest} to ${highest}`,
  );
}

export function oneOf<const Options extends readonly string[]>(options: Options) {
  const message = `one of ${options.join(', ')}`;
  return v.pipe(v.string(message), v.trim(), v.toLowerCase(), v.picklist(options, message));
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Valibot would take a list for an object. */
export const OBJECT = v.custom<Record<string, unknown>>(isObject, 'an object');

/** Tools that write JSON often put null for a key that they have no value for. */
export function withoutNulls(object: Record<string, unknown>) {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== null));
}

export function only<const Entries extends v.ObjectEntries>(entries: Entries) {
  return v.pipe(OBJECT, v.transform(withoutNulls), v.strictObject(entries, Object.keys(entries).join(', ')));
}

const seatKeys = (seats: number) => Array.from({ length: seats }, (_, seat) => `${seat}`);

function bySeat<Value extends v.GenericSchema>(seats: number, value: Value) {
  const keys = seatKeys(seats);
  return v.pipe(OBJECT, v.record(v.picklist(keys, keys.join(', ')), value));
}

export const INT32 = whole(-INT32_MAX - 1, INT32_MAX);
export const TICK = whole(0, INT32_MAX);
const CHECKSUM = whole(0, 0xffff_ffff);
export const TEXT = v.string('text');
export const NAME = v.pipe(
  TEXT,
  v.maxLength(REPLAY_LIMITS.nameLength, `at most ${REPLAY_LIMITS.nameLength} characters`),
);

function shorten(text: string): string {
  return text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}...` : text;
}

/** Each schema's message says what it takes, and this makes a sentence of it. */
function explain({ path, input, message, expected, type }: v.BaseIssue<unknown>): string {
  const place = path ? `"${shorten(path.map(({ key }) => key).join('.'))}"` : 'it';
  if (input === undefined) return `${place} is missing`;
  if (path?.at(-1)?.origin === 'key') return `${place} is not known here: the keys are ${message}`;
  const wanted = message.startsWith('Invalid') ? (expected ?? type) : message;
  const found =
    typeof input === 'object' && input ? (Array.isArray(input) ? 'a list' : 'an object') : undefined;
  return `${place} must be ${wanted}, not ${found ?? shorten(JSON.stringify(input))}`;
}

export function parse<Schema extends v.GenericSchema>(schema: Schema, value: unknown): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (!result.success) throw new ReplayError('invalid', explain(result.issues[0]));
  return result.output;
}

export function refuseNewer(what: string, found: unknown, known: number): void {
  if (typeof found !== 'number' || found <= known) return;
  const detail = `${what} ${found}, and this one knows up to ${known}`;
  throw new ReplayError('newer', `it was made by a newer Coldsnap (${detail}): update to play it`);
}

export function bytesIn(key: string, text: string): Uint8Array {
  try {
    return fromBase64(text);
  } catch {
    throw new ReplayError('invalid', `"${key}" must be base64`);
  }
}

/** Unlike `only`, it keeps a null, which is a payload like any other. */
const exactly = <const Entries extends v.ObjectEntries>(entries: Entries) =>
  v.pipe(OBJECT, v.strictObject(entries, Object.keys(entries).join(', ')));

const [ANY_JSON, BASE64] = [v.optional(v.unknown()), v.optional(TEXT)];

const PLAYER = v.pipe(
  exactly({ id: NAME, name: NAME, data: ANY_JSON, dataBytes: BASE64 }),
  v.transform(({ id, name, data = null, dataBytes }) => ({
    id,
    name,
    data: dataBytes !== undefined ? bytesIn('dataBytes', dataBytes) : data === null ? NO_DATA : encode(data),
  })),
);

const actionIn = (seats: number) =>
  v.pipe(
    exactly({ seat: whole(0, seats - 1), name: TEXT, payload: ANY_JSON, payloadBytes: BASE64 }),
    v.transform(({ seat, name, payload, payloadBytes }) => ({
      seat,
      name,
      payload: payloadBytes === undefined ? encode(payload) : bytesIn('payloadBytes', payloadBytes),
    })),
  );

const headerEntries = (seats: number) => ({
  format: TEXT,
  version: whole(1, FORMAT_VERSION),
  seed: v.optional(whole(-INT32_MAX - 1, Number.MAX_SAFE_INTEGER), 0),
  startedAt: v.optional(NAME),
  recordedBy: v.optional(whole(0, seats - 1)),
  needsEnd: v.optional(v.boolean('true or false')),
  names: v.optional(bySeat(seats, v.nullable(NAME)), {}),
  players: v.optional(bySeat(seats, v.nullable(PLAYER))),
  comment: v.optional(TEXT),
});

/** Gives what a header holds whatever its game, and then all of it, for the game's `own` keys. */
export function parseHeaderWith<const Own extends v.ObjectEntries>(own: Own, seats: number, json: unknown) {
  const entries = headerEntries(seats);
  const all = parse(only({ ...entries, ...own }), json) as unknown;
  const { version, seed, startedAt, recordedBy, names, players } = all as OutputOf<typeof entries>;
  const header: LogHeader = { version, seed, startedAt, recordedBy, names };
  if (players) header.seated = Array.from({ length: seats }, (_, seat) => players[seat] ?? null);
  return [header, all as OutputOf<Own>] as const;
}

type OutputOf<Entries extends v.ObjectEntries> = v.InferOutput<v.ObjectSchema<Entries, undefined>>;

export interface LineShape {
  readonly seats: number;
  readonly snapshot: v.GenericSchema<unknown, Snapshot>;
  readonly command: v.GenericSchema<unknown, NonNullable<Line['commands']>[string]>;
  /** By field, a quick test for values that `command` is sure to take. */
  readonly plainValues: ReadonlyMap<string, (value: unknown) => boolean>;
}

export function lineParser({ seats, snapshot, command, plainValues }: LineShape): (json: unknown) => Line {
  const schema = only({
    tick: TICK,
    segment: v.optional(oneOf(SNAPSHOT_REASONS)),
    snapshot: v.optional(snapshot),
    names: v.optional(bySeat(seats, v.nullable(NAME))),
    checksum: v.optional(CHECKSUM),
    players: v.optional(bySeat(seats, v.nullable(PLAYER))),
    actions: v.optional(v.array(actionIn(seats), 'a list')),
    commands: v.optional(bySeat(seats, command)),
    end: v.optional(v.boolean('true')),
    comment: v.optional(TEXT),
  });
  const keys = new Set(seatKeys(seats));

  function arePlain(commands: unknown): boolean {
    if (!isObject(commands)) return false;
    for (const seat in commands) {
      const change = commands[seat];
      if (!keys.has(seat) || !isObject(change)) return false;
      for (const field in change) if (!plainValues.get(field)?.(change[field])) return false;
    }
    return true;
  }

  /** Nearly every line of a long log is. The schema would give it back unchanged, at five times the cost of parsing it. */
  function isPlain(json: Record<string, unknown>): boolean {
    for (const key in json)
      if (
        !(key === 'commands'
          ? arePlain(json[key])
          : key === 'checksum'
            ? CHECKSUM.check(json[key])
            : key === 'tick')
      )
        return false;
    return TICK.check(json.tick) as boolean;
  }

  return (json) => {
    if (isObject(json) && isPlain(json)) return json as unknown as Line;
    if (isObject(json) && json.format === FORMAT_NAME)
      throw new ReplayError('invalid', 'a second header: a file holds one match');
    const line = parse(schema, json);
    if (!line.segment !== !line.snapshot)
      throw new ReplayError('invalid', '"segment" and "snapshot" go together');
    return line;
  };
}

/** Looks only at the format and its version, since a newer version may have another shape. */
export function checkFormat(value: unknown): asserts value is Record<string, unknown> {
  if (!isObject(value) || value.format !== FORMAT_NAME)
    throw new ReplayError(
      'foreign',
      `not a Coldsnap replay: its first line lacks "format": "${FORMAT_NAME}"`,
    );
  refuseNewer('format version', value.version, FORMAT_VERSION);
}

/** Any game but freeze tag describes its commands in the header. */
export const describesGame = (header: object): boolean => 'game' in header && isObject(header.game);

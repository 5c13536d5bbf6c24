// What the JSON in every replay is made of, and how a fault in it is explained.

import * as v from 'valibot';
import { FORMAT_NAME, REPLAY_LIMITS, ReplayError, SNAPSHOT_REASONS } from './format.ts';
import { FORMAT_VERSION, GAME_FORMAT_VERSION, type RowLayout } from './versions.ts';

const INT32_MAX = 0x7fff_ffff;
const UINT32_MAX = 0xffff_ffff;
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

export function bySeat<Value extends v.GenericSchema>(format: RowLayout, value: Value) {
  const seats = Array.from({ length: format.seats }, (_, seat) => `${seat}`);
  return v.pipe(OBJECT, v.record(v.picklist(seats, seats.join(', ')), value));
}

export const INT32 = whole(-INT32_MAX - 1, INT32_MAX);
export const TICK = whole(0, INT32_MAX);
export const TEXT = v.string('text');
export const NAME = v.pipe(
  TEXT,
  v.maxLength(REPLAY_LIMITS.nameLength, `at most ${REPLAY_LIMITS.nameLength} characters`),
);
const namesIn = (format: RowLayout) => bySeat(format, v.nullable(NAME));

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

const SEED = whole(-INT32_MAX - 1, Number.MAX_SAFE_INTEGER);

/** The keys that a header has whatever its game. */
export const headerEntries = (format: RowLayout) => ({
  format: TEXT,
  seed: v.optional(SEED, 0),
  startedAt: v.optional(NAME),
  recordedBy: v.optional(whole(0, format.seats - 1)),
  needsEnd: v.optional(v.boolean('true or false'), false),
  names: v.optional(namesIn(format), {}),
  comment: v.optional(TEXT),
});

export function lineSchema<
  Snapshot extends v.GenericSchema,
  Command extends v.GenericSchema,
  const More extends v.ObjectEntries = Record<never, never>,
>(format: RowLayout, snapshot: Snapshot, command: Command, more = {} as More) {
  return only({
    tick: TICK,
    segment: v.optional(oneOf(SNAPSHOT_REASONS)),
    snapshot: v.optional(snapshot),
    names: v.optional(namesIn(format)),
    checksum: v.optional(whole(0, UINT32_MAX)),
    commands: v.optional(bySeat(format, command)),
    end: v.optional(v.boolean('true')),
    comment: v.optional(TEXT),
    ...more,
  });
}

export function parseLineBy<Parsed extends { segment?: unknown; snapshot?: unknown }>(
  schema: v.GenericSchema<Record<string, unknown>, Parsed>,
  value: unknown,
): Parsed {
  if (isObject(value) && value.format === FORMAT_NAME)
    throw new ReplayError('invalid', 'a second header: a file holds one match');
  const line = parse(schema, value);
  if (!line.segment !== !line.snapshot)
    throw new ReplayError('invalid', '"segment" and "snapshot" go together');
  return line;
}

/** Looks only at the format and its version, since a newer version may have another shape. */
export function checkFormat(value: unknown): asserts value is Record<string, unknown> {
  if (!isObject(value) || value.format !== FORMAT_NAME)
    throw new ReplayError(
      'foreign',
      `not a Coldsnap replay: its first line lacks "format": "${FORMAT_NAME}"`,
    );
  refuseNewer('format version', value.version, isOfAnotherGame(value) ? GAME_FORMAT_VERSION : FORMAT_VERSION);
}

export const isOfAnotherGame = (header: unknown): boolean => isObject(header) && isObject(header.game);

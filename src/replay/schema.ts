// The shapes of the JSON in a replay. Both forms use the same header and the same lines.

import * as v from 'valibot';
import { IMPORTER_VERSION } from '../level/quake/version.ts';
import { Button } from '../sim/command.ts';
import { createRules } from '../sim/rules.ts';
import { SIMULATION_VERSION } from '../sim/versions.ts';
import { blameFile, located } from './blame.ts';
import { FORMAT_NAME, REPLAY_LIMITS, ReplayError, type ReplayHeader, SNAPSHOT_REASONS } from './format.ts';
import { LEVEL_DATA } from './level-schema.ts';
import { UNSTATED_RULES } from './unstated-rules.ts';
import { FORMAT_VERSION, FORMAT_VERSIONS, type FormatVersion } from './versions.ts';

const INT32_MAX = 0x7fff_ffff;
const UINT32_MAX = 0xffff_ffff;
/** How much of a bad key or value a message quotes. */
const QUOTED_LENGTH = 40;

function whole(lowest: number, highest: number) {
  return v.custom<number>(
    (value) => Number.isInteger(value) && Number(value) >= lowest && Number(value) <= highest,
    lowest === highest ? `the number ${lowest}` : `a whole number from ${lowest} to ${highest}`,
  );
}

function oneOf<const Options extends readonly string[]>(options: Options) {
  const message = `one of ${options.join(', ')}`;
  return v.pipe(v.string(message), v.trim(), v.toLowerCase(), v.picklist(options, message));
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Valibot would take a list for an object. */
const OBJECT = v.custom<Record<string, unknown>>(isObject, 'an object');

/** Tools that write JSON often put null for a key that they have no value for. */
function withoutNulls(object: Record<string, unknown>) {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== null));
}

function only<const Entries extends v.ObjectEntries>(entries: Entries) {
  return v.pipe(OBJECT, v.transform(withoutNulls), v.strictObject(entries, Object.keys(entries).join(', ')));
}

function bySeat<Value extends v.GenericSchema>(format: FormatVersion, value: Value) {
  const seats = Array.from({ length: format.seats }, (_, seat) => `${seat}`);
  return v.pipe(OBJECT, v.record(v.picklist(seats, seats.join(', ')), value));
}

export const BUTTON_BITS = new Map(Object.entries(Button).map(([name, bit]) => [name.toLowerCase(), bit]));

const INT32 = whole(-INT32_MAX - 1, INT32_MAX);
const TICK = whole(0, INT32_MAX);
const TEXT = v.string('text');
const NAME = v.pipe(
  TEXT,
  v.maxLength(REPLAY_LIMITS.nameLength, `at most ${REPLAY_LIMITS.nameLength} characters`),
);
const namesIn = (format: FormatVersion) => bySeat(format, v.nullable(NAME));

const BUTTON_LIST = v.pipe(
  v.array(oneOf([...BUTTON_BITS.keys()]), 'a list of buttons, such as ["jump"]'),
  v.transform((names) => names.reduce((bits, name) => bits | (BUTTON_BITS.get(name) ?? 0), 0)),
);

const commandIn = ({ fields }: FormatVersion) =>
  only({
    ...Object.fromEntries(fields.map((name) => [name, v.optional(INT32)])),
    buttons: v.optional(v.lazy((value) => (typeof value === 'number' ? INT32 : BUTTON_LIST))),
  });

const lineIn = (format: FormatVersion) =>
  only({
    tick: TICK,
    segment: v.optional(oneOf(SNAPSHOT_REASONS)),
    snapshot: v.optional(v.pipe(OBJECT, v.record(TEXT, INT32))),
    names: v.optional(namesIn(format)),
    checksum: v.optional(whole(0, UINT32_MAX)),
    commands: v.optional(bySeat(format, commandIn(format))),
    end: v.optional(v.boolean('true')),
    comment: v.optional(TEXT),
  });
export type Line = v.InferOutput<ReturnType<typeof lineIn>>;

const LEVEL = only({
  name: NAME,
  title: v.optional(NAME),
  hash: v.optional(v.pipe(TEXT, v.regex(/^[0-9a-f]{16}$/, '16 hexadecimal digits'))),
  importer: v.optional(whole(1, IMPORTER_VERSION)),
  data: v.optional(LEVEL_DATA),
});
const LEVEL_BY_NAME = v.pipe(
  NAME,
  v.transform((name) => ({ name: name.trim().toLowerCase() })),
);

const VERSION = whole(1, FORMAT_VERSION);

const headerIn = (format: FormatVersion) =>
  only({
    format: TEXT,
    version: VERSION,
    simulation: v.optional(whole(1, SIMULATION_VERSION), format.unstatedSimulation),
    seed: v.optional(whole(-INT32_MAX - 1, Number.MAX_SAFE_INTEGER), 0),
    startedAt: v.optional(NAME),
    recordedBy: v.optional(whole(0, format.seats - 1)),
    needsEnd: v.optional(v.boolean('true or false'), false),
    names: v.optional(namesIn(format), {}),
    rules: v.optional(OBJECT, {}),
    level: v.lazy((value) => (typeof value === 'string' ? LEVEL_BY_NAME : LEVEL)),
    comment: v.optional(TEXT),
  });

/** By version, from 1. */
const SCHEMAS = FORMAT_VERSIONS.map((format) => ({ header: headerIn(format), line: lineIn(format) }));

const DESYNC_REPORT = v.object({
  version: whole(1, 1),
  tick: TICK,
  peers: v.object({ local: NAME, remote: v.nullable(NAME) }, 'an object'),
  fields: v.array(v.object({ name: NAME, local: INT32, remote: INT32 }, 'an object'), 'a list'),
});
export const DESYNC_FORMAT_NAME = 'coldsnap-desync';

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

function parse<Schema extends v.GenericSchema>(schema: Schema, value: unknown): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (!result.success) throw new ReplayError('invalid', explain(result.issues[0]));
  return result.output;
}

/** Undefined, which JSON cannot hold, for text that is not JSON. */
export function tryJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function formatOf(value: unknown): unknown {
  return isObject(value) ? value.format : undefined;
}

function refuseNewer(what: string, found: unknown, known: number): void {
  if (typeof found !== 'number' || found <= known) return;
  const detail = `${what} ${found}, and this one knows up to ${known}`;
  throw new ReplayError('newer', `it was made by a newer Coldsnap (${detail}): update to play it`);
}

export function parseHeader(value: unknown): { header: ReplayHeader; needsEnd: boolean } {
  if (!isObject(value) || value.format !== FORMAT_NAME) {
    throw new ReplayError(
      'foreign',
      `not a Coldsnap replay: its first line lacks "format": "${FORMAT_NAME}"`,
    );
  }
  // Before the shape is checked, since a newer version may have another.
  refuseNewer('format version', value.version, FORMAT_VERSION);
  refuseNewer('simulation version', value.simulation, SIMULATION_VERSION);
  if (isObject(value.level)) refuseNewer('map importer version', value.level.importer, IMPORTER_VERSION);
  const { version } = parse(v.object({ version: VERSION }), withoutNulls(value));
  const { simulation, seed, startedAt, recordedBy, names, rules, level, needsEnd } = parse(
    SCHEMAS[version - 1].header,
    value,
  );
  const allRules = blameFile(() => createRules({ ...UNSTATED_RULES, ...withoutNulls(rules) }));
  return {
    header: { version, simulation, seed, startedAt, recordedBy, names, rules: allRules, level },
    needsEnd,
  };
}

export function parseLine(value: unknown, format: FormatVersion): Line {
  if (formatOf(value) === FORMAT_NAME)
    throw new ReplayError('invalid', 'a second header: a file holds one match');
  const line = parse(SCHEMAS[format.number - 1].line, value);
  if (!line.segment !== !line.snapshot)
    throw new ReplayError('invalid', '"segment" and "snapshot" go together');
  return line;
}

export function parseDesyncReport(value: unknown) {
  return located('the desync report', () => parse(DESYNC_REPORT, value));
}

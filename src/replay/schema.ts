// The shapes of the JSON in a replay of freeze tag. Both forms use the same header and the same lines.

import * as v from 'valibot';
import { IMPORTER_VERSION } from '../level/quake/version.ts';
import { Button } from '../sim/command.ts';
import { createRules } from '../sim/rules.ts';
import { SIMULATION_VERSION } from '../sim/versions.ts';
import { blameFile, located } from './blame.ts';
import type { Line } from './dialect.ts';
import { ReplayError, type ReplayHeader } from './format.ts';
import { LEVEL_DATA } from './level-schema.ts';
import {
  checkFormat,
  headerEntries,
  INT32,
  isObject,
  isOfAnotherGame,
  lineSchema,
  NAME,
  OBJECT,
  oneOf,
  only,
  parse,
  parseLineBy,
  refuseNewer,
  TEXT,
  TICK,
  whole,
  withoutNulls,
} from './schema-parts.ts';
import { findLaterRule, UNSTATED_RULES } from './unstated-rules.ts';
import { FORMAT_VERSION, FORMAT_VERSIONS, type FormatVersion } from './versions.ts';

export const BUTTON_BITS = new Map(Object.entries(Button).map(([name, bit]) => [name.toLowerCase(), bit]));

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
  lineSchema(format, v.pipe(OBJECT, v.record(TEXT, INT32)), commandIn(format));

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
    ...headerEntries(format),
    version: VERSION,
    simulation: v.optional(whole(1, SIMULATION_VERSION), format.unstatedSimulation),
    rules: v.optional(OBJECT, {}),
    level: v.lazy((value) => (typeof value === 'string' ? LEVEL_BY_NAME : LEVEL)),
  });

/** By version, from 1. */
const SCHEMAS = FORMAT_VERSIONS.map((format) => ({ header: headerIn(format), line: lineIn(format) }));

const FIELD_VALUE = v.union([v.number(), TEXT, v.boolean(), v.null()], 'a number, text, true, false or null');
const DESYNC_REPORT = v.object({
  version: whole(1, 2),
  tick: TICK,
  peers: v.object({ local: NAME, remote: v.nullable(NAME) }, 'an object'),
  fields: v.array(v.object({ name: TEXT, local: FIELD_VALUE, remote: FIELD_VALUE }, 'an object'), 'a list'),
});
export const DESYNC_FORMAT_NAME = 'coldsnap-desync';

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

export function parseHeader(value: unknown): { header: ReplayHeader; needsEnd: boolean } {
  checkFormat(value);
  if (isOfAnotherGame(value))
    throw new ReplayError(
      'foreign',
      'it is a replay of another game than freeze tag, and needs that game to play it',
    );
  refuseNewer('simulation version', value.simulation, SIMULATION_VERSION);
  if (isObject(value.level)) refuseNewer('map importer version', value.level.importer, IMPORTER_VERSION);
  const { version } = parse(v.object({ version: VERSION }), withoutNulls(value));
  const { simulation, seed, startedAt, recordedBy, names, rules, level, needsEnd } = parse(
    SCHEMAS[version - 1].header,
    value,
  );
  const allRules = blameFile(() => createRules({ ...UNSTATED_RULES, ...withoutNulls(rules) }));
  const later = findLaterRule(allRules, simulation);
  if (later) {
    const advice = `give the header "simulation": ${SIMULATION_VERSION}`;
    throw new ReplayError('invalid', `simulation ${simulation} has no rule "${later}"; ${advice}`);
  }
  return {
    header: { version, simulation, seed, startedAt, recordedBy, names, rules: allRules, level },
    needsEnd,
  };
}

/**
 * Nearly every line of a long log is a tick with numbers for some commands. The schema would give such a line
 * back unchanged, at five times the cost of parsing it.
 */
function isPlainLine(line: unknown, { seats, fields }: FormatVersion): line is Line {
  if (!isObject(line) || !isInt32(line.tick) || line.tick < 0 || !isObject(line.commands)) return false;
  for (const key in line) if (key !== 'tick' && key !== 'commands') return false;
  for (const seat in line.commands) {
    const command = line.commands[seat];
    if (!isObject(command) || String(Number(seat) >>> 0) !== seat || Number(seat) >= seats) return false;
    for (const field in command)
      if (!isInt32(command[field]) || !(fields as readonly string[]).includes(field)) return false;
  }
  return true;
}

const isInt32 = (value: unknown): value is number => typeof value === 'number' && (value | 0) === value;

export function parseLine(value: unknown, format: FormatVersion): Line {
  if (isPlainLine(value, format)) return value;
  return parseLineBy(SCHEMAS[format.number - 1].line, value);
}

export function parseDesyncReport(value: unknown) {
  return located('the desync report', () => parse(DESYNC_REPORT, value));
}

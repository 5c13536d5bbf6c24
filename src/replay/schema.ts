// The shapes of the JSON in a replay of freeze tag. Both forms use the same header and the same lines.

import * as v from 'valibot';
import { IMPORTER_VERSION } from '../level/quake/version.ts';
import { Button } from '../sim/command.ts';
import { createRules } from '../sim/rules.ts';
import { SIMULATION_VERSION } from '../sim/versions.ts';
import { blameFile } from './blame.ts';
import type { Line } from './dialect.ts';
import { REPLAY_LIMITS, ReplayError, type ReplayHeader } from './format.ts';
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

const { snapshotFields } = REPLAY_LIMITS;
const SNAPSHOT = v.pipe(
  OBJECT,
  v.maxEntries(snapshotFields, `at most ${snapshotFields} fields`),
  v.record(TEXT, INT32),
);

const lineIn = (format: FormatVersion) => lineSchema(format, SNAPSHOT, commandIn(format));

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

import * as v from 'valibot';
import { IMPORTER_VERSION } from '../../level/quake/version.ts';
import { compareData } from '../../net/state/fields.ts';
import { Button, COMMAND_FIELDS, COMMAND_WORDS, ROW_WORDS } from '../../sim/command.ts';
import { createRules } from '../../sim/rules.ts';
import { SIMULATION_VERSION } from '../../sim/versions.ts';
import type { Codec, CommandChange, Difference } from '../codec.ts';
import { asFileError } from '../errors.ts';
import { FORMAT_VERSION, REPLAY_LIMITS, ReplayError } from '../format.ts';
import {
  describesGame,
  INT32,
  isObject,
  lineParser,
  NAME,
  OBJECT,
  oneOf,
  only,
  parse,
  parseHeaderWith,
  refuseNewer,
  TEXT,
  whole,
  withoutNulls,
} from '../schema.ts';
import type { ReplayHeader, ReplayLevel } from './header.ts';
import { LEVEL_DATA } from './level-schema.ts';
import { findLaterRule, UNSTATED_RULES } from './unstated-rules.ts';
import { formatVersion, layoutOf, WORD_OF } from './versions.ts';

const BUTTON_BITS = new Map(Object.entries(Button).map(([name, bit]) => [name.toLowerCase(), bit]));
const BUTTON_LIST = v.array(oneOf([...BUTTON_BITS.keys()]), 'a list of buttons, such as ["jump"]');
const BUTTONS = v.lazy((value) => (typeof value === 'number' ? INT32 : BUTTON_LIST));
const BUTTONS_WORD = WORD_OF.get('buttons') as number;

const { snapshotFields } = REPLAY_LIMITS;
const SNAPSHOT = v.pipe(
  OBJECT,
  v.maxEntries(snapshotFields, `at most ${snapshotFields} fields`),
  v.record(TEXT, INT32),
);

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

function parseHeader(json: Record<string, unknown>): ReplayHeader {
  if (describesGame(json))
    throw new ReplayError(
      'foreign',
      'it is a replay of another game than freeze tag, and needs that game to play it',
    );
  refuseNewer('simulation version', json.simulation, SIMULATION_VERSION);
  if (isObject(json.level)) refuseNewer('map importer version', json.level.importer, IMPORTER_VERSION);
  const { version } = parse(v.object({ version: whole(1, FORMAT_VERSION) }), withoutNulls(json));
  const { seats, unstatedSimulation } = formatVersion(version);
  const own = {
    simulation: v.optional(whole(1, SIMULATION_VERSION), unstatedSimulation),
    rules: v.optional(OBJECT, {}),
    level: v.lazy((value) => (typeof value === 'string' ? LEVEL_BY_NAME : LEVEL)),
  };
  const [header, { simulation, level, rules: stated }] = parseHeaderWith(own, seats, json);
  const rules = asFileError(() => createRules({ ...UNSTATED_RULES, ...withoutNulls(stated) }));
  const later = findLaterRule(rules, simulation);
  if (!later) return { ...header, simulation, rules, level };
  const advice = `give the header "simulation": ${SIMULATION_VERSION}`;
  throw new ReplayError('invalid', `simulation ${simulation} has no rule "${later}"; ${advice}`);
}

function compareLevels(left: ReplayLevel, right: ReplayLevel): Difference[] {
  const key = left.hash && right.hash ? 'hash' : 'name';
  if (left[key] === right[key]) return [];
  const [one, other] = [left, right].map(({ name, hash }) => (hash ? `${name} (${hash})` : name));
  return [{ field: 'level', left: one, right: other }];
}

const isButtonList = (value: unknown) => Array.isArray(value) && value.every((name) => BUTTON_BITS.has(name));
const bitsOf = (buttons: string[]) => buttons.reduce((bits, name) => bits | (BUTTON_BITS.get(name) ?? 0), 0);

/** By name, unless some bit has none. */
function buttonsIn(bits: number): string[] | number {
  const held = [...BUTTON_BITS.keys()].filter((name) => bits & (BUTTON_BITS.get(name) ?? 0));
  return bitsOf(held) === bits ? held : bits;
}

/** A row is every seat's command, the bots' too. */
export const freezeTagCodec: Codec<ReplayHeader, Difference['left']> = {
  parseHeader,

  headerToJson: ({ simulation, rules, level }, bare) => ({
    simulation,
    rules,
    level: bare ? { ...level, data: undefined } : level,
  }),

  compareHeaders(left, right) {
    const levels = compareLevels(left.level, right.level);
    const [one, other] = [left, right].map(({ simulation, seed, rules }) => ({ simulation, seed, rules }));
    const others = compareData(one, other, Infinity) as Difference[];
    return { settings: [...levels, ...others], isComparable: levels.length === 0 };
  },

  layoutOf: ({ version }) => layoutOf(formatVersion(version)),

  lineParser({ version }) {
    const { seats, fields } = formatVersion(version);
    const numbers = Object.fromEntries(fields.map((name) => [name, v.optional(INT32)]));
    const command = only({ ...numbers, buttons: v.optional(BUTTONS) });
    const plainValues = new Map(fields.map((name) => [name, INT32.check]));
    plainValues.set('buttons', (value) => INT32.check(value) || isButtonList(value));
    return lineParser({ seats, snapshot: SNAPSHOT, command, plainValues });
  },

  applyChange({ rules: { teamSize } }, row, seat, change) {
    const start = seat * COMMAND_WORDS;
    for (const name in change) {
      const value = change[name] as number | string[];
      row[start + (WORD_OF.get(name) as number)] = typeof value === 'number' ? value : bitsOf(value);
    }
    // A recording lists every seat's bot, in play or not.
    if (seat < 2 * teamSize || row[start + BUTTONS_WORD] & Button.Bot) return undefined;
    return `seat ${seat} has commands, but with a teamSize of ${teamSize} only seats 0 to ${2 * teamSize - 1} play`;
  },

  changesBetween(_header, before, row) {
    let changes: Record<number, NonNullable<CommandChange>> | undefined;
    for (let at = 0; at < ROW_WORDS; at++) {
      if (before[at] === row[at]) continue;
      const seat = Math.floor(at / COMMAND_WORDS);
      const { name } = COMMAND_FIELDS[at % COMMAND_WORDS];
      changes ??= {};
      changes[seat] ??= {};
      changes[seat][name] = name === 'buttons' ? buttonsIn(row[at]) : row[at];
    }
    return changes;
  },
};

// The codec of any `Game`. Its header describes the game's commands, so a replay can be read and exported without
// the game, though not played.

import * as v from 'valibot';
import { boundsOf, fromWord, toWord, wordRangeOf } from '../../net/command-fields.ts';
import { unpackValue } from '../../net/extras.ts';
import {
  type CommandField,
  DEFAULT_SEATS,
  DEFAULT_TICK_RATE,
  FIELD_KINDS,
  MAX_COMMAND_FIELDS,
  MAX_SEATS,
  MAX_TICK_RATE,
  MIN_TICK_RATE,
} from '../../net/game.ts';
import { compareData, type FieldValue } from '../../net/state/fields.ts';
import { MAX_REPORTED_FIELDS } from '../../net/state/saved-state.ts';
import type { Codec, Line } from '../codec.ts';
import { FORMAT_VERSION, type Log, type LogHeader, ReplayError, type RowLayout } from '../format.ts';
import {
  bytesIn,
  describesGame,
  lineParser,
  oneOf,
  only,
  parse,
  parseHeaderWith,
  TEXT,
  whole,
} from '../schema.ts';
import { setupToJson } from '../to-json.ts';

/** The first version of the format that holds other games. */
const FIRST_VERSION = 2;

export interface GameShape {
  readonly commandFields: readonly CommandField[];
  readonly seats: number;
  readonly tickRate: number;
}

export interface GameHeader extends LogHeader {
  game: GameShape;
  setup: unknown;
}

export interface GameReplay extends Log<GameHeader> {}

/** A row is a mask of the seats that people play, and then every seat's command. */
export function layoutOf({ seats, commandFields }: GameShape): RowLayout {
  const rowWords = 1 + seats * commandFields.length;
  return { seats, rowWords, columns: [...Array(rowWords).keys()], skipsEmptyColumns: true };
}

const RATES = `a number from ${MIN_TICK_RATE} to ${MAX_TICK_RATE}`;
const FIELDS = `a list of 1 to ${MAX_COMMAND_FIELDS} fields`;
const BOUND = v.optional(v.pipe(v.number('a number'), v.finite('a number')));
const FIELD = only({
  name: TEXT,
  kind: oneOf(FIELD_KINDS),
  bits: whole(1, 16),
  presses: v.optional(whole(-0x8000_0000, 0xffff_ffff)),
  min: BOUND,
  max: BOUND,
});
const GAME = only({
  commandFields: v.pipe(
    v.array(FIELD, FIELDS),
    v.minLength(1, FIELDS),
    v.maxLength(MAX_COMMAND_FIELDS, FIELDS),
  ),
  seats: v.optional(whole(1, MAX_SEATS), DEFAULT_SEATS),
  tickRate: v.optional(
    v.pipe(v.number(RATES), v.minValue(MIN_TICK_RATE, RATES), v.maxValue(MAX_TICK_RATE, RATES)),
    DEFAULT_TICK_RATE,
  ),
});

/** The values that a room could have sent. */
function valuesOf(field: CommandField) {
  if (field.kind !== 'value') return whole(wordRangeOf(field).lowest, wordRangeOf(field).highest);
  const { min, max } = boundsOf(field);
  if (min >= max) throw new ReplayError('invalid', `the field "${field.name}" must have a min below its max`);
  return v.custom<number>(
    (value) => typeof value === 'number' && value >= min && value <= max,
    `a number from ${min} to ${max}`,
  );
}

const OWN_KEYS = {
  version: whole(FIRST_VERSION, FORMAT_VERSION),
  game: GAME,
  setup: v.optional(v.unknown(), null),
  setupBytes: v.optional(TEXT),
};

const SNAPSHOT = v.pipe(
  v.string('base64 text'),
  v.check((text) => Boolean(bytesIn('snapshot', text))),
);

export const genericCodec: Codec<GameHeader, FieldValue> = {
  parseHeader(json) {
    if (!describesGame(json)) throw new ReplayError('foreign', 'it is a replay of freeze tag');
    const { seats } = parse(v.object({ game: GAME }), json).game;
    const [header, { game, setup, setupBytes }] = parseHeaderWith(OWN_KEYS, seats, json);
    return {
      ...header,
      game,
      setup: setupBytes === undefined ? setup : unpackValue(bytesIn('setupBytes', setupBytes)),
    };
  },

  headerToJson: ({ game, setup }) => ({ game, ...setupToJson(setup) }),

  compareHeaders(left, right) {
    const [one, other] = [left, right].map(({ seed, setup }) => ({ seed, setup }));
    return { settings: compareData(one, other, MAX_REPORTED_FIELDS), isComparable: true };
  },

  layoutOf: ({ game }) => layoutOf(game),

  lineParser({ game: { seats, commandFields } }) {
    const values = commandFields.map((field) => [field.name, valuesOf(field)] as const);
    const command = only(Object.fromEntries(values.map(([name, schema]) => [name, v.optional(schema)])));
    const plainValues = new Map(values.map(([name, { check }]) => [name, check]));
    return lineParser({ seats, snapshot: SNAPSHOT, command: v.nullable(command), plainValues });
  },

  applyChange({ game: { commandFields: fields } }, row, seat, change) {
    row[0] = change ? row[0] | (1 << seat) : row[0] & ~(1 << seat);
    for (let at = 0; at < fields.length; at++) {
      const value = change ? change[fields[at].name] : 0;
      if (typeof value === 'number') row[1 + seat * fields.length + at] = toWord(fields[at], value);
    }
    return undefined;
  },

  changesBetween({ game: { seats, commandFields: fields } }, before, row) {
    const changes: Line['commands'] = {};
    for (let seat = 0, at = 1; seat < seats; seat++, at += fields.length) {
      const [was, is] = [before[0] & (1 << seat), row[0] & (1 << seat)];
      if (was !== is) changes[seat] = is ? {} : null;
      for (let word = 0; is && word < fields.length; word++) {
        const value = fromWord(fields[word], row[at + word]);
        if (value === (was ? fromWord(fields[word], before[at + word]) : 0)) continue;
        changes[seat] ??= {};
        (changes[seat] as Record<string, number>)[fields[word].name] = value;
      }
    }
    return Object.keys(changes).length > 0 ? changes : undefined;
  },
};

// A replay of a game other than freeze tag. Its header describes the game's commands, so it can be read and
// exported without the game, though not played.

import * as v from 'valibot';
import { boundsOf, inputAt, toWord, wordRangeOf } from '../../net/command-fields.ts';
import { type PackedPlayers, unpackValue } from '../../net/extras.ts';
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
import type { Dialect } from '../dialect.ts';
import { FORMAT_NAME, type Log, ReplayError, type SeatNames } from '../format.ts';
import { readLog } from '../read.ts';
import {
  checkFormat,
  headerEntries,
  isOfAnotherGame,
  lineSchema,
  oneOf,
  only,
  parse,
  parseLineBy,
  TEXT,
  whole,
} from '../schema-parts.ts';
import { bodyLines } from '../segment-lines.ts';
import { GAME_FORMAT_VERSION, type GameLayout } from '../versions.ts';
import type { TextOptions } from '../write-text.ts';
import { bytesIn, changedPlayers, extrasEntries, extrasToJson, setupToJson } from './extras-json.ts';

/** The first version of the format that holds other games. */
const FIRST_VERSION = 2;

export interface GameShape {
  readonly commandFields: readonly CommandField[];
  readonly seats: number;
  readonly tickRate: number;
}

export interface GameHeader {
  /** @internal The format's version, which an export keeps. A header that a program made has none. */
  version?: number;
  game: GameShape;
  setup: unknown;
  seed: number;
  /** @internal Those who were seated when the match was started. */
  seated?: PackedPlayers;
  /** An ISO 8601 time. */
  startedAt?: string;
  /** The seat of the peer that kept this log. */
  recordedBy?: number;
  names: SeatNames;
}

export interface GameReplay extends Log<GameHeader> {}

export function layoutOf({ seats, commandFields }: GameShape): GameLayout {
  return { seats, rowWords: 1 + seats * commandFields.length, skipsEmptyColumns: true };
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

/** @internal The header as either form holds it. */
export function headerToJson({ setup, seated = [], ...rest }: GameHeader) {
  const { players } = extrasToJson({ players: changedPlayers([], seated) });
  return { version: GAME_FORMAT_VERSION, ...rest, ...setupToJson(setup), players };
}

/** @internal */
export function gameDialect(firstLine: unknown): Dialect<GameHeader> {
  checkFormat(firstLine);
  if (!isOfAnotherGame(firstLine)) throw new ReplayError('foreign', 'it is a replay of freeze tag');
  const { game } = parse(v.object({ game: GAME }), firstLine);
  const layout = layoutOf(game);
  const version = whole(FIRST_VERSION, GAME_FORMAT_VERSION);
  const extras = extrasEntries(layout);
  const schema = only({
    ...headerEntries(layout),
    version,
    game: GAME,
    setup: v.optional(v.unknown(), null),
    setupBytes: v.optional(TEXT),
    players: extras.players,
  });
  const { seed, startedAt, recordedBy, names, needsEnd, setupBytes, players, ...rest } = parse(
    schema,
    firstLine,
  );
  const setup = setupBytes === undefined ? rest.setup : unpackValue(bytesIn('setupBytes', setupBytes));
  const seated = players && Array.from({ length: game.seats }, (_, seat) => players[seat] ?? null);
  const fields = game.commandFields;
  const command = only(Object.fromEntries(fields.map((field) => [field.name, v.optional(valuesOf(field))])));
  const line = lineSchema(layout, v.string('base64 text'), v.nullable(command), extras);
  return {
    header: {
      version: rest.version,
      game,
      setup,
      seed,
      startedAt,
      recordedBy,
      names,
      ...(seated && { seated }),
    },
    names,
    needsEnd,
    layout,
    parseLine(value) {
      const { snapshot, actions, players, ...rest } = parseLineBy(line, value);
      const state = snapshot === undefined ? undefined : bytesIn('snapshot', snapshot);
      return { ...rest, state, extras: (actions ?? players) && { actions, players } };
    },
    setCommand(row, seat, changes) {
      const start = 1 + seat * fields.length;
      row[0] = changes ? row[0] | (1 << seat) : row[0] & ~(1 << seat);
      for (const [at, field] of fields.entries()) {
        const value = changes ? changes[field.name] : 0;
        if (value !== undefined) row[start + at] = toWord(field, value);
      }
      return undefined;
    },
  };
}

/** Reads either form of another game's replay. Throws a `ReplayError` for a file that cannot be played. */
export function readGameReplay(file: Uint8Array | string): GameReplay {
  return readLog(file, gameDialect);
}

/** One seat's command in a row, or null where no person plays. */
export function inputIn(
  { commandFields: fields }: GameShape,
  row: Int32Array,
  seat: number,
): Record<string, number> | null {
  if (!(row[0] & (1 << seat))) return null;
  return inputAt(fields, row, 1 + seat * fields.length);
}

function changedCommands(game: GameShape, before: Int32Array, row: Int32Array): object | undefined {
  const changes: [number, object | null][] = [];
  for (let seat = 0; seat < game.seats; seat++) {
    const [was, is] = [inputIn(game, before, seat), inputIn(game, row, seat)];
    const changed = Object.entries(is ?? {}).filter(([name, value]) => value !== (was?.[name] ?? 0));
    if (changed.length > 0 || !was !== !is) changes.push([seat, is && Object.fromEntries(changed)]);
  }
  return changes.length > 0 ? Object.fromEntries(changes) : undefined;
}

/** The replay as JSON Lines, without their line endings. */
export function* gameReplayToLines(
  replay: GameReplay,
  { bare = false }: TextOptions = {},
): Generator<string> {
  const { header, segments } = replay;
  const names = segments[0].state ? header.names : segments[0].seatChanges.get(0);
  yield JSON.stringify({ format: FORMAT_NAME, ...headerToJson(header), names, needsEnd: !bare });
  yield* bodyLines(replay, bare, (before, row) => changedCommands(header.game, before, row));
}

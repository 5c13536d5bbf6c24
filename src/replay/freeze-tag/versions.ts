// What differs between versions of the format for freeze tag. The rows are written out, and not derived from the
// simulation's command, so that a new field or seat cannot change how an old file is read.

import { COMMAND_FIELDS, COMMAND_WORDS, type Command, ROW_WORDS } from '../../sim/command.ts';
import { FORMAT_VERSION, type RowLayout } from '../format.ts';

export interface FormatVersion {
  /** How many seats have commands in a file, whatever the team size. */
  readonly seats: number;
  /** Each seat's columns, in order. A field that a version lacks is played as 0. */
  readonly fields: readonly (keyof Command)[];
  readonly skipsEmptyColumns: boolean;
  /** The version of the simulation that a log plays by if it states none. */
  readonly unstatedSimulation: number;
}

const FIELDS_1 = ['forward', 'right', 'buttons', 'yaw', 'pitch', 'aimYawOffset', 'aimPitchOffset'] as const;
const FIELDS_2 = [...FIELDS_1, 'claimSeat', 'claimDistance', 'call', 'outfit'] as const;

/** In order, from version 1. A released row never changes. The last must hold every field and seat of the simulation. */
export const FORMAT_VERSIONS: readonly FormatVersion[] = [
  { seats: 8, fields: FIELDS_1, skipsEmptyColumns: false, unstatedSimulation: 1 },
  { seats: 8, fields: FIELDS_2, skipsEmptyColumns: true, unstatedSimulation: 2 },
  { seats: 8, fields: FIELDS_2, skipsEmptyColumns: true, unstatedSimulation: 3 },
];

export const formatVersion = (number = FORMAT_VERSION): FormatVersion => FORMAT_VERSIONS[number - 1];

/** Each field's place in a command. */
export const WORD_OF = new Map<string, number>(COMMAND_FIELDS.map(({ name }, word) => [name, word]));

export function layoutOf({ seats, fields, skipsEmptyColumns }: FormatVersion): RowLayout {
  const columnsOf = (seat: number) =>
    fields.map((name) => seat * COMMAND_WORDS + (WORD_OF.get(name) as number));
  const columns = Array.from({ length: seats }, (_, seat) => columnsOf(seat)).flat();
  return { seats, rowWords: ROW_WORDS, columns, skipsEmptyColumns };
}

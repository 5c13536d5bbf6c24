// What differs between versions of the replay format. The rows are written out, and not derived from the
// simulation's command, so that a new field or seat cannot change how an old file is read.

import type { Command } from '../sim/command.ts';

export interface FormatVersion {
  readonly number: number;
  /** How many seats have commands in a file, whatever the team size. */
  readonly seats: number;
  /** Each seat's columns, in order. A field that a version lacks is played as 0. */
  readonly fields: readonly (keyof Command)[];
  /** Each column starts with a bit that is 0 if it holds only zeros, and is then all there is of it. */
  readonly skipsEmptyColumns: boolean;
  /** The version of the simulation that a log plays by if it states none. */
  readonly unstatedSimulation: number;
}

/** Another game's row: a mask of the seats that people play, and then every seat's command. */
export interface GameLayout {
  readonly seats: number;
  readonly rowWords: number;
  readonly skipsEmptyColumns: true;
}

export type RowLayout = FormatVersion | GameLayout;

/** In order, from version 1. A released row never changes. */
export const FORMAT_VERSIONS: readonly FormatVersion[] = [
  {
    number: 1,
    seats: 8,
    fields: ['forward', 'right', 'buttons', 'yaw', 'pitch', 'aimYawOffset', 'aimPitchOffset'],
    skipsEmptyColumns: false,
    unstatedSimulation: 1,
  },
  {
    number: 2,
    seats: 8,
    fields: [
      'forward',
      'right',
      'buttons',
      'yaw',
      'pitch',
      'aimYawOffset',
      'aimPitchOffset',
      'claimSeat',
      'claimDistance',
      'call',
      'outfit',
    ],
    skipsEmptyColumns: true,
    unstatedSimulation: 2,
  },
];

/** The version that is recorded. It must hold every field and seat that the simulation has. */
export const FORMAT_VERSION = FORMAT_VERSIONS.length;

/** Other games' logs are numbered in the same series. Version 3 adds their actions, players and `value` fields. */
export const GAME_FORMAT_VERSION = 3;

export function formatVersion(number = FORMAT_VERSION): FormatVersion {
  return FORMAT_VERSIONS[number - 1];
}

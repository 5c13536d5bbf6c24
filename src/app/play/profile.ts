// What a room knows of a player beside their name. They tell the host in a line of chat that nobody is shown, and
// the host enters it in the room's settings, as one small number.

import type { Member } from '../../net/types.ts';
import type { RoomFacts } from './room-facts.ts';

export const PROFILE_LINE = /^\/profile (\d{1,2}|1[01]\d|12[0-7])$/;

const WATCHES = 64;

export interface Profile {
  /** As a command holds it. */
  outfit: number;
  /** They chose to watch, and are not waiting for a seat. */
  watches: boolean;
}

export const packProfile = ({ outfit, watches }: Profile): number => outfit + (watches ? WATCHES : 0);

export const unpackProfile = (packed: number): Profile => ({
  outfit: packed % WATCHES,
  watches: packed >= WATCHES,
});

/** Undefined until the host has heard from them. */
export function profileOf({ choices }: RoomFacts, { id }: Member): Profile | undefined {
  const packed = choices?.profiles[id];
  return packed === undefined ? undefined : unpackProfile(packed);
}

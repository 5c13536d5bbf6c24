// What is stored of the time trial. This is all of it that the title screen and the settings load.

import { ARENA_NAMES } from '../../level/arenas/index.ts';
import { fieldsOf } from '../settings/settings.ts';
import { readStored, writeStored } from '../settings/storage.ts';

const KEY = 'coldsnap.trials';
export const MOST_MEDALS = 3 * ARENA_NAMES.length;

export interface Best {
  ticks: number;
  medals: number;
  /** The run's replay, in base 64. */
  file: string;
}

/** What storage refused, which lasts as long as the page. */
const unstored = new Map<string, Best>();

export function readBest(course: string): Best | undefined {
  const { ticks, medals, file } = fieldsOf(
    unstored.get(course) ?? fieldsOf(readStored('localStorage', KEY))[course],
  );
  const isSound =
    typeof ticks === 'number' && typeof file === 'string' && [0, 1, 2, 3].includes(medals as number);
  return isSound ? { ticks, medals: medals as number, file } : undefined;
}

/** Returns whether it will outlast the page. */
export function writeBest(course: string, best: Best): boolean {
  const isStored = writeStored('localStorage', KEY, {
    ...fieldsOf(readStored('localStorage', KEY)),
    [course]: best,
  });
  if (isStored) unstored.delete(course);
  else unstored.set(course, best);
  return isStored;
}

/** Undefined for someone who has finished no course. */
export function countMedals(): number | undefined {
  const bests = ARENA_NAMES.flatMap((course) => readBest(course) ?? []);
  return bests.length > 0 ? bests.reduce((sum, { medals }) => sum + medals, 0) : undefined;
}

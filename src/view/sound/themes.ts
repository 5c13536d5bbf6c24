import type { MoodName } from '../../level/arenas/scenery.ts';
import type { Level } from '../../level/level.ts';
import { NONE } from '../../sim/seats.ts';
import type { World } from '../../sim/world.ts';
import type { Frame } from '../frame.ts';
import { isLastPenguin } from '../last-penguin.ts';
import type { ViewSettings } from '../settings.ts';

/** Each has an ambience and a tune. An arena's is its mood, and an imported map is a `hall`. */
export type Place = MoodName | 'hall';
export type Theme = Place | 'lobby' | 'lastPenguin';

/** Both stay well under the sounds of a fight. */
const MUSIC_GAIN = 0.7;
const AMBIENCE_GAIN = 0.6;

/** What plays round and round. */
export interface Loops {
  theme?: Theme;
  musicGain?: number;
  place?: Place;
  ambienceGain?: number;
}

/** `team` is the viewer's, or NONE for someone who is on neither side. */
export function loopsFor(
  frame: Frame,
  { scenery }: Level,
  confirmed: World,
  team: number,
  { volume, musicVolume }: ViewSettings,
): Loops {
  const musicGain = MUSIC_GAIN * (volume * musicVolume) ** 2;
  if (frame.camera === 'tour' || frame.podium) return { theme: 'lobby', musicGain };
  if (frame.speed === 0) return {};
  const isTense =
    team === NONE
      ? isLastPenguin(confirmed, 0) || isLastPenguin(confirmed, 1)
      : isLastPenguin(confirmed, team);
  const place = scenery.kind === 'arena' ? scenery.mood : 'hall';
  return {
    theme: isTense ? 'lastPenguin' : place,
    musicGain,
    place,
    ambienceGain: AMBIENCE_GAIN * volume ** 2,
  };
}

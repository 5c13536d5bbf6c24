import { NONE } from '../../sim/seats.ts';
import type { World } from '../../sim/world.ts';
import type { Frame } from '../frame.ts';
import { isLastPenguin } from '../last-penguin.ts';
import type { Theme } from './music.ts';

/** The music for a frame. `team` is the viewer's, or NONE for someone who is on neither side. */
export function themeFor(frame: Frame, confirmed: World, team: number): Theme | undefined {
  if (frame.camera === 'tour' || frame.podium) return 'lobby';
  const isTense =
    team === NONE
      ? isLastPenguin(confirmed, 0) || isLastPenguin(confirmed, 1)
      : isLastPenguin(confirmed, team);
  return isTense && frame.speed > 0 ? 'lastPenguin' : undefined;
}

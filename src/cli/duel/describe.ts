import type { Lines } from '../output.ts';
import type { DuelCounts } from './scorer.ts';

const share = (part: number, whole: number) =>
  `${part} of ${whole} (${((100 * part) / (whole || 1)).toFixed(1)}%)`;

/** The narrowest band that holds, with those below it, this many hits. */
function gapOf(hitsByGap: DuelCounts['hitsByGap'], hits: number): string | undefined {
  let left = hits;
  return Object.keys(hitsByGap).find((band) => {
    left -= hitsByGap[Number(band)];
    return left <= 0;
  });
}

/** Nothing, for a run that was not a duel. */
export function describeDuel({ shots, markers, hitsByGap }: Partial<DuelCounts>): Lines {
  if (!shots || !markers || !hitsByGap) return [];
  const [half, most, all] = [0.5, 0.99, 1].map((part) => gapOf(hitsByGap, part * shots.confirmed));
  return [
    `Beams on target as drawn that hit: ${share(shots.confirmed, shots.onTarget)}.`,
    `Hit markers undone: ${share(markers.undone, markers.shown)}.`,
    shots.confirmed > 0 &&
      `From the beam to the body that it hit, in units: half within ${half}, 99% within ${most}, all within ${all}.`,
  ];
}

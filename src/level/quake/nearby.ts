import type { CompiledLevel } from '../../sim/collision/compile.ts';
import { type Fixed, units } from '../../sim/math/fixed.ts';
import type { Point } from '../../sim/math/vector.ts';
import { type Solids, solidLevel } from './solids.ts';

/** Covers a player's box, wherever it is nudged to. */
const NEARBY = units(72);

/** Compiles only the solids around some places and down to `depth` below them, which is quick. Nothing, if there are none. */
export function levelNear(
  places: readonly Point[],
  solids: Solids,
  depth: Fixed = 0,
): CompiledLevel | undefined {
  const isNear = (min: Point | number[], max: Point | number[]) =>
    places.some(
      (place) =>
        place[0] + NEARBY >= min[0] &&
        place[0] - NEARBY <= max[0] &&
        place[1] + NEARBY >= min[1] &&
        place[1] - NEARBY <= max[1] &&
        place[2] + NEARBY >= min[2] &&
        place[2] - NEARBY - depth <= max[2],
    );
  const brushes = solids.brushes.filter(({ min, max }) => isNear(min, max));
  const facets = solids.facets.filter(({ corners: [a, b, c] }) =>
    isNear(
      [Math.min(a[0], b[0], c[0]), Math.min(a[1], b[1], c[1]), Math.min(a[2], b[2], c[2])],
      [Math.max(a[0], b[0], c[0]), Math.max(a[1], b[1], c[1]), Math.max(a[2], b[2], c[2])],
    ),
  );
  return brushes.length + facets.length > 0 ? solidLevel({ brushes, facets }) : undefined;
}

// A mug of cocoa stands where the map has a health item.

import { STANDING_BOX } from '../../sim/body.ts';
import { POINT_BOX } from '../../sim/collision/box.ts';
import { sweepLevel } from '../../sim/collision/sweep.ts';
import { Trace } from '../../sim/collision/trace.ts';
import { LEVEL_LIMITS, Mask } from '../../sim/level-data.ts';
import { units, WHOLE } from '../../sim/math/fixed.ts';
import { type Point, Vector } from '../../sim/math/vector.ts';
import type { Conversion } from './conversion.ts';
import type { Entity } from './entities.ts';
import { levelNear } from './nearby.ts';
import { addPoints, type Solids } from './solids.ts';

/** Quake's names and Nexuiz's, the largest first. */
const SIZES = [
  ['item_health_mega', 'item_health100'],
  ['item_health_large'],
  ['item_health', 'item_health_medium', 'item_health25'],
];
/** These lie in rows, and count only on a map with no other. */
const SMALL_ITEMS = ['item_health_small', 'item_health1'];
const SUSPENDED = 1;
const LONGEST_DROP = units(4096);
/** An item may be sunk a little in the floor. */
const LIFT = units(8);

/** The health items that become mugs. */
export function cocoaItems({ entities, importer }: Conversion): Entity[] {
  if (!importer.cocoa) return [];
  const ofKinds = (kinds: string[]) => entities.filter(({ kind }) => kinds.includes(kind));
  const large = SIZES.flatMap(ofKinds);
  return (large.length > 0 ? large : ofKinds(SMALL_ITEMS)).slice(0, LEVEL_LIMITS.cocoa);
}

/** Each item falls to the floor, as in Quake, unless it is meant to hang in the air. */
export function readCocoa(conversion: Conversion, solids: Solids): Point[] {
  const items = cocoaItems(conversion);
  const level = levelNear(
    items.map(({ origin }) => origin),
    solids,
    LONGEST_DROP,
  );
  const trace = new Trace();
  return items.flatMap((item) => {
    if (item.hasFlag(SUSPENDED)) return [item.origin];
    const [from, to] = [LIFT, -LONGEST_DROP].map((z) =>
      new Vector().setPoint(addPoints(item.origin, [0, 0, z])),
    );
    if (level) sweepLevel(level, trace, from, to, POINT_BOX, Mask.Walls);
    if (trace.fraction < WHOLE && !trace.startSolid)
      return [addPoints(trace.position.toPoint(), [0, 0, -STANDING_BOX.minZ])];
    conversion.warnings.add('No cocoa, as it is in a wall or over nothing', item.kind);
    return [];
  });
}

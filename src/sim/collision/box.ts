import { type Fixed, units } from '../math/fixed.ts';
import type { Point } from '../math/vector.ts';

/** An upright box around a position. */
export class Box {
  readonly minX: Fixed;
  readonly minY: Fixed;
  readonly minZ: Fixed;
  readonly maxX: Fixed;
  readonly maxY: Fixed;
  readonly maxZ: Fixed;

  constructor(min: Point, max: Point) {
    [this.minX, this.minY, this.minZ] = min;
    [this.maxX, this.maxY, this.maxZ] = max;
  }

  static inUnits(min: Point, max: Point): Box {
    return new Box(pointInUnits(min), pointInUnits(max));
  }
}

export function pointInUnits([x, y, z]: Point): Point {
  return [units(x), units(y), units(z)];
}

/** Sweeping this casts a ray. */
export const POINT_BOX = new Box([0, 0, 0], [0, 0, 0]);

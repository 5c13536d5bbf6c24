import { type Fixed, magnitude, units } from '../math/fixed.ts';
import type { Point, Vector } from '../math/vector.ts';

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

/** The shortest distance between two boxes; zero if they touch. */
export function gapBetween(a: Vector, aBox: Box, b: Vector, bBox: Box): Fixed {
  const x = b.x - a.x;
  const y = b.y - a.y;
  const z = b.z - a.z;
  return magnitude(
    Math.max(0, x + bBox.minX - aBox.maxX, aBox.minX - x - bBox.maxX),
    Math.max(0, y + bBox.minY - aBox.maxY, aBox.minY - y - bBox.maxY),
    Math.max(0, z + bBox.minZ - aBox.maxZ, aBox.minZ - z - bBox.maxZ),
  );
}

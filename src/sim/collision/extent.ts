import type { Fixed } from '../math/fixed.ts';
import type { Vector } from '../math/vector.ts';
import type { Box } from './box.ts';

/** An upright block of the world's space. Unlike a `Box` it has a place, and changes. */
export class Extent {
  minX: Fixed = 0;
  minY: Fixed = 0;
  minZ: Fixed = 0;
  maxX: Fixed = 0;
  maxY: Fixed = 0;
  maxZ: Fixed = 0;

  /** Becomes `inner`, with room on every side. */
  surround(inner: Extent, sideways: Fixed, vertically: Fixed): void {
    this.minX = inner.minX - sideways;
    this.minY = inner.minY - sideways;
    this.minZ = inner.minZ - vertically;
    this.maxX = inner.maxX + sideways;
    this.maxY = inner.maxY + sideways;
    this.maxZ = inner.maxZ + vertically;
  }

  /** Writes its six bounds as they are seen from `origin`. */
  writeFrom({ x, y, z }: Vector, bounds: Int32Array): void {
    bounds[0] = this.minX - x;
    bounds[1] = this.minY - y;
    bounds[2] = this.minZ - z;
    bounds[3] = this.maxX - x;
    bounds[4] = this.maxY - y;
    bounds[5] = this.maxZ - z;
  }

  read(bounds: Int32Array): void {
    this.minX = bounds[0];
    this.minY = bounds[1];
    this.minZ = bounds[2];
    this.maxX = bounds[3];
    this.maxY = bounds[4];
    this.maxZ = bounds[5];
  }

  contains(inner: Extent): boolean {
    const inX = inner.minX >= this.minX && inner.maxX <= this.maxX;
    const inY = inner.minY >= this.minY && inner.maxY <= this.maxY;
    return inX && inY && inner.minZ >= this.minZ && inner.maxZ <= this.maxZ;
  }

  /** Whether a box at this position is inside it, and touches none of its sides. */
  surrounds({ x, y, z }: Vector, box: Box): boolean {
    const inX = x + box.minX > this.minX && x + box.maxX < this.maxX;
    const inY = y + box.minY > this.minY && y + box.maxY < this.maxY;
    return inX && inY && z + box.minZ > this.minZ && z + box.maxZ < this.maxZ;
  }

  /** Whether it overlaps the six bounds that start at `at`, once they are moved by (x, y, z). */
  overlaps(bounds: Int32Array, at: number, x: Fixed, y: Fixed, z: Fixed): boolean {
    const apartX = (this.maxX - x - bounds[at] - 1) | (bounds[at + 3] + x - this.minX - 1);
    const apartY = (this.maxY - y - bounds[at + 1] - 1) | (bounds[at + 4] + y - this.minY - 1);
    const apartZ = (this.maxZ - z - bounds[at + 2] - 1) | (bounds[at + 5] + z - this.minZ - 1);
    return (apartX | apartY | apartZ) >= 0;
  }
}

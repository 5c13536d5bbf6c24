import type { Fixed } from '../math/fixed.ts';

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

  contains(inner: Extent): boolean {
    const inX = inner.minX >= this.minX && inner.maxX <= this.maxX;
    const inY = inner.minY >= this.minY && inner.maxY <= this.maxY;
    return inX && inY && inner.minZ >= this.minZ && inner.maxZ <= this.maxZ;
  }

  /** Whether it overlaps the six bounds that start at `at`, once they are moved by (x, y, z). */
  overlaps(bounds: Int32Array, at: number, x: Fixed, y: Fixed, z: Fixed): boolean {
    return (
      this.maxX > bounds[at] + x &&
      this.minX < bounds[at + 3] + x &&
      this.maxY > bounds[at + 1] + y &&
      this.minY < bounds[at + 4] + y &&
      this.maxZ > bounds[at + 2] + z &&
      this.minZ < bounds[at + 5] + z
    );
  }
}

import { boundsOf } from '../../level/arenas/kit.ts';
import { type Triple, Vec3 } from '../math/vec3.ts';
import { axesAcross, dot, series } from './triples.ts';

const SIZE = 1024;
/** Shadows are kept this far beyond the arena's edge, for the tops of its cliffs. */
const MARGIN = 160;
/** Triangles are this share too large, so that rounding leaves no gap between two. */
const SEAM = 0.0001;

/** The one being drawn: each corner's column, row and height toward the sun. */
const TRIANGLE = [new Vec3(), new Vec3(), new Vec3()];

/** How near to the sun the nearest surface is, over a grid that faces it. Drawn once, in software. */
export class ShadowMap {
  /** The width of one cell, in map units. */
  readonly cell: number;
  private readonly heights = new Float32Array(SIZE * SIZE).fill(-Infinity);
  private readonly across: Triple;
  private readonly along: Triple;
  private readonly corner: Triple;

  constructor(
    private readonly sun: Triple,
    min: Triple,
    max: Triple,
  ) {
    [this.across, this.along] = axesAcross(sun);
    const seen = series(8, (bits): Triple => {
      const pick = (axis: number) => (bits & (1 << axis) ? max[axis] + MARGIN : min[axis] - MARGIN);
      const point: Triple = [pick(0), pick(1), pick(2)];
      return [dot(point, this.across), dot(point, this.along), 0];
    });
    const [low, high] = boundsOf(seen);
    this.corner = low;
    this.cell = Math.max(high[0] - low[0], high[1] - low[1]) / SIZE;
  }

  /** Draws the triangles from the index `first` to just before `end`. */
  cast(positions: ArrayLike<number>, indices: readonly number[], first = 0, end = indices.length): void {
    const { sun } = this;
    for (let at = first; at < end; at++) {
      const from = 3 * indices[at];
      const x = positions[from];
      const y = positions[from + 1];
      const z = positions[from + 2];
      TRIANGLE[at % 3].set(this.columnOf(x, y, z), this.rowOf(x, y, z), x * sun[0] + y * sun[1] + z * sun[2]);
      if (at % 3 === 2) this.fill(TRIANGLE[0], TRIANGLE[1], TRIANGLE[2]);
    }
  }

  private columnOf(x: number, y: number, z: number): number {
    const { across } = this;
    return (x * across[0] + y * across[1] + z * across[2] - this.corner[0]) / this.cell;
  }

  private rowOf(x: number, y: number, z: number): number {
    const { along } = this;
    return (x * along[0] + y * along[1] + z * along[2] - this.corner[1]) / this.cell;
  }

  private fill(a: Vec3, b: Vec3, c: Vec3): void {
    const { heights } = this;
    const area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
    if (Math.abs(area) < 1e-6) return;
    const left = Math.max(0, Math.ceil(Math.min(a.x, b.x, c.x)));
    const right = Math.min(SIZE - 1, Math.floor(Math.max(a.x, b.x, c.x)));
    const top = Math.min(SIZE - 1, Math.floor(Math.max(a.y, b.y, c.y)));
    // The shares of `b` and `c` in a cell change by these from one column to the next.
    const stepB = (c.y - a.y) / area;
    const stepC = (a.y - b.y) / area;
    for (let y = Math.max(0, Math.ceil(Math.min(a.y, b.y, c.y))); y <= top; y++) {
      let shareB = (left - a.x) * stepB - ((c.x - a.x) * (y - a.y)) / area;
      let shareC = (left - a.x) * stepC + ((b.x - a.x) * (y - a.y)) / area;
      for (let cell = y * SIZE + left; cell <= y * SIZE + right; cell++, shareB += stepB, shareC += stepC) {
        if (shareB < -SEAM || shareC < -SEAM || shareB + shareC > 1 + SEAM) continue;
        const height = a.z + shareB * (b.z - a.z) + shareC * (c.z - a.z);
        if (height > heights[cell]) heights[cell] = height;
      }
    }
  }

  /** How much of the sun a point sees, softened over three cells each way. */
  sunAt(x: number, y: number, z: number): number {
    const { heights, sun } = this;
    const u = this.columnOf(x, y, z);
    const v = this.rowOf(x, y, z);
    if (u < 1 || v < 1 || u >= SIZE - 2 || v >= SIZE - 2) return 1;
    const height = x * sun[0] + y * sun[1] + z * sun[2];
    const column = u | 0;
    const row = v | 0;
    let lit = 0;
    for (let step = -1; step <= 2; step++) {
      const at = (row + step) * SIZE + column;
      const inRow =
        (heights[at - 1] <= height ? 1 - (u - column) : 0) +
        (heights[at] <= height ? 1 : 0) +
        (heights[at + 1] <= height ? 1 : 0) +
        (heights[at + 2] <= height ? u - column : 0);
      lit += inRow * (step === -1 ? 1 - (v - row) : step === 2 ? v - row : 1);
    }
    return lit / 9;
  }
}

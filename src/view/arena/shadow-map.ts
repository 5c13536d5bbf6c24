import { boundsOf } from '../../level/arenas/kit.ts';
import type { Triple } from '../math/vec3.ts';
import { axesAcross, dot, series } from './triples.ts';

const SIZE = 1024;
/** Shadows are kept this far beyond the arena's edge, for the tops of its cliffs. */
const MARGIN = 160;

/** How near to the sun the nearest surface is, over a grid that faces it. Drawn once, in software. */
export class ShadowMap {
  /** The width of one cell, in map units. */
  readonly cell: number;
  private readonly heights = new Float32Array(SIZE * SIZE).fill(-Infinity);
  private readonly sun: Triple;
  private readonly across: Triple;
  private readonly along: Triple;
  private readonly corner: Triple;

  constructor(sun: Triple, min: Triple, max: Triple) {
    this.sun = sun;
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

  cast(positions: readonly number[], indices: readonly number[]): void {
    const seen = (vertex: number): Triple => {
      const [x, y, z] = [positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]];
      return [this.columnOf(x, y, z), this.rowOf(x, y, z), dot([x, y, z], this.sun)];
    };
    for (let at = 0; at < indices.length; at += 3)
      this.fill(seen(indices[at]), seen(indices[at + 1]), seen(indices[at + 2]));
  }

  private columnOf(x: number, y: number, z: number): number {
    const { across } = this;
    return (x * across[0] + y * across[1] + z * across[2] - this.corner[0]) / this.cell;
  }

  private rowOf(x: number, y: number, z: number): number {
    const { along } = this;
    return (x * along[0] + y * along[1] + z * along[2] - this.corner[1]) / this.cell;
  }

  private fill([ax, ay, az]: Triple, [bx, by, bz]: Triple, [cx, cy, cz]: Triple): void {
    const area = (bx - ax) * (cy - ay) - (cx - ax) * (by - ay);
    if (Math.abs(area) < 1e-6) return;
    const left = Math.max(0, Math.ceil(Math.min(ax, bx, cx)));
    const right = Math.min(SIZE - 1, Math.max(ax, bx, cx));
    const top = Math.min(SIZE - 1, Math.max(ay, by, cy));
    for (let y = Math.max(0, Math.ceil(Math.min(ay, by, cy))); y <= top; y++) {
      for (let x = left; x <= right; x++) {
        const b = ((x - ax) * (cy - ay) - (cx - ax) * (y - ay)) / area;
        const c = ((bx - ax) * (y - ay) - (x - ax) * (by - ay)) / area;
        if (b < 0 || c < 0 || b + c > 1.0001) continue;
        const height = az + b * (bz - az) + c * (cz - az);
        if (height > this.heights[y * SIZE + x]) this.heights[y * SIZE + x] = height;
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

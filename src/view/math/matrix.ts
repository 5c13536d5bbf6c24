import type { Triple, Vec3 } from './vec3.ts';

/**
 * A placement, as a column-major 4x4 matrix. Each method applies its change in the matrix's own axes.
 * It does its own arithmetic, since gl-matrix's is slower here and makes more garbage: in Chromium, posing
 * eight penguins takes 9 µs and leaves 0.7 kB, against 12 µs and 1.8 kB. pixi3d's `Mat4` also needs a browser.
 */
export class Matrix {
  constructor(readonly cells: Float32Array = new Float32Array(16)) {
    cells[0] = cells[5] = cells[10] = cells[15] = 1;
  }

  copy(other: Matrix): this {
    this.cells.set(other.cells);
    return this;
  }

  setAxes(origin: Vec3, forward: Vec3, left: Vec3, up: Vec3): this {
    forward.writeTo(this.cells, 0);
    left.writeTo(this.cells, 4);
    up.writeTo(this.cells, 8);
    origin.writeTo(this.cells, 12);
    return this;
  }

  /** Upright and unturned, at a point. */
  setPlace(origin: Vec3): this {
    const { cells } = this;
    cells.fill(0);
    cells[0] = cells[5] = cells[10] = cells[15] = 1;
    origin.writeTo(cells, 12);
    return this;
  }

  move(x: number, y: number, z: number): this {
    const { cells } = this;
    for (let row = 0; row < 3; row++)
      cells[12 + row] += cells[row] * x + cells[4 + row] * y + cells[8 + row] * z;
    return this;
  }

  /** Moves the origin to a joint, so that what follows turns about it. `leave` moves it back. */
  enter(joint: Triple): this {
    return this.move(joint[0], joint[1], joint[2]);
  }

  leave(joint: Triple): this {
    return this.move(-joint[0], -joint[1], -joint[2]);
  }

  scale(x: number, y = x, z = x): this {
    const { cells } = this;
    for (let row = 0; row < 3; row++) {
      cells[row] *= x;
      cells[4 + row] *= y;
      cells[8 + row] *= z;
    }
    return this;
  }

  /** Turns to the left. */
  yaw(radians: number): this {
    return this.turn(0, 4, radians);
  }

  /** Lifts the nose. */
  pitch(radians: number): this {
    return this.turn(0, 8, radians);
  }

  /** Lifts the left side. */
  roll(radians: number): this {
    return this.turn(4, 8, radians);
  }

  place(point: Triple, placed: Vec3): Vec3 {
    const { cells } = this;
    return placed.set(
      cells[0] * point[0] + cells[4] * point[1] + cells[8] * point[2] + cells[12],
      cells[1] * point[0] + cells[5] * point[1] + cells[9] * point[2] + cells[13],
      cells[2] * point[0] + cells[6] * point[1] + cells[10] * point[2] + cells[14],
    );
  }

  private turn(from: number, toward: number, radians: number): this {
    const { cells } = this;
    const cos = Math.cos(radians);
    const sin = Math.sin(radians);
    for (let row = 0; row < 3; row++) {
      const first = cells[from + row];
      const second = cells[toward + row];
      cells[from + row] = first * cos + second * sin;
      cells[toward + row] = second * cos - first * sin;
    }
    return this;
  }
}

import type { Vec3 } from './vec3.ts';

const SIDES = 5;

const cube = new Float32Array(6);

/** The four sides and the near plane of what a camera sees. The far plane is beyond every level. */
export class Frustum {
  private readonly planes = new Float32Array(SIDES * 4);

  setFromMatrix(viewProjection: Float32Array): void {
    for (let side = 0; side < SIDES; side++) {
      const sign = side & 1 ? -1 : 1;
      for (let column = 0; column < 4; column++) {
        const at = column * 4;
        this.planes[side * 4 + column] = viewProjection[at + 3] + sign * viewProjection[at + (side >> 1)];
      }
    }
  }

  touchesCube(centre: Vec3, reach: number): boolean {
    centre.writeTo(cube, 0);
    centre.writeTo(cube, 3);
    for (let at = 0; at < cube.length; at++) cube[at] += at < 3 ? -reach : reach;
    return this.touchesBox(cube);
  }

  /** Whether any of a box may be seen. `bounds` holds its lowest x, y, z and then its highest, from `at`. */
  touchesBox(bounds: ArrayLike<number>, at = 0): boolean {
    const { planes } = this;
    for (let plane = 0; plane < planes.length; plane += 4) {
      let reach = planes[plane + 3];
      for (let axis = 0; axis < 3; axis++) {
        const slope = planes[plane + axis];
        reach += slope * bounds[at + axis + (slope > 0 ? 3 : 0)];
      }
      if (reach < 0) return false;
    }
    return true;
  }
}

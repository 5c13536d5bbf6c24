import { Shape } from '../gl/shape.ts';
import { rgb } from '../math/color.ts';
import { TAU } from '../math/easing.ts';
import { Matrix } from '../math/matrix.ts';
import { type Triple, Vec3 } from '../math/vec3.ts';

/** From the bottom (0) to the top (1) of a round thing: its radius, its height, and how far it bends to +X. */
type Profile = (along: number) => readonly [radius: number, z: number, bend?: number];

interface Glaze {
  color: number;
  bone: number;
  /** A pattern that the shader knows. */
  marking?: number;
  gloss?: number;
}

export const CREAM = 0xfff6e6;
export const GOLD = 0xffd23f;
export const QUARTER = Math.PI / 2;

/** Small enough to give a surface's slope, and large enough to stay clear of rounding. */
const NUDGE = 0.002;

export function at(x: number, y: number, z: number): Matrix {
  return new Matrix().move(x, y, z);
}

/** Builds one smooth, jointed mesh out of shapes turned about an axis. */
export class Potter {
  private readonly positions: number[] = [];
  private readonly normals: number[] = [];
  private readonly colors: number[] = [];
  private readonly rigging: number[] = [];
  private readonly indices: number[] = [];

  /** An ellipsoid. `taper` makes it narrower toward the top, like an egg. */
  ball(place: Matrix, radii: Triple, glaze: Glaze, taper = 0): void {
    const sides = Math.min(22, 9 + Math.round(Math.max(...radii) * 1.2));
    const profile: Profile = (along) => {
      const z = -Math.cos(along * Math.PI);
      return [Math.sin(along * Math.PI) * (1 - taper * z), z];
    };
    this.turn(place.scale(...radii), profile, glaze, sides, Math.round(sides * 0.6));
  }

  ring(place: Matrix, radius: number, thickness: number, glaze: Glaze): void {
    const profile: Profile = (along) => [
      radius - Math.cos(along * TAU) * thickness,
      -Math.sin(along * TAU) * thickness,
    ];
    this.turn(place, profile, glaze, radius > 6 ? 20 : 16, 8);
  }

  turn(place: Matrix, profile: Profile, glaze: Glaze, sides: number, rows: number): void {
    const pointAt = (around: number, along: number) => {
      const [radius, z, bend = 0] = profile(along);
      return place.place(
        [Math.cos(around * TAU) * radius + bend, Math.sin(around * TAU) * radius, z],
        new Vec3(),
      );
    };
    const first = this.positions.length / 3;
    for (let row = 0; row <= rows; row++) {
      // At a pole the surface has no width, so its slope is taken just beside it.
      const beside = NUDGE * 2 + (row / rows) * (1 - NUDGE * 4);
      for (let side = 0; side < sides; side++) {
        const around = side / sides;
        const across = pointAt(around + NUDGE, beside).subtract(pointAt(around - NUDGE, beside));
        const upward = pointAt(around, beside + NUDGE).subtract(pointAt(around, beside - NUDGE));
        this.addVertex(pointAt(around, row / rows), new Vec3().setCross(across, upward).normalize(), glaze);
        if (row === rows) continue;
        const here = first + row * sides + side;
        const next = first + row * sides + ((side + 1) % sides);
        this.indices.push(here, next, next + sides, here, next + sides, here + sides);
      }
    }
  }

  fire(): Shape {
    const attributes = {
      a_position: { size: 3, data: new Float32Array(this.positions) },
      a_normal: { size: 3, data: new Float32Array(this.normals) },
      a_color: { size: 4, data: new Float32Array(this.colors) },
      a_rigging: { size: 2, data: new Float32Array(this.rigging) },
    };
    return new Shape(attributes, new Uint16Array(this.indices));
  }

  private addVertex(position: Vec3, normal: Vec3, { color, bone, marking = 0, gloss = 0.15 }: Glaze): void {
    this.positions.push(position.x, position.y, position.z);
    this.normals.push(normal.x, normal.y, normal.z);
    this.colors.push(...rgb(color), gloss);
    this.rigging.push(bone, marking);
  }
}

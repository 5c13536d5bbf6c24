import { Shape } from '../gl/shape.ts';
import { rgb } from '../math/color.ts';
import { TAU } from '../math/easing.ts';
import { Matrix } from '../math/matrix.ts';
import { type Triple, Vec3 } from '../math/vec3.ts';

/** From the bottom (0) to the top (1) of a round thing: its radius, its height, and how far it bends to +X. */
type Profile = (along: number) => readonly [radius: number, z: number, bend?: number];

interface Surface {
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
const EPSILON = 0.002;

export function at(x: number, y: number, z: number): Matrix {
  return new Matrix().move(x, y, z);
}

const [point, across, upward, normal] = [new Vec3(), new Vec3(), new Vec3(), new Vec3()];

/** Sets `placed` to the point that is this share of the way round a ring. */
function pointOn(place: Matrix, ring: ReturnType<Profile>, around: number, placed: Vec3): Vec3 {
  const angle = around * TAU;
  return place.place(
    [Math.cos(angle) * ring[0] + (ring[2] ?? 0), Math.sin(angle) * ring[0], ring[1]],
    placed,
  );
}

/** Builds one smooth, jointed mesh out of shapes turned about an axis. */
export class MeshBuilder {
  private readonly positions: number[] = [];
  private readonly normals: number[] = [];
  private readonly colors: number[] = [];
  private readonly rigging: number[] = [];
  private readonly indices: number[] = [];

  /** An ellipsoid. `taper` makes it narrower toward the top, like an egg. */
  ball(place: Matrix, radii: Triple, surface: Surface, taper = 0): void {
    const sides = Math.min(22, 9 + Math.round(Math.max(...radii) * 1.2));
    const profile: Profile = (along) => {
      const z = -Math.cos(along * Math.PI);
      return [Math.sin(along * Math.PI) * (1 - taper * z), z];
    };
    this.lathe(place.scale(...radii), profile, surface, sides, Math.round(sides * 0.6));
  }

  ring(place: Matrix, radius: number, thickness: number, surface: Surface): void {
    const profile: Profile = (along) => [
      radius - Math.cos(along * TAU) * thickness,
      -Math.sin(along * TAU) * thickness,
    ];
    this.lathe(place, profile, surface, radius > 6 ? 20 : 16, 8);
  }

  lathe(place: Matrix, profile: Profile, surface: Surface, sides: number, rows: number): void {
    const first = this.positions.length / 3;
    const tone = [...rgb(surface.color), surface.gloss ?? 0.15];
    for (let row = 0; row <= rows; row++) {
      // At a pole the surface has no width, so its slope is taken just beside it.
      const beside = EPSILON * 2 + (row / rows) * (1 - EPSILON * 4);
      const [ring, below, level, above] = [row / rows, beside - EPSILON, beside, beside + EPSILON].map(
        profile,
      );
      for (let side = 0; side < sides; side++) {
        const around = side / sides;
        pointOn(place, level, around + EPSILON, across).subtract(
          pointOn(place, level, around - EPSILON, point),
        );
        pointOn(place, above, around, upward).subtract(pointOn(place, below, around, point));
        normal.setCross(across, upward).normalize();
        pointOn(place, ring, around, point);
        this.positions.push(point.x, point.y, point.z);
        this.normals.push(normal.x, normal.y, normal.z);
        this.colors.push(tone[0], tone[1], tone[2], tone[3]);
        this.rigging.push(surface.bone, surface.marking ?? 0);
        if (row === rows) continue;
        const here = first + row * sides + side;
        const next = first + row * sides + ((side + 1) % sides);
        this.indices.push(here, next, next + sides, here, next + sides, here + sides);
      }
    }
  }

  build(): Shape {
    const attributes = {
      a_position: { size: 3, data: new Float32Array(this.positions) },
      a_normal: { size: 3, data: new Float32Array(this.normals) },
      a_color: { size: 4, data: new Float32Array(this.colors) },
      a_rigging: { size: 2, data: new Float32Array(this.rigging) },
    };
    return new Shape(attributes, new Uint16Array(this.indices));
  }
}

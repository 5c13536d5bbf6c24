import { TAU } from '../math/easing.ts';
import type { Triple } from '../math/vec3.ts';
import { boxFaces } from './solids.ts';
import { axesAcross, cross, minus, normalOf, plus, scaled, series, UP, unit } from './triples.ts';

/** One ring of a turned shape. A colour holds from its ring to the next. */
export type Ring = readonly [radius: number, height: number, color?: Triple];

interface Finish {
  /** From 0, lit by the scene, to 1, shining in its own colour. */
  glow?: number;
  /** How far the wind moves each corner of a polygon. */
  sway?: readonly number[];
}

interface Turning extends Finish {
  sides?: number;
  axis?: Triple;
  /** Flat faces instead of a smooth skin. */
  faceted?: boolean;
  /** Changes the colour of each flat face. */
  vary?: (color: Triple, ring: number, side: number) => Triple;
  /** Lowers every other spoke of a ring by this much, for a scalloped hem. */
  scallop?: (ring: number) => number;
}

/** In vertices. */
const FIRST_ROOM = 1024;

/** Gathers coloured triangles for props, trims and the horizon, which are all lit at their vertices. */
export class Modeller {
  vertexCount = 0;
  /** Each has room for more vertices than there are. */
  positions = new Float32Array(3 * FIRST_ROOM);
  normals = new Float32Array(3 * FIRST_ROOM);
  colors = new Float32Array(3 * FIRST_ROOM);
  glows = new Float32Array(FIRST_ROOM);
  sways = new Float32Array(FIRST_ROOM);
  readonly indices: number[] = [];
  private origin: Triple = [0, 0, 0];
  private cosine = 1;
  private sine = 0;
  private scale = 1;

  /** Until the next call, shapes are scaled, turned by `yaw` degrees and moved to `origin`. */
  place(origin: Triple = [0, 0, 0], yaw = 0, scale = 1): this {
    this.origin = origin;
    this.cosine = Math.cos((yaw * Math.PI) / 180);
    this.sine = Math.sin((yaw * Math.PI) / 180);
    this.scale = scale;
    return this;
  }

  toWorld(point: Triple): Triple {
    const { origin, cosine, sine, scale } = this;
    return [
      origin[0] + (point[0] * cosine - point[1] * sine) * scale,
      origin[1] + (point[0] * sine + point[1] * cosine) * scale,
      origin[2] + point[2] * scale,
    ];
  }

  vertex(position: Triple, normal: Triple, color: Triple, glow = 0, sway = 0): number {
    if (this.vertexCount === this.glows.length) this.makeRoom();
    const { positions, normals, colors, cosine, sine } = this;
    const world = this.toWorld(position);
    const at = 3 * this.vertexCount;
    for (let axis = 0; axis < 3; axis++) {
      positions[at + axis] = world[axis];
      colors[at + axis] = color[axis];
    }
    normals[at] = normal[0] * cosine - normal[1] * sine;
    normals[at + 1] = normal[0] * sine + normal[1] * cosine;
    normals[at + 2] = normal[2];
    this.sways[this.vertexCount] = sway;
    this.glows[this.vertexCount] = glow;
    return this.vertexCount++;
  }

  private makeRoom(): void {
    for (const name of ['positions', 'normals', 'colors', 'glows', 'sways'] as const) {
      const longer = new Float32Array(2 * this[name].length);
      longer.set(this[name]);
      this[name] = longer;
    }
  }

  /** A flat convex face, counter-clockwise from its front. */
  polygon(corners: readonly Triple[], color: Triple, { glow, sway }: Finish = {}): void {
    const normal = normalOf(corners);
    const first = this.vertexCount;
    for (let at = 0; at < corners.length; at++) this.vertex(corners[at], normal, color, glow, sway?.[at]);
    for (let at = 2; at < corners.length; at++) this.indices.push(first, first + at - 1, first + at);
  }

  /** A face seen from both sides. */
  cloth(corners: readonly Triple[], color: Triple, finish: Finish = {}): void {
    this.polygon(corners, color, finish);
    this.polygon([...corners].reverse(), color, { ...finish, sway: finish.sway?.slice().reverse() });
  }

  box(min: Triple, max: Triple, color: Triple, finish?: Finish): void {
    for (const { corners } of boxFaces(min, max)) this.polygon(corners, color, finish);
  }

  /** Joins rows of vertices, each `width` long and all just added, from the vertex `first` on. */
  stitch(first: number, width: number): void {
    for (let row = first; row + width < this.vertexCount; row += width) {
      for (let at = row; at < row + width - 1; at++) {
        this.indices.push(at, at + 1, at + width + 1, at, at + width + 1, at + width);
      }
    }
  }

  /** Turns a profile, given from the bottom up, around an axis through `base`. */
  lathe(base: Triple, profile: readonly Ring[], firstColor: Triple, turning: Turning = {}): void {
    const { sides = 12, axis = UP, glow } = turning;
    const [across, along] = axesAcross(axis);
    const spokes = series(sides + 1, (side) => spokeOf(across, along, side, sides));
    const point = (ring: number, side: number) =>
      plus(
        plus(base, spokes[side], profile[ring][0]),
        axis,
        profile[ring][1] - (side % 2) * (turning.scallop?.(ring) ?? 0),
      );
    let color = firstColor;
    for (let ring = 0; ring < profile.length - 1; ring++) {
      color = profile[ring][2] ?? color;
      if (turning.faceted) {
        for (let side = 0; side < sides; side++) {
          const quad = [
            point(ring, side),
            point(ring, side + 1),
            point(ring + 1, side + 1),
            point(ring + 1, side),
          ];
          this.polygon(
            profile[ring][0] === 0 ? quad.slice(1) : quad,
            turning.vary?.(color, ring, side) ?? color,
            turning,
          );
        }
        continue;
      }
      const first = this.vertexCount;
      for (const end of [ring, ring + 1]) {
        const [outward, upward] = slopeAt(profile, ring, end);
        for (let side = 0; side <= sides; side++) {
          this.vertex(point(end, side), plus(scaled(spokes[side], outward), axis, upward), color, glow);
        }
      }
      this.stitch(first, sides + 1);
    }
  }

  ball(centre: Triple, radius: number, color: Triple, turning: Turning = {}): void {
    this.lathe(centre, arc(radius, Math.ceil((turning.sides ?? 12) / 2)), color, turning);
  }

  /** An open tube along a path. */
  tube(
    path: readonly Triple[],
    radius: (index: number) => number,
    color: Triple,
    turning: Turning = {},
  ): void {
    const { sides = 4, glow } = turning;
    const first = this.vertexCount;
    path.forEach((centre, index) => {
      const direction = unit(minus(path[index + 1] ?? centre, path[index - 1] ?? centre));
      const across = turning.axis ?? axesAcross(direction)[0];
      const along = cross(direction, across);
      for (let side = 0; side <= sides; side++) {
        const spoke = spokeOf(across, along, side, sides);
        this.vertex(plus(centre, spoke, radius(index)), spoke, color, glow);
      }
    });
    this.stitch(first, sides + 1);
  }
}

function spokeOf(across: Triple, along: Triple, side: number, sides: number): Triple {
  const angle = ((side + 0.5) / sides) * TAU;
  return plus(scaled(across, Math.cos(angle)), along, Math.sin(angle));
}

/** The profile of a ball, from its bottom to its top. */
export function arc(radius: number, steps: number): Ring[] {
  return series(steps + 1, (step) => {
    const angle = (step / steps) * Math.PI;
    return [Math.sin(angle) * radius, -Math.cos(angle) * radius];
  });
}

/** Neighbouring bands that bend by less than about 55 degrees are shaded as one curve. */
const SMOOTH_COSINE = 0.57;

/** The outward and upward parts of the normal at one end of a band of a profile. */
function slopeAt(profile: readonly Ring[], band: number, end: number): Triple {
  const slope = (at: number) =>
    unit([profile[at + 1][1] - profile[at][1], profile[at][0] - profile[at + 1][0], 0]);
  const own = slope(band);
  const neighbour = end === band ? band - 1 : band + 1;
  if (neighbour < 0 || neighbour > profile.length - 2) return own;
  const other = slope(neighbour);
  return own[0] * other[0] + own[1] * other[1] > SMOOTH_COSINE ? unit(plus(own, other)) : own;
}

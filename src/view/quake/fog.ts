// Fog fills upright boxes. Each pixel is tinted by how much of the line from the eye lies in each.

import type { Fog } from '../../level/quake/scenery.ts';
import type { Frustum } from '../math/frustum.ts';
import type { Vec3 } from '../math/vec3.ts';

/** Every pixel pays for each, so only the nearest in view are drawn. */
const MOST_FOGS = 4;
/** Three vec4s: the lowest corner and the density, the highest corner, and the colour. */
const FOG_FLOATS = 12;

/** Defines `fogBefore`, which gives the fog's colour times its cover, and its cover. */
export function fogSource(count: number): string {
  if (count === 0) return 'vec4 fogBefore(vec3 world) { return vec4(0.0); }';
  return `
uniform vec4 u_fogs[${count * 3}];

vec4 fogBefore(vec3 world) {
  vec3 line = world - u_eye;
  vec3 inverse = 1.0 / (line + vec3(equal(line, vec3(0.0))) * 1e-4);
  vec4 fog = vec4(0.0);
  for (int at = 0; at < ${count * 3}; at += 3) {
    vec3 low = (u_fogs[at].xyz - u_eye) * inverse, high = (u_fogs[at + 1].xyz - u_eye) * inverse;
    vec3 enters = min(low, high), leaves = max(low, high);
    float share = min(min(leaves.x, leaves.y), min(leaves.z, 1.0)) - max(max(enters.x, enters.y), max(enters.z, 0.0));
    // Maps are made for fog that thickens quickly at first.
    float cover = sqrt(clamp(share * length(line) * u_fogs[at].w, 0.0, 1.0));
    fog += vec4(u_fogs[at + 2].rgb, 1.0) * cover * (1.0 - fog.a);
  }
  return fog;
}`;
}

function squaredDistance({ bounds }: Fog, { x, y, z }: Vec3): number {
  const gap = (axis: number, value: number) =>
    Math.max(0, bounds[axis] - value, value - bounds[axis + 3]) ** 2;
  return gap(0, x) + gap(1, y) + gap(2, z);
}

/** Chooses the volumes for a frame, and keeps their numbers as the shader reads them. */
export class Fogs {
  readonly count: number;
  readonly numbers: Float32Array;
  private readonly distances: Float64Array;

  constructor(private readonly fogs: readonly Fog[]) {
    this.count = Math.min(fogs.length, MOST_FOGS);
    this.numbers = new Float32Array(Math.max(1, this.count) * FOG_FLOATS);
    this.distances = new Float64Array(fogs.length);
  }

  update(eye: Vec3, frustum: Frustum): void {
    const { fogs, distances, numbers } = this;
    for (let at = 0; at < fogs.length; at++)
      distances[at] = frustum.touchesBox(fogs[at].bounds) ? squaredDistance(fogs[at], eye) : Infinity;
    numbers.fill(0);
    for (let slot = 0; slot < this.count * FOG_FLOATS; slot += FOG_FLOATS) {
      let nearest = 0;
      for (let at = 1; at < fogs.length; at++) if (distances[at] < distances[nearest]) nearest = at;
      if (distances[nearest] === Infinity) return;
      distances[nearest] = Infinity;
      const { bounds, color, depth } = fogs[nearest];
      for (let axis = 0; axis < 3; axis++) {
        numbers[slot + axis] = bounds[axis];
        numbers[slot + 4 + axis] = bounds[axis + 3];
        numbers[slot + 8 + axis] = color[axis];
      }
      numbers[slot + 3] = 1 / depth;
    }
  }
}

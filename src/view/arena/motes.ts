import { Paint, Part } from '../gl/paint.ts';
import { Shape } from '../gl/shape.ts';
import type { Triple } from '../math/vec3.ts';
import { chance, ORIGIN } from './triples.ts';

/** A soft dot that faces the camera: a halo, a spark, a puff of steam or a snowflake. */
export interface Mote {
  at: Triple;
  radius: number;
  color: Triple;
  opacity: number;
  /** It goes this far, fading in and out, and then starts again. */
  travel?: Triple;
  seconds?: number;
  /** How far it wanders to the side as it goes. */
  wander?: number;
  /** Covers what is behind it, instead of adding light. */
  covers?: boolean;
}

const VERTEX = `
in vec3 a_position, a_travel;
in vec4 a_color, a_corner, a_motion;
out vec4 v_color;
out vec3 v_corner;
void main() {
  float age = fract(u_seconds * a_motion.x + a_motion.y);
  float turn = u_seconds * 1.3 + a_motion.y * 40.0;
  vec3 centre = a_position + a_travel * age + vec3(sin(turn), cos(turn * 0.8), 0.0) * a_motion.z;
  vec3 toEye = normalize(u_eye - centre);
  vec3 right = normalize(cross(vec3(0.0, 0.001, 1.0), toEye));
  float life = a_motion.x > 0.0 ? min(1.0, 6.0 * min(age, 1.0 - age)) : 1.0;
  // One that is about to touch the camera would fill the screen.
  float clear = smoothstep(40.0, 110.0, distance(u_eye, centre) - a_corner.z);
  v_color = vec4(a_color.rgb, a_color.a * life * clear);
  v_corner = a_corner.xyw;
  gl_Position = project(centre + (right * a_corner.x + cross(toEye, right) * a_corner.y) * a_corner.z * step(0.001, clear));
}`;

const FRAGMENT = `
in vec4 v_color;
in vec3 v_corner;
void main() {
  float inside = max(0.0, 1.0 - length(v_corner.xy));
  fragment = finish(v_color.rgb, v_color.a * mix(inside * inside, min(1.0, inside * 2.5), v_corner.z));
  fragment.a *= v_corner.z;
}`;

/** One triangle around the unit circle is cheaper than two. */
const CORNERS = [
  [-1.74, -1],
  [1.74, -1],
  [0, 2],
];

export function createMotes(motes: readonly Mote[], order: number): Part {
  const attribute = (
    size: number,
    valuesOf: (mote: Mote, corner: number[], index: number) => readonly number[],
  ) => {
    const data = new Float32Array(3 * size * motes.length);
    for (let vertex = 0; vertex < 3 * motes.length; vertex++) {
      const index = Math.floor(vertex / 3);
      data.set(valuesOf(motes[index], CORNERS[vertex % 3], index), vertex * size);
    }
    return { size, data };
  };
  const attributes = {
    a_position: attribute(3, ({ at }) => at),
    a_travel: attribute(3, ({ travel }) => travel ?? ORIGIN),
    a_color: attribute(4, ({ color, opacity }) => [color[0], color[1], color[2], opacity]),
    a_corner: attribute(4, ({ radius, covers }, corner) => [corner[0], corner[1], radius, covers ? 1 : 0]),
    a_motion: attribute(4, ({ seconds, wander = 0 }, _, index) => [
      seconds ? 1 / seconds : 0,
      chance(index),
      wander,
      0,
    ]),
  };
  const indices = new Uint32Array(3 * motes.length).map((_, index) => index);
  return new Part(
    new Shape(attributes, indices),
    new Paint({ vertex: VERTEX, fragment: FRAGMENT, blend: 'alpha' }),
    order,
  );
}

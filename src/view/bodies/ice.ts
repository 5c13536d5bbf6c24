import { pointInUnits } from '../../sim/collision/box.ts';
import { convexFaces } from '../../sim/collision/convex.ts';
import { toUnits, WHOLE } from '../../sim/math/fixed.ts';
import type { Point } from '../../sim/math/vector.ts';
import { Paint } from '../gl/paint.ts';
import { Shape } from '../gl/shape.ts';
import { Vec3 } from '../math/vec3.ts';

/** A little larger than the box that it collides as, to hold a hat and a startled flipper. */
const ICE_HEIGHT = 66;
const HALF_WIDTH = 21;
/** How much is chipped from each corner. They differ, so that the block looks hewn. */
const CHIPS = [3, 4, 3, 5, 8, 5, 10, 6];

const VERTEX = `
in vec3 a_position, a_normal;
in float a_inset;
uniform mat4 u_place;
out vec3 v_rest, v_world, v_normal;
out vec2 v_face;
out float v_inset;

void main() {
  v_rest = a_position;
  v_world = (u_place * vec4(a_position, 1.0)).xyz;
  v_normal = normalize(mat3(u_place) * a_normal);
  v_face = abs(a_normal.z) > 0.8 ? a_position.xy : vec2(dot(a_position.xy, vec2(-a_normal.y, a_normal.x)), a_position.z);
  v_face += a_normal.xy * 37.0;
  v_inset = a_inset;
  gl_Position = project(v_world);
}`;

const FRAGMENT = `
in vec3 v_rest, v_world, v_normal;
in vec2 v_face;
in float v_inset;
uniform vec3 u_team;
uniform vec4 u_state;

// How far a point is from the border between two scattered cells.
float toBorder(vec2 point) {
  float nearest = 9.0, second = 9.0;
  for (int index = 0; index < 9; index++) {
    vec2 cell = floor(point) + vec2(index % 3 - 1, index / 3 - 1);
    float gap = distance(point, cell + fract(sin(cell * mat2(12.9, 78.2, 39.3, 11.1)) * 437.5));
    second = min(second, max(gap, nearest));
    nearest = min(nearest, gap);
  }
  return second - nearest;
}

float cracks(float spread) {
  float reach = spread * 52.0 - distance(v_rest, vec3(0.0, 0.0, 58.0)) * 0.7;
  if (reach <= 0.0) return 0.0;
  vec2 zigzag = abs(fract(v_face.yx / 7.0) - 0.5) * 3.2;
  return falloff(min(reach * 0.004, 0.05), 0.0, toBorder((v_face + zigzag) / 19.0) - 0.008);
}

void main() {
  float opacity = u_state.x, spread = u_state.y, flash = u_state.z;
  vec3 toEye = normalize(u_eye - v_world);
  float glance = pow(max(1.0 - abs(dot(v_normal, toEye)), 0.0), 2.0);
  float edge = falloff(1.3, 0.5, v_inset);
  float frost = falloff(8.0, 0.0, v_inset);
  float band = fract((v_face.x + v_face.y * 0.8) / 70.0 + dot(toEye, vec3(0.3, 0.3, 0.2)));
  float glint = step(abs(band - 0.5), 0.05) + step(abs(band - 0.6), 0.014);
  float foot = falloff(20.0, 3.0, v_rest.z);
  float white = max(max(edge * 0.75, glint * 0.4), max(cracks(spread), flash));

  vec3 color = mix(vec3(0.05, 0.62, 1.0), vec3(0.5, 0.93, 1.0), 0.4 + 0.4 * dot(v_normal, u_sunDirection) + frost * 0.3);
  color = mix(mix(color, u_team, foot * 0.85), vec3(1.0), white);
  // From far off the ice matters more than the penguin in it.
  float body = 0.26 + 0.3 * smoothstep(150.0, 900.0, distance(u_eye, v_world));
  float alpha = body + glance * 0.3 + frost * 0.25 + foot * 0.35 + white * 0.6;
  fragment = finish(mix(color, u_fogColor, fogAt(v_world) * 0.6), min(alpha, 1.0) * opacity);
}`;

interface IceUniforms {
  u_place: Float32Array;
  u_team: Float32Array;
  /** Opacity, how far the cracks have spread, and a white flash: each from 0 to 1. */
  u_state: Float32Array;
}

export function createIcePaint(uniforms: IceUniforms): Paint {
  return new Paint({ vertex: VERTEX, fragment: FRAGMENT, uniforms: { ...uniforms }, blend: 'alpha' });
}

function chippedCorners(): Point[] {
  return CHIPS.flatMap((chip, corner): Point[] => {
    const x = corner & 1 ? 1 : -1;
    const y = corner & 2 ? 1 : -1;
    const [z, inward] = corner & 4 ? [ICE_HEIGHT, -chip] : [-1, chip];
    const inner = HALF_WIDTH - 3;
    return [
      [x * HALF_WIDTH, y * inner, z + inward],
      [x * inner, y * HALF_WIDTH, z + inward],
      [x * (HALF_WIDTH - chip), y * (HALF_WIDTH - chip), z],
    ];
  });
}

/** Each face is a fan about its middle, so that a vertex can say how far it is from the face's edge. */
export function createIceShape(): Shape {
  const positions: number[] = [];
  const normals: number[] = [];
  const insets: number[] = [];
  for (const face of convexFaces(chippedCorners().map(pointInUnits))) {
    const corners = face.corners.map((corner) => new Vec3(...corner.map(toUnits)));
    const middle = corners.reduce((sum, corner) => sum.addScaled(corner, 1 / corners.length), new Vec3());
    corners.forEach((corner, index) => {
      const next = corners[(index + 1) % corners.length];
      const edge = new Vec3().copy(next).subtract(corner).normalize();
      insets.push(new Vec3().setCross(edge, new Vec3().copy(middle).subtract(corner)).length(), 0, 0);
      for (const { x, y, z } of [middle, corner, next]) {
        positions.push(x, y, z);
        normals.push(...face.normal.map((part) => part / WHOLE));
      }
    });
  }
  const attributes = {
    a_position: { size: 3, data: new Float32Array(positions) },
    a_normal: { size: 3, data: new Float32Array(normals) },
    a_inset: { size: 1, data: new Float32Array(insets) },
  };
  return new Shape(attributes, Uint16Array.from(insets.keys()));
}

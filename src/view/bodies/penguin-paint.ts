import { Paint } from '../gl/paint.ts';
import { BONE_COUNT, Marking } from './skeleton.ts';

const SKINNING = `
in vec3 a_position, a_normal;
in vec4 a_color;
in vec2 a_rigging;
// Four columns a bone: without eval, Pixi cannot set an array of matrices.
uniform vec4 u_bones[${BONE_COUNT * 4}];

mat4 findBone() {
  int at = int(a_rigging.x) * 4;
  return mat4(u_bones[at], u_bones[at + 1], u_bones[at + 2], u_bones[at + 3]);
}`;

const VERTEX = `${SKINNING}
out vec3 v_rest, v_world, v_normal;
out vec4 v_color;
out float v_marking;

void main() {
  mat4 bone = findBone();
  v_rest = a_position;
  v_world = (bone * vec4(a_position, 1.0)).xyz;
  v_normal = mat3(bone) * a_normal;
  v_color = a_color;
  v_marking = a_rigging.y;
  gl_Position = project(v_world);
}`;

const FRAGMENT = `
in vec3 v_rest, v_world, v_normal;
in vec4 v_color;
in float v_marking;
uniform vec3 u_tint, u_team;
uniform vec4 u_state;
uniform vec2 u_scarf, u_far;
const vec3 WHITE = vec3(1.0, 0.99, 0.96);

float oval(vec2 centre, vec2 radii) {
  return falloff(1.03, 0.97, length((vec2(abs(v_rest.y), v_rest.z) - centre) / radii)) * step(1.0, v_rest.x);
}

// How much white there is in each of SCARVES' patterns, which repeat with every unit along and across.
float weave(vec2 at) {
  vec2 side = abs(fract(at) - 0.5);
  int scarf = int(u_scarf.x);
  float edge = scarf == 1 ? 0.2 - side.x
    : scarf == 2 ? 0.3 - length(0.5 - side)
    : scarf == 3 ? sin(at.x * 6.283) * sin(at.y * 3.5) * 0.2
    : scarf == 4 ? 0.17 - abs(at.y - side.x + 0.25)
    : -1.0;
  return smoothstep(-0.02, 0.02, edge);
}

vec3 markings(vec3 color, int marking) {
  if (marking == ${Marking.Belly}) return mix(color, WHITE, oval(vec2(0.0, 18.5), vec2(12.5, 15.5)));
  if (marking == ${Marking.Scarf}) return mix(color, WHITE, weave(vec2(angleOf(v_rest.xy) * 2.228, (v_rest.z - 33.4) / 6.0)));
  if (marking == ${Marking.ScarfTail}) return mix(color, WHITE, weave(vec2(v_rest.z / 5.5, v_rest.y / 6.0)));
  if (marking == ${Marking.Knit}) return color * (0.95 + 0.05 * sin(angleOf(v_rest.xy) * 26.0));
  if (marking != ${Marking.Face}) return color;
  float face = max(oval(vec2(5.2, 44.2), vec2(5.5, 6.4)), oval(vec2(0.0, 38.5), vec2(11.2, 6.0)));
  float blush = falloff(2.8, 1.2, distance(vec2(abs(v_rest.y), v_rest.z), vec2(8.4, 40.4)));
  return mix(color, mix(WHITE, vec3(1.0, 0.6, 0.62), blush * 0.8), face);
}

void main() {
  int marking = int(v_marking + 0.5);
  float opacity = u_state.x, charge = u_state.y, chill = u_state.z, flash = u_state.w;
  vec3 normal = normalize(v_normal);
  vec3 toEye = normalize(u_eye - v_world);
  float facing = max(dot(normal, toEye), 0.0);
  float rim = pow(max(1.0 - facing, 0.0), 3.0);
  // Part of the light comes from the camera, so that a penguin reads in any corner of any map.
  vec3 light = daylight(normal, 0.8) * u_tint * 0.72 + 0.2 + 0.2 * facing + 0.08 * normal.z;
  // A far penguin is a few pixels wide, so all but its whites take a deep shade of its team's colour.
  float far = u_far.x;
  vec3 base = markings(v_color.rgb, marking);
  float whiteness = min(base.r, min(base.g, base.b));
  vec3 color = mix(base * min(light, 1.2), u_team * u_team * 0.85, far * (0.85 - 0.65 * whiteness));
  float shine = pow(max(dot(normal, normalize(toEye + u_sunDirection + vec3(0.0, 0.0, 0.5))), 0.0), 28.0);
  color += shine * v_color.a * 0.5 + mix(u_team, WHITE, 0.3) * rim * 0.42 * (1.0 - far);
  if (marking == ${Marking.Glow}) color = mix(vec3(0.36, 0.5, 0.68), v_color.rgb + facing * facing * 0.4, charge) + shine;
  color = mix(color, vec3(0.72, 0.92, 1.0), chill * (0.15 + rim + 0.5 * smoothstep(0.3, 0.9, normal.z)));
  color = mix(color, WHITE, flash);
  fragment = finish(mix(color, u_fogColor, fogAt(v_world) * 0.3), opacity);
}`;

// The penguin again, swollen across the line of sight by the same few pixels at any range, and moved away along it
// so that only its rim shows. It is tested against depth like anything else, so a wall hides it.
const OUTLINE_VERTEX = `${SKINNING}
uniform vec2 u_ring;

void main() {
  mat4 bone = findBone();
  vec3 sight = (bone * vec4(a_position, 1.0)).xyz - u_eye;
  vec3 away = normalize(sight);
  vec3 normal = normalize(mat3(bone) * a_normal);
  float width = 0.3 + min(length(sight), 2200.0) * 0.0024;
  sight += (normal - away * dot(normal, away)) * width * (1.0 + 1.1 * u_ring.x);
  gl_Position = project(u_eye + sight + normalize(sight) * (11.0 + 5.0 * u_ring.x));
}`;

const OUTLINE_FRAGMENT = `
uniform vec2 u_ring;

void main() {
  fragment = finish(mix(vec3(1.0), vec3(0.05, 0.04, 0.14), u_ring.x), 1.0);
}`;

/** Ring 0 is white and ring 1, outside it, is black. One of them shows against anything, whatever hues an eye sees. */
export function createOutlinePaint(u_bones: Float32Array, ring: number): Paint {
  const uniforms = { u_bones, u_ring: Float32Array.of(ring, 0) };
  return new Paint({ vertex: OUTLINE_VERTEX, fragment: OUTLINE_FRAGMENT, uniforms });
}

interface PenguinUniforms {
  u_bones: Float32Array;
  u_tint: Float32Array;
  u_team: Float32Array;
  /** The first number is the place of its pattern in `SCARVES`. */
  u_scarf: Float32Array;
  /** The first number is how far off it is, from 0 to 1. */
  u_far?: Float32Array;
  /** Opacity, the blaster's charge, frost on the feathers, and a white flash: each from 0 to 1. */
  u_state: Float32Array;
}

export function createPenguinPaint(uniforms: PenguinUniforms, blend?: 'alpha'): Paint {
  const paint = new Paint({
    vertex: VERTEX,
    fragment: FRAGMENT,
    uniforms: { u_far: new Float32Array(2), ...uniforms },
    blend,
  });
  paint.depthMask = true;
  return paint;
}

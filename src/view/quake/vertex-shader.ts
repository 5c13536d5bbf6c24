// Places a vertex: deformed as its material says, carried by its mover, and spread toward the camera if it is a sprite's.

import { type Deform, FLARE_REACH, type Material } from '../../level/quake/scenery.ts';
import { LEVEL_LIMITS } from '../../sim/level-data.ts';

/** Each deform has two vec4s in `u_deforms`: its wave's base, amplitude, phase and spread, and its direction. */
export const DEFORM_FLOATS = 8;

/** As in animation.ts, of `cycles`. */
const SWINGS = new Map([
  ['square', '1.0 - 2.0 * step(0.5, fract(cycles))'],
  ['triangle', 'abs(fract(cycles + 0.75) * 4.0 - 2.0) - 1.0'],
  ['sawtooth', 'fract(cycles)'],
  ['inversesawtooth', '1.0 - fract(cycles)'],
  ['noise', '0.5 * sin(cycles * 6.283) * sin(cycles * 18.85)'],
]);
const SINE = 'sin(fract(cycles) * 6.283)';

/** What makes a wave's phase differ from one vertex to the next. */
const ACROSS = {
  wave: 'dot(a_position, vec3(1.0))',
  normal: 'dot(a_position, vec3(0.37, 0.61, 0.83))',
  bulge: 'a_uv.x',
  move: '0.0',
};

function deformSource({ kind, wave }: Deform, index: number, isSprite: boolean): string {
  const [numbers, direction] = [0, 1].map((row) => `u_deforms[${index * 2 + row}]`);
  // A sprite's normal holds its size.
  if (isSprite && kind !== 'move') return '';
  const effect =
    kind === 'normal'
      ? 'normal = normalize(normal + height * sin(a_position.yzx * 7.0));'
      : `position += ${kind === 'move' ? `${direction}.xyz` : 'normal'} * height;`;
  return `cycles = ${numbers}.z + ${numbers}.w * ${ACROSS[kind]};
  height = ${numbers}.x + ${numbers}.y * (${SWINGS.get(wave.shape) ?? SINE});
  ${effect}`;
}

const SPRITES = {
  facing: `
  v_world += screenAxis(0) * a_normal.x + screenAxis(1) * a_normal.y;
  normal = toEye;`,
  pivoting: `
  v_world += normalize(cross(normal, toEye) + 1e-6) * length(normal);
  normal = toEye;`,
  // A flare grows with its distance. It comes forward a little, so that its lamp's wall does not cut it.
  flare: `
  float away = distance(u_eye, v_world);
  float size = min(16.0 + 0.11 * away, ${FLARE_REACH / 2}.0);
  float forward = min(32.0, 0.5 * away);
  v_glow = smoothstep(0.0, 0.35, length(normal) > 0.5 ? dot(normal, toEye) : 1.0) * smoothstep(32.0, 128.0, away) * 0.85;
  vec2 corner = (a_uv * 2.0 - 1.0) * size * step(0.001, v_glow);
  v_world += toEye * forward + screenAxis(0) * corner.x - screenAxis(1) * corner.y;`,
};

export function vertexOf({ deforms, sprite }: Pick<Material, 'deforms' | 'sprite'>): string {
  return `
in vec3 a_position, a_normal, a_lightmapUv;
in vec2 a_uv;
in vec4 a_color;
in float a_mover;
uniform vec3 u_movers[${LEVEL_LIMITS.movers + 1}];
// Quaternions.
uniform vec4 u_turns[${LEVEL_LIMITS.movers + 1}];
uniform vec4 u_deforms[${Math.max(1, deforms.length) * 2}];
uniform float u_lightmapsAcross;
out vec3 v_world, v_atlasUv;
out vec2 v_uv, v_lightmapUv, v_reflectionUv;
out vec4 v_color;
out float v_glow;

vec3 turned(vec3 vector, vec4 turn) {
  return vector + 2.0 * cross(turn.xyz, cross(turn.xyz, vector) + turn.w * vector);
}

// Right or up on the screen, as a direction in the map.
vec3 screenAxis(int row) {
  return normalize(vec3(u_viewProjection[0][row], u_viewProjection[1][row], u_viewProjection[2][row]));
}

void main() {
  vec3 position = a_position, normal = a_normal;
  float cycles, height;
  ${deforms.map((deform, index) => deformSource(deform, index, sprite !== undefined)).join('\n  ')}
  v_world = turned(position, u_turns[int(a_mover)]) + u_movers[int(a_mover)];
  normal = turned(normal, u_turns[int(a_mover)]);
  vec3 toEye = normalize(u_eye - v_world);
  v_glow = 1.0;
  ${sprite ? SPRITES[sprite] : ''}
  v_uv = a_uv;
  v_lightmapUv = a_lightmapUv.xy;
  v_color = a_color;
  float row = floor((a_lightmapUv.z + 0.5) / u_lightmapsAcross);
  vec2 page = vec2(a_lightmapUv.z - row * u_lightmapsAcross, row);
  v_atlasUv = vec3((page + clamp(a_lightmapUv.xy, 0.0, 1.0)) / u_lightmapsAcross, a_lightmapUv.z);
  v_reflectionUv = 0.5 + reflect(-toEye, normal).yz * vec2(0.5, -0.5);
  gl_Position = project(v_world);
}`;
}

import { Paint, Part } from '../gl/paint.ts';
import { Shape } from '../gl/shape.ts';
import type { Solid } from './solids.ts';

const VERTEX = `
in vec3 a_position;
out vec3 v_world;
void main() {
  v_world = a_position;
  gl_Position = project(a_position);
}`;

const RIPPLE = `
in vec3 v_world;
float ripple(vec2 at, float time) {
  at += 0.7 * sin(at.yx * 1.3 + time);
  return sin(at.x + time * 0.6) * sin(at.y * 1.4 - time * 0.4);
}`;

/** Beyond `u_shallows` there is no seabed to show through. */
const WATER = `${RIPPLE}
uniform vec4 u_shallows;
void main() {
  vec3 toEye = u_eye - v_world;
  float range = length(toEye);
  float wave = ripple(v_world.xy * 0.04, u_seconds) * max(0.0, 1.0 - range / 2600.0);
  float glance = 1.0 - abs(toEye.z) / range;
  vec3 color = mix(vec3(0.01, 0.08, 0.28), vec3(0.03, 0.22, 0.42), glance * glance * glance + wave * 0.22);
  color += vec3(0.12, 0.22, 0.2) * falloff(0.1, 0.0, abs(wave - 0.4));
  vec2 beyond = abs(v_world.xy - u_shallows.xy) - u_shallows.zw;
  float depth = clamp(1.0 + max(beyond.x, beyond.y) / 200.0, 0.0, 1.0);
  fragment = finish(fogged(color, v_world), max(depth, 0.72 + 0.24 * glance));
}`;

const LAVA = `${RIPPLE}
void main() {
  float crust = abs(ripple(v_world.xy * 0.05, u_seconds * 0.5) + 0.4 * ripple(v_world.yx * 0.13, u_seconds * 0.3));
  vec3 color = mix(vec3(1.0, 0.85, 0.25), vec3(1.0, 0.3, 0.05), smoothstep(0.0, 0.3, crust));
  fragment = finish(mix(color, vec3(0.42, 0.08, 0.14), smoothstep(0.25, 0.75, crust)), 1.0);
}`;

/** The sea is drawn this far, which is well into the fog. */
const HORIZON = 13_000;

function sheet({ min, max }: Solid, margin: number): Shape {
  const [west, south, east, north, z] = [
    min[0] - margin,
    min[1] - margin,
    max[0] + margin,
    max[1] + margin,
    max[2],
  ];
  const data = Float32Array.of(west, south, z, east, south, z, east, north, z, west, north, z);
  return new Shape({ a_position: { size: 3, data } }, Uint16Array.of(0, 1, 2, 0, 2, 3));
}

export function createPool(pool: Solid, isSea: boolean, order: number): Part {
  const { min, max, block } = pool;
  if (block.material === 'lava')
    return new Part(sheet(pool, 0), new Paint({ vertex: VERTEX, fragment: LAVA }));
  const [halfX, halfY] = isSea ? [(max[0] - min[0]) / 2, (max[1] - min[1]) / 2] : [HORIZON, HORIZON];
  const uniforms = {
    u_shallows: Float32Array.of((min[0] + max[0]) / 2, (min[1] + max[1]) / 2, halfX, halfY),
  };
  const paint = new Paint({ vertex: VERTEX, fragment: WATER, uniforms, blend: 'alpha', doubleSided: true });
  return new Part(sheet(pool, isSea ? HORIZON : 0), paint, order);
}

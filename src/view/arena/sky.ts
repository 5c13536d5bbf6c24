import { Paint, Part } from '../gl/paint.ts';
import { Shape } from '../gl/shape.ts';
import { TAU } from '../math/easing.ts';
import type { Triple } from '../math/vec3.ts';
import { Modeller } from './modeller.ts';
import type { Mood } from './moods.ts';
import { between, dot, heading, scaled, UP } from './triples.ts';

const SKY_VERTEX = `
in vec3 a_position, a_color;
out vec3 v_color;
void main() {
  v_color = a_color;
  gl_Position = projectSky(a_position);
}`;

const SKY_FRAGMENT = `
in vec3 v_color;
void main() {
  fragment = finish(v_color, 1.0);
}`;

/** `a_color` holds the place along the curtain, the share of its height, and its strength. */
const AURORA_VERTEX = `
in vec3 a_position, a_color;
out vec2 v_glow;
void main() {
  float along = a_color.x;
  float ripple = sin(along * 9.0 + u_seconds * 0.35) + 0.5 * sin(along * 23.0 - u_seconds * 0.5);
  float rays = 0.75 + 0.15 * sin(along * 97.0 + u_seconds * 0.9) + 0.2 * sin(along * 41.0 - u_seconds * 0.6);
  v_glow = vec2(a_color.y, a_color.z * rays);
  gl_Position = project(a_position + vec3(0.0, 0.0, ripple * 330.0));
}`;

const AURORA_FRAGMENT = `
in vec2 v_glow;
void main() {
  float fade = 1.0 - v_glow.x;
  vec3 color = mix(vec3(0.85, 0.25, 1.0), vec3(0.15, 1.0, 0.55), fade * fade);
  fragment = finish(color, min(1.0, v_glow.x * 12.0) * fade * v_glow.y);
}`;

/** The colour of the sky is worked out at these heights, in degrees, and blended between them. */
const SKY_RINGS = [-90, 0, 3, 6, 10, 14, 18, 22, 26, 30, 35, 40, 45, 50, 58, 70, 90];
const SKY_SPOKES = 48;
const AURORA_STEPS = 120;
const AURORA_DISTANCE = 12_500;
/** Each curtain's first heading, its sweep, and the height of its hem, in radians. */
const CURTAINS = [
  [-0.9, 2.4, 0.2],
  [1.3, 2.6, 0.27],
  [3.3, 2.2, 0.17],
  [-0.4, 1.9, 0.5],
  [2.6, 1.8, 0.55],
];

function shapeOf({ positions, colors, indices, vertexCount }: Modeller): Shape {
  const attributes = {
    a_position: { size: 3, data: positions.subarray(0, 3 * vertexCount) },
    a_color: { size: 3, data: colors.subarray(0, 3 * vertexCount) },
  };
  return new Shape(attributes, Uint16Array.from(indices));
}

function skyColor(mood: Mood, direction: Triple): Triple {
  const height = Math.max(0, direction[2]);
  const clear =
    height < 0.24
      ? between(mood.fogColor, mood.lowSky, height / 0.24)
      : between(mood.lowSky, mood.highSky, Math.min(1, (height - 0.24) / 0.5));
  return between(
    clear,
    mood.sunGlow,
    0.85 * Math.max(0, dot(direction, mood.sunDirection)) ** 14 * Math.min(1, height * 8),
  );
}

export function createSky(mood: Mood, order: number): Part {
  const model = new Modeller();
  for (const pitch of SKY_RINGS) {
    for (let spoke = 0; spoke <= SKY_SPOKES; spoke++) {
      const direction = heading((-spoke / SKY_SPOKES) * TAU, (pitch * Math.PI) / 180);
      model.vertex(direction, UP, skyColor(mood, direction));
    }
  }
  model.stitch(0, SKY_SPOKES + 1);
  return new Part(shapeOf(model), new Paint({ vertex: SKY_VERTEX, fragment: SKY_FRAGMENT }), order);
}

export function createAurora(order: number): Part {
  const model = new Modeller();
  for (const [start, sweep, hem] of CURTAINS) {
    const first = model.vertexCount;
    for (const top of [0, 1]) {
      for (let step = 0; step <= AURORA_STEPS; step++) {
        const share = step / AURORA_STEPS;
        const yaw = start + sweep * share;
        const direction = heading(yaw + 0.06 * top, hem + 0.07 * Math.sin(yaw * 2.3 + hem * 20) + 0.3 * top);
        model.vertex(scaled(direction, AURORA_DISTANCE), UP, [
          yaw + hem * 9,
          top,
          0.85 * Math.sin(share * Math.PI),
        ]);
      }
    }
    model.stitch(first, AURORA_STEPS + 1);
  }
  const paint = new Paint({
    vertex: AURORA_VERTEX,
    fragment: AURORA_FRAGMENT,
    blend: 'add',
    doubleSided: true,
  });
  return new Part(shapeOf(model), paint, order);
}

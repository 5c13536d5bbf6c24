import { UniformGroup } from 'pixi.js';
import type { Atmosphere } from '../level-view.ts';
import type { Vec3 } from '../math/vec3.ts';

const values = {
  u_viewProjection: new Float32Array(16),
  u_eye: new Float32Array(3),
  u_seconds: 0,
  u_inverseGamma: 1,
  u_sunDirection: new Float32Array(3),
  u_sunColor: new Float32Array(3),
  u_skyColor: new Float32Array(3),
  u_groundColor: new Float32Array(3),
  u_fogColor: new Float32Array(3),
  u_fogRange: new Float32Array(2),
};

/** What is the same for every mesh in a frame. Being static, it is uploaded once to each program. */
export const sceneUniforms = new UniformGroup(values, true);

export function setSceneUniforms(
  camera: { viewProjection: Float32Array; position: Vec3 },
  atmosphere: Atmosphere,
  seconds: number,
  gamma: number,
): void {
  values.u_viewProjection.set(camera.viewProjection);
  camera.position.writeTo(values.u_eye);
  values.u_seconds = seconds;
  values.u_inverseGamma = 1 / gamma;
  values.u_sunDirection.set(atmosphere.sunDirection);
  values.u_sunColor.set(atmosphere.sunColor);
  values.u_skyColor.set(atmosphere.skyColor);
  values.u_groundColor.set(atmosphere.groundColor);
  values.u_fogColor.set(atmosphere.fogColor);
  values.u_fogRange.set(atmosphere.fogRange);
  sceneUniforms.update();
}

const SHARED = `#version 300 es
precision highp float;
uniform vec3 u_eye, u_sunDirection, u_sunColor, u_skyColor, u_groundColor, u_fogColor;
uniform vec2 u_fogRange;
uniform float u_seconds, u_inverseGamma;

// 0 at \`high\`, rising to 1 at \`low\`. smoothstep is undefined unless its first edge is the lower.
float falloff(float high, float low, float value) {
  return smoothstep(0.0, 1.0, (high - value) / max(high - low, 1e-6));
}

// atan is undefined at the origin.
float angleOf(vec2 point) {
  return atan(point.y, point.x == 0.0 ? 1e-9 : point.x);
}

vec3 daylight(vec3 normal, float sunShare) {
  vec3 ambient = mix(u_groundColor, u_skyColor, normal.z * 0.5 + 0.5);
  return ambient + u_sunColor * max(dot(normal, u_sunDirection), 0.0) * sunShare;
}

float fogAt(vec3 world) {
  return clamp((distance(world, u_eye) - u_fogRange.x) / (u_fogRange.y - u_fogRange.x), 0.0, 1.0);
}
`;

export const VERTEX_PRELUDE = `${SHARED}
uniform mat4 u_viewProjection;

vec4 project(vec3 world) {
  return u_viewProjection * vec4(world, 1.0);
}

vec4 projectSky(vec3 direction) {
  vec4 clip = u_viewProjection * vec4(direction, 0.0);
  return vec4(clip.xy, clip.w * 0.999999, clip.w);
}
`;

export const FRAGMENT_PRELUDE = `${SHARED}
out vec4 fragment;

vec3 fogged(vec3 color, vec3 world) {
  return mix(color, u_fogColor, fogAt(world));
}

vec4 finish(vec3 color, float alpha) {
  if (u_inverseGamma != 1.0) color = pow(max(color, 0.0), vec3(u_inverseGamma));
  return vec4(color * alpha, alpha);
}
`;

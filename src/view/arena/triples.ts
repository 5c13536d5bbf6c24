// Arithmetic on points and colours for building models. It allocates, so none of it runs in a frame.

import { mix } from '../../sim/math/hash.ts';
import type { Triple } from '../math/vec3.ts';

export const ORIGIN: Triple = [0, 0, 0];
export const FORWARD: Triple = [1, 0, 0];
export const UP: Triple = [0, 0, 1];

/** `a + b * times`. */
export function plus(a: Triple, b: Triple, times = 1): Triple {
  return [a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times];
}

export function minus(a: Triple, b: Triple): Triple {
  return plus(a, b, -1);
}

export function scaled(a: Triple, times: number): Triple {
  return [a[0] * times, a[1] * times, a[2] * times];
}

export function between(a: Triple, b: Triple, share: number): Triple {
  return plus(a, minus(b, a), share);
}

export function dot(a: Triple, b: Triple): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: Triple, b: Triple): Triple {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function lengthOf(a: Triple): number {
  return Math.sqrt(dot(a, a));
}

export function unit(a: Triple): Triple {
  return scaled(a, 1 / (lengthOf(a) || 1));
}

export function normalOf(corners: readonly Triple[]): Triple {
  return unit(cross(minus(corners[1], corners[0]), minus(corners[2], corners[0])));
}

export function centreOf(points: readonly Triple[]): Triple {
  return scaled(
    points.reduce((sum, point) => plus(sum, point)),
    1 / points.length,
  );
}

/** Two unit vectors across a direction: the first is level, and the second leans upward. */
export function axesAcross(direction: Triple): [Triple, Triple] {
  const level: Triple = Math.abs(direction[2]) > 0.999 ? [1, 0, 0] : unit(cross(UP, direction));
  return [level, cross(direction, level)];
}

/** A unit vector, from angles in radians. */
export function heading(yaw: number, pitch = 0): Triple {
  return [Math.cos(yaw) * Math.cos(pitch), Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch)];
}

/** From 0 to 1, and always the same for the same whole numbers, so an arena looks alike on every visit. */
export function chance(a: number, b = 0, c = 0): number {
  return (mix(a + mix(b + mix(c + 1))) >>> 0) / 2 ** 32;
}

export function series<Item>(count: number, make: (index: number) => Item): Item[] {
  const items: Item[] = [];
  for (let index = 0; index < count; index++) items.push(make(index));
  return items;
}

import { FULL_TURN, wrapAngle } from '../../sim/math/angle.ts';
import type { Angle } from '../../sim/math/fixed.ts';

export const TAU = Math.PI * 2;

export function toRadians(angle: Angle): number {
  return (angle * TAU) / FULL_TURN;
}

export function toAngle(radians: number): Angle {
  return wrapAngle(Math.round((radians * FULL_TURN) / TAU));
}

/** In radians, the short way round. */
export function mixAngles(from: Angle, to: Angle, share: number): number {
  return toRadians(from + wrapAngle(to - from) * share);
}

export function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

/** Moves by at most `step`, and never past the goal. */
export function approach(value: number, goal: number, step: number): number {
  return value < goal ? Math.min(value + step, goal) : Math.max(value - step, goal);
}

/** The share of a gap that is left after `seconds`. Easing by it is the same at any frame rate. */
export function decay(seconds: number, halfLifeSeconds: number): number {
  return 0.5 ** (seconds / halfLifeSeconds);
}

import type { Deform, Stage, UvChange, Wave } from '../../level/quake/scenery.ts';
import type { Turn } from '../../sim/level-data.ts';
import { clamp } from '../../sim/math/fixed.ts';
import { toRadians } from '../math/easing.ts';

const TURN = 2 * Math.PI;

function swingOf(shape: string, cycles: number): number {
  const part = cycles - Math.floor(cycles);
  switch (shape) {
    case 'square':
      return part < 0.5 ? 1 : -1;
    case 'triangle':
      return Math.abs(((part + 0.75) % 1) * 4 - 2) - 1;
    case 'sawtooth':
      return part;
    case 'inversesawtooth':
      return 1 - part;
    case 'noise':
      return 0.5 * Math.sin(cycles * 2.1) * Math.sin(cycles * 5.3);
    default:
      return Math.sin(part * TURN);
  }
}

function heightOf(wave: Wave, seconds: number): number {
  return wave.base + wave.amplitude * swingOf(wave.shape, wave.phase + seconds * wave.hertz);
}

/** Turns and resizes about the middle of the image. The transform's rows are at `at` and `at + 4`. */
function turn(to: Float32Array, at: number, cosine: number, sine: number): void {
  for (let column = 0; column < 3; column++) {
    const middle = column === 2 ? 0.5 : 0;
    const u = to[at + column] - middle;
    const v = to[at + 4 + column] - middle;
    to[at + column] = u * cosine - v * sine + middle;
    to[at + 4 + column] = u * sine + v * cosine + middle;
  }
}

function applyChange(to: Float32Array, at: number, change: UvChange, seconds: number): void {
  switch (change.kind) {
    case 'scale':
      for (let column = 0; column < 3; column++) {
        to[at + column] *= change.u;
        to[at + 4 + column] *= change.v;
      }
      break;
    case 'scroll':
      to[at + 2] += (change.u * seconds) % 1;
      to[at + 6] += (change.v * seconds) % 1;
      break;
    case 'rotate': {
      const angle = (-change.degreesPerSecond * seconds * TURN) / 360;
      turn(to, at, Math.cos(angle), Math.sin(angle));
      break;
    }
    case 'stretch':
      turn(to, at, 1 / (heightOf(change.wave, seconds) || 1), 0);
  }
}

/** Writes a stage's transform and colour at a moment, as the shader reads them. */
export function writeStage(
  to: Float32Array,
  at: number,
  { uvChanges, color, alpha }: Stage,
  seconds: number,
): void {
  to.fill(0, at, at + 8).fill(1, at + 8, at + 12);
  to[at] = to[at + 5] = 1;
  for (let index = 0; index < uvChanges.length; index++) applyChange(to, at, uvChanges[index], seconds);
  if (Array.isArray(color)) to.set(color, at + 8);
  else if (typeof color !== 'string') to.fill(clamp(heightOf(color, seconds), 0, 1), at + 8, at + 11);
  if (typeof alpha !== 'string')
    to[at + 11] = clamp(typeof alpha === 'number' ? alpha : heightOf(alpha, seconds), 0, 1);
}

/** Writes a deform at a moment, as the shader reads it. Whole cycles are dropped here, where numbers are exact. */
export function writeDeform(to: Float32Array, at: number, deform: Deform, seconds: number): void {
  const { base, amplitude, phase, hertz } = deform.wave;
  to[at] = base;
  to[at + 1] = amplitude;
  to[at + 2] = (phase + seconds * hertz) % 1;
  if (deform.kind === 'move') to.set(deform.direction, at + 4);
  else to[at + 3] = deform.spread;
}

/** Writes the quaternion for an angle in radians about the model's own axis, and then its yaw. */
export function writeTurn(to: Float32Array, at: number, { axis, yaw }: Turn, angle: number): void {
  const sine = Math.sin(angle / 2);
  const w = Math.cos(angle / 2);
  const x = axis === 0 ? sine : 0;
  const y = axis === 1 ? sine : 0;
  const z = axis === 2 ? sine : 0;
  const yawSine = Math.sin(toRadians(yaw) / 2);
  const yawCosine = Math.cos(toRadians(yaw) / 2);
  to[at] = yawCosine * x - yawSine * y;
  to[at + 1] = yawCosine * y + yawSine * x;
  to[at + 2] = yawCosine * z + yawSine * w;
  to[at + 3] = yawCosine * w - yawSine * z;
}

export function frameOf({ images, framesPerSecond }: Stage, seconds: number): number {
  return images[Math.floor(Math.abs(seconds) * framesPerSecond) % images.length];
}

import type { Stage, UvChange, Wave } from '../../level/quake/scenery.ts';
import { clamp } from '../../sim/math/fixed.ts';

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
  else if (color !== 'vertex') to.fill(clamp(heightOf(color, seconds), 0, 1), at + 8, at + 11);
  if (typeof alpha !== 'string')
    to[at + 11] = clamp(typeof alpha === 'number' ? alpha : heightOf(alpha, seconds), 0, 1);
}

export function frameOf({ images, framesPerSecond }: Stage, seconds: number): number {
  return images[Math.floor(Math.abs(seconds) * framesPerSecond) % images.length];
}

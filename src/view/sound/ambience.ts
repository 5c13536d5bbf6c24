// What each kind of place sounds like when nobody is in it, as a stereo loop.

import { randomBelow, randomStateFor } from '../../sim/math/hash.ts';
import type { Place } from './themes.ts';

export const AMBIENCE_SAMPLE_RATE = 22_050;
const SECONDS = 19;
const LENGTH = SECONDS * AMBIENCE_SAMPLE_RATE;
const RADIANS_PER_HERTZ = (2 * Math.PI) / AMBIENCE_SAMPLE_RATE;
const SAMPLES_PER_STEP = 4096;

/** Noise in a band round `hertz`, which swells and rises so many `times` a loop. A narrow one whistles. */
type Wash = [hertz: number, width: number, level: number, times: number];
/** A tone that glides between two pitches and dies away, so many `times` a loop, somewhere between the ears. */
type Call = [hertz: number, toHertz: number, seconds: number, level: number, times: number];

// biome-ignore format: a row for each sound
const AMBIENCES: Record<Place, { washes: Wash[]; calls: Call[] }> = {
  /** A breeze, a generator and a radio. */
  morning: {
    washes: [[520, 0.8, 0.1, 3], [110, 0.04, 0.05, 0]],
    calls: [[1760, 1760, 0.09, 0.025, 5], [1320, 1320, 0.14, 0.025, 3]],
  },
  /** A gale down a valley, with lava bubbling under it. */
  sunset: {
    washes: [[380, 0.9, 0.1, 2], [900, 0.05, 0.035, 3], [70, 0.8, 0.07, 5]],
    calls: [[130, 330, 0.09, 0.06, 14]],
  },
  /** Waves, drips and a whale. */
  aurora: {
    washes: [[1000, 1.3, 0.08, 4], [240, 1, 0.08, 3]],
    calls: [[700, 1500, 0.05, 0.035, 11], [210, 340, 2.4, 0.07, 1], [390, 250, 2, 0.06, 1]],
  },
  /** A still evening, with chimes and an owl. */
  dusk: {
    washes: [[420, 0.7, 0.1, 2], [2600, 1, 0.012, 5]],
    calls: [[2093, 2093, 1.1, 0.018, 4], [1568, 1568, 1.3, 0.018, 4], [410, 370, 0.5, 0.06, 2]],
  },
  /** A draught and drips in a stone hall. */
  hall: {
    washes: [[190, 0.3, 0.11, 2], [640, 0.06, 0.03, 3]],
    calls: [[900, 1700, 0.06, 0.03, 8]],
  },
};

type Random = () => number;

function* wash(samples: Float32Array, [hertz, width, level, times]: Wash, random: Random): Generator<void> {
  const noise = samples.map(() => random() * 2 - 1);
  const gain = level * Math.sqrt(width / (hertz * RADIANS_PER_HERTZ));
  const phase = random();
  let [low, band] = [0, 0];
  // The filter starts on the loop's last second, so that the end runs on into the start.
  for (let at = -AMBIENCE_SAMPLE_RATE; at < LENGTH; at++) {
    const turn = (2 * Math.PI * at) / LENGTH;
    const swell = 0.7 + 0.2 * Math.sin(turn * times + phase) + 0.1 * Math.sin(turn * times * 3);
    const pitch = hertz * RADIANS_PER_HERTZ * (0.3 + swell);
    low += pitch * band;
    band += pitch * (noise[(at + LENGTH) % LENGTH] - low - width * band);
    if (at >= 0) samples[at] += band * gain * swell;
    if (at % SAMPLES_PER_STEP === 0) yield;
  }
}

function call([left, right]: Float32Array[], [hertz, toHertz, seconds, level]: Call, random: Random): void {
  const start = Math.floor(random() * LENGTH);
  const side = random();
  const length = seconds * AMBIENCE_SAMPLE_RATE;
  const attack = hertz === toHertz ? 60 : length / 4;
  for (let at = 0, phase = 0; at < length; at++) {
    phase += (hertz + ((toHertz - hertz) * at) / length) * RADIANS_PER_HERTZ;
    const sample = Math.sin(phase) * level * Math.min(1, at / attack) * (1 - at / length) ** 2;
    left[(start + at) % LENGTH] += sample * (1 - side);
    right[(start + at) % LENGTH] += sample * side;
  }
}

export function* ambienceOf(place: Place): Generator<void, Float32Array<ArrayBuffer>[]> {
  const source = { random: randomStateFor(1) };
  const random = () => randomBelow(source, 1 << 15) / (1 << 15);
  const channels = [new Float32Array(LENGTH), new Float32Array(LENGTH)];
  const { washes, calls } = AMBIENCES[place];
  for (const each of washes) for (const samples of channels) yield* wash(samples, each, random);
  for (const each of calls) for (let nth = 0; nth < each[4]; nth++) yield call(channels, each, random);
  return channels;
}

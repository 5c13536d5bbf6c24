import type { MoodName } from '../../level/arenas/scenery.ts';
import type { Atmosphere } from '../level-view.ts';
import { rgb } from '../math/color.ts';
import type { Triple } from '../math/vec3.ts';
import { heading } from './triples.ts';

export interface Mood extends Atmosphere {
  /** The sky, a little above the fog at the horizon and then overhead. */
  lowSky: Triple;
  highSky: Triple;
  sunGlow: Triple;
  /** Stars and an aurora instead of clouds, and a moon for a sun. */
  night: boolean;
  /** How strongly lamps light what is around them. */
  lampPower: number;
}

const DEGREE = Math.PI / 180;

// The sun stands near the north-south line, so that it is in neither team's eyes.
export const MOODS: Record<MoodName, Mood> = {
  morning: {
    sunDirection: heading(-68 * DEGREE, 40 * DEGREE),
    sunColor: [0.42, 0.32, 0.08],
    skyColor: [0.68, 0.76, 0.94],
    groundColor: [0.98, 0.96, 1.0],
    fogColor: rgb(0xcdeeff),
    fogRange: [700, 13_000],
    lowSky: rgb(0x7fd0ff),
    highSky: rgb(0x2b86f0),
    sunGlow: rgb(0xfff8dc),
    night: false,
    lampPower: 0.4,
  },
  sunset: {
    sunDirection: heading(102 * DEGREE, 25 * DEGREE),
    // Golden, since Coral is lost on pink snow.
    sunColor: [0.68, 0.48, 0.02],
    skyColor: [0.67, 0.71, 0.87],
    groundColor: [0.88, 0.85, 0.88],
    fogColor: rgb(0xffd0a6),
    fogRange: [700, 13_000],
    lowSky: rgb(0xff9fa6),
    highSky: rgb(0x6a66d8),
    sunGlow: rgb(0xffe9a0),
    night: false,
    lampPower: 0.6,
  },
  aurora: {
    sunDirection: heading(-110 * DEGREE, 34 * DEGREE),
    sunColor: [0.26, 0.38, 0.24],
    skyColor: [0.52, 0.57, 0.82],
    groundColor: [0.82, 0.76, 0.86],
    fogColor: rgb(0x35599c),
    fogRange: [600, 11_000],
    lowSky: rgb(0x24317c),
    highSky: rgb(0x0e1040),
    sunGlow: rgb(0x5f86c8),
    night: true,
    lampPower: 0.8,
  },
  dusk: {
    sunDirection: heading(-80 * DEGREE, 22 * DEGREE),
    sunColor: [0.44, 0.24, 0.16],
    skyColor: [0.62, 0.62, 0.88],
    groundColor: [0.92, 0.78, 0.88],
    fogColor: rgb(0xf5a8cf),
    fogRange: [700, 12_000],
    lowSky: rgb(0x9a6ee0),
    highSky: rgb(0x2c2c94),
    sunGlow: rgb(0xffc6b0),
    night: false,
    lampPower: 0.9,
  },
};

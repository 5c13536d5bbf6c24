import { expect, test } from 'vitest';
import { inOneGo } from '../../../src/sim/in-one-go.ts';
import { AMBIENCE_SAMPLE_RATE, ambienceOf } from '../../../src/view/sound/ambience.ts';
import { compose, MUSIC_SAMPLE_RATE } from '../../../src/view/sound/music.ts';
import { COMMON_SOUNDS, VARIANTS, variantOf } from '../../../src/view/sound/recipes.ts';

const peakOf = (samples) => samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);

/** Never silent, never clipping, and with no larger step at the seam than just before it. */
function expectSeamless(loop, sampleRate) {
  for (let at = 0; at < loop.length; at += sampleRate)
    expect(peakOf(loop.subarray(at, at + sampleRate))).toSatisfy((peak) => peak > 0.01 && peak < 1);
  const end = loop.slice(-500);
  const steps = end.subarray(1).map((sample, at) => sample - end[at]);
  expect(Math.abs(loop[0] - loop.at(-1))).toBeLessThanOrEqual(1.5 * peakOf(steps));
}

test.each([
  ['lobby', 16 * 6 * 0.23],
  ['lastPenguin', 8 * 8 * 0.18],
  ['morning', 16 * 8 * 0.24],
  ['sunset', 16 * 6 * 0.27],
  ['aurora', 12 * 8 * 0.3],
  ['dusk', 16 * 8 * 0.23],
  ['hall', 12 * 8 * 0.26],
])('the %s theme has whole bars, and loops without a click', (theme, seconds) => {
  const [loop] = inOneGo(compose(theme));
  expect(loop.length / MUSIC_SAMPLE_RATE).toBeCloseTo(seconds, 2);
  expectSeamless(loop, MUSIC_SAMPLE_RATE);
});

test.each(['morning', 'sunset', 'aurora', 'dusk', 'hall'])(
  'the %s ambience loops without a click',
  (place) => {
    for (const loop of inOneGo(ambienceOf(place))) expectSeamless(loop, AMBIENCE_SAMPLE_RATE);
  },
);

test('the variants of a common sound all differ', () => {
  for (const name of COMMON_SOUNDS) {
    const variants = Array.from({ length: VARIANTS }, (_, nth) => JSON.stringify(variantOf(name, nth)));
    expect(new Set(variants).size, name).toBe(VARIANTS);
  }
});

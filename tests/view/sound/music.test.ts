import { expect, test } from 'vitest';
import { compose, MUSIC_SAMPLE_RATE } from '../../../src/view/sound/music.ts';

test.each([
  ['lobby', 16 * 6 * 0.23],
  ['lastPenguin', 8 * 8 * 0.18],
])(
  'the %s theme has whole bars, is never silent, does not clip, and loops without a click',
  (theme, seconds) => {
    const loop = compose(theme);
    expect(loop.length / MUSIC_SAMPLE_RATE).toBeCloseTo(seconds, 2);
    for (let at = 0; at < loop.length; at += MUSIC_SAMPLE_RATE) {
      const peak = loop
        .subarray(at, at + MUSIC_SAMPLE_RATE)
        .reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
      expect(peak).toSatisfy((value) => value > 0.01 && value < 1);
    }
    expect(Math.abs(loop[0] - loop.at(-1))).toBeLessThan(0.02);
  },
);

import { expect, test } from 'vitest';
import { figuresOf } from '../../bench/calibration/figures.ts';
import { runInLab } from '../../bench/calibration/in-lab.ts';
import { CALIBRATION } from '../../bench/calibration/trials.ts';

// What Chromium 156 did in the benchmark's `calibration`.
test.each([
  ['the reference link', 'wirePacketsPerSecond', 121],
  ['300 ms, 20% loss', 'arrivedShare', 0.42],
  ['300 ms, 20% loss', 'p95AgeMs', 1571],
  ['300 ms, 20% loss, 10 a second', 'p95AgeMs', 155],
  ['cuts of 2 s', 'recoveryMs', 1135],
  ['cuts of 4 s', 'recoveryMs', 1995],
  ['a transfer at 1% loss', 'medianAgeMs', 323],
  ['a transfer at 5% loss', 'transferBytesPerSecond', 37_000],
])('on "%s", the model\'s %s is within a quarter of %d', (name, figure, measured) => {
  const trial = CALIBRATION.find((each) => each.name === name);
  const outcomes = [1, 2].map((seed) => runInLab(trial, 60_000, seed));
  const modelled = figuresOf(outcomes, trial.transfers ? [0] : [0, 1])[figure];
  expect(Math.abs(modelled / measured - 1)).toBeLessThan(0.25);
});

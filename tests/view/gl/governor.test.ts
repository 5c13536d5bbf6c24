import { expect, test } from 'vitest';
import { Governor } from '../../../src/view/gl/governor.ts';

/** Runs a 60 Hz display on which a frame costs `costMs(scale, seconds)`, and returns each frame's scale. */
function run(seconds, costMs) {
  const governor = new Governor();
  const scales = [];
  for (let nowMs = 0; nowMs < seconds * 1000; ) {
    const frameMs = Math.max(1000 / 60, costMs(governor.scale, nowMs / 1000));
    governor.countFrame(frameMs);
    scales.push(governor.scale);
    nowMs += frameMs;
  }
  return scales;
}

const changes = (scales) => scales.filter((scale, at) => at > 0 && scale !== scales[at - 1]).length;

test('a slow device drops its resolution until it keeps up', () => {
  expect(run(8, (scale) => 40 * scale * scale).at(-1)).toBe(0.7);
});

test('hiccups and a hidden tab cost no resolution', () => {
  expect(changes(run(60, (_, seconds) => (seconds % 10 < 0.02 ? 400 : 5)))).toBe(0);
  expect(changes(run(60, (_, seconds) => (seconds % 10 < 1 ? 3000 : 5)))).toBe(0);
});

test('the resolution comes back when the load has passed', () => {
  const scales = run(90, (scale, seconds) => (seconds < 10 ? 40 : 10) * scale * scale);
  expect([Math.min(...scales), scales.at(-1)]).toEqual([0.7, 1]);
});

test('a device on the edge does not go back and forth', () => {
  expect(changes(run(600, (scale) => 24 * scale * scale))).toBeLessThan(15);
});

test('a 30 Hz display keeps its full resolution', () => {
  const scales = run(60, () => 1000 / 30);
  expect(new Set(scales.slice(30 * 12))).toEqual(new Set([1]));
});

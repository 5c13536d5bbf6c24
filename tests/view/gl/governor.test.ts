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

/** The scale at each time, on a display that shows a frame only at a refresh. */
function runOn(hertzAt, seconds, costMs) {
  const governor = new Governor();
  const frames = [];
  for (let now = 0; now < seconds; ) {
    const refreshMs = 1000 / hertzAt(now);
    const frameMs = refreshMs * Math.ceil(costMs(governor.scale, now) / refreshMs);
    governor.countFrame(frameMs);
    now += frameMs / 1000;
    frames.push({ now, scale: governor.scale });
  }
  return frames;
}

const lastBlurred = (frames) => frames.findLast(({ scale }) => scale < 1)?.now ?? 0;
const LOADS = {
  pixels: (scale) => 70 * scale * scale,
  processor: () => 90,
  both: (scale) => 45 + 200 * scale,
};

test.each([24, 30, 50, 60, 75, 90, 120, 144])('at %i Hz it is sharp within 20 s of any dip', (hertz) => {
  for (const [name, load] of Object.entries(LOADS)) {
    for (const from of [0, 3, 30]) {
      for (const seconds of [0.5, 2, 6, 15, 47, 200]) {
        const end = from + seconds;
        const cost = (scale, now) => (now >= from && now < end ? load(scale) : 4);
        const late = lastBlurred(runOn(() => hertz, end + 600, cost)) - end;
        expect(late, `${name} for ${seconds} s from ${from} s`).toBeLessThan(20);
      }
    }
  }
});

test('a battery saver that halves the rate costs less than 20 s of sharpness', () => {
  const frames = runOn(
    (now) => (now < 30 ? 60 : 30),
    600,
    () => 4,
  );
  expect(lastBlurred(frames)).toBeLessThan(50);
});

test('a device that needs fewer pixels spends under 5% of its time trying more', () => {
  const frames = runOn(
    () => 60,
    600,
    (scale) => 30 * scale * scale,
  );
  const slowFrames = frames.filter(({ scale }) => scale > 0.7).length;
  expect(slowFrames / 30).toBeLessThan(0.05 * 600);
});

test('a 30 Hz display keeps its full resolution', () => {
  const scales = run(60, () => 1000 / 30);
  expect(new Set(scales.slice(30 * 12))).toEqual(new Set([1]));
});

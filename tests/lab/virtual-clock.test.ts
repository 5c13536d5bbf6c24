import fc from 'fast-check';
import { expect, test } from 'vitest';
import { VirtualClock } from '../../src/lab/virtual-clock.ts';

test('timers fire at their time, in order of time and then of creation, however the time is run', () => {
  // Some share a millisecond, and some share a slot of the wheel from different laps.
  const time = fc
    .tuple(fc.constantFrom(0, 1, 4096, 8192), fc.integer({ min: 0, max: 8 }))
    .map(([baseMs, quarters]) => baseMs + quarters / 4);
  const property = fc.property(fc.array(time), fc.array(time, { maxLength: 3 }), (times, steps) => {
    const clock = new VirtualClock();
    const fired = [];
    for (const [index, atMs] of times.entries()) clock.at(atMs, () => fired.push([clock.nowMs, index]));
    for (const stepMs of steps) clock.run(stepMs);
    const due = times.map((atMs, index) => [atMs, index]).filter(([atMs]) => atMs <= clock.nowMs);
    expect(fired).toEqual(steps.length === 0 ? [] : due.toSorted((a, b) => a[0] - b[0]));
  });
  fc.assert(property, { seed: 1 });
});

test('a timer set for the past fires in the same run, and one set for never does not', () => {
  const clock = new VirtualClock();
  const fired = [];
  clock.after(Infinity, () => fired.push('never'));
  clock.after(10.5, () => clock.at(3, () => fired.push(clock.nowMs)));
  clock.run(10.5);
  expect(fired).toEqual([10.5]);
  clock.run(10_000);
  expect(fired).toEqual([10.5]);
});

import { describe, expect, test } from 'vitest';
import { SideChooser } from '../../../src/view/camera/side-chooser.ts';

/** The camera's room on the chosen shoulder, the other one and the centre. */
const OPEN = [80, 80, 80];
const WALL_AT_THE_SHOULDER = [20, 80, 50];

describe.each([30, 60, 144])('at %i frames a second, the camera', (rate) => {
  /** How long `room` must last before the side changes, or Infinity if it stays for 5 s. */
  function secondsToChange(chooser, room) {
    const { side } = chooser;
    for (let frame = 1; frame <= 5 * rate; frame++) {
      chooser.update(room, 1 / rate);
      if (chooser.side !== side) return frame / rate;
    }
    return Number.POSITIVE_INFINITY;
  }

  function expectChangeAfter(seconds, chooser, room) {
    const taken = secondsToChange(chooser, room);
    expect(taken).toBeGreaterThanOrEqual(seconds);
    expect(taken).toBeLessThan(seconds + 1.5 / rate);
  }

  test('changes side once another has had more room for 0.3 s', () => {
    const chooser = new SideChooser();
    expect(secondsToChange(chooser, OPEN)).toBe(Number.POSITIVE_INFINITY);
    expectChangeAfter(0.3, chooser, WALL_AT_THE_SHOULDER);
    expect(chooser.side).toBe(-1);
  });

  test('stays 0.8 s on each new side, even if the old one is better again at once', () => {
    const chooser = new SideChooser();
    expectChangeAfter(0.3, chooser, WALL_AT_THE_SHOULDER);
    expectChangeAfter(0.8, chooser, OPEN);
    expectChangeAfter(0.8, chooser, WALL_AT_THE_SHOULDER);
  });

  test('stays 0.8 s on a side that it snapped to', () => {
    const chooser = new SideChooser();
    chooser.snap(WALL_AT_THE_SHOULDER);
    expect(chooser.side).toBe(-1);
    expectChangeAfter(0.8, chooser, OPEN);
  });
});

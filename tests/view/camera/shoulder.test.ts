import { describe, expect, test } from 'vitest';
import { Button } from '../../../src/sim/command.ts';
import { degrees } from '../../../src/sim/math/angle.ts';
import { opacityAt, ownOpacity } from '../../../src/view/camera/fade.ts';
import { Pivot } from '../../../src/view/camera/pivot.ts';
import { Vec3 } from '../../../src/view/math/vec3.ts';
import { box, FORWARD, floor, REST } from '../../sim/stage.ts';
import { near, triple, watched } from '../viewer.ts';

const EYE = REST + 26;
const WALL_ON_THE_RIGHT = box([-2000, -100, 0], [2000, -15.2, 300]);

describe('the offset', () => {
  test('is 20 right, 75 back and 20 up from the eye', () => {
    expect(triple(watched().lens.position)).toEqual(near([-75, -20, EYE + 20]));
  });

  test('turns with the pitch', () => {
    const { play, lens } = watched();
    play(1, { pitch: degrees(-90) });
    expect(triple(lens.position)).toEqual(near([20, -20, EYE + 75]));
  });

  test('crosses to the other shoulder at 64 units a second', () => {
    const { play, lens, settings } = watched();
    settings.leftShoulder = true;
    play(15);
    expect(lens.position.y).toBeCloseTo(-4, 1);
    play(30);
    expect(lens.position.y).toBeCloseTo(20, 1);
  });

  test('is nothing in first person, and eases out again afterwards', () => {
    const { play, lens, settings } = watched({}, { firstPerson: true });
    expect(triple(lens.position)).toEqual(near([0, 0, EYE]));
    settings.firstPerson = false;
    play(6);
    expect(lens.position.x).toBeCloseTo(-24, 1);
  });
});

describe('a wall behind', () => {
  const parts = { brushes: [floor(), box([-100, -500, 0], [-30, 500, 300])] };

  test('pushes the camera in at once, and it eases out at 64 * 75 / 20 units a second', () => {
    const { play, view } = watched(parts);
    const { offset } = view.director.shoulder;
    play(60, { yaw: degrees(180) });
    expect(offset.y).toBeCloseTo(75, 1);
    play(1);
    expect(offset.y).toBeCloseTo(19.875, 1);
    play(6, { yaw: degrees(180) });
    expect(offset.y).toBeCloseTo(19.875 + 24, 1);
  });

  test('is eased from at the rate for 20 when there is no side offset', () => {
    const { play, view } = watched(parts, { cameraRight: 0 });
    play(6, { yaw: degrees(180) });
    expect(view.director.shoulder.offset.y).toBeCloseTo(19.875 + 24, 1);
  });
});

describe('the side', () => {
  test('is the other shoulder beside a wall', () => {
    expect(watched({ brushes: [floor(), WALL_ON_THE_RIGHT] }).lens.position.y).toBeCloseTo(20, 1);
  });

  test('is the centre when both shoulders are blocked from behind', () => {
    const jambs = [1, -1].map((side) => box([-60, side * 62 - 50, 0], [-20, side * 62 + 50, 300]));
    expect(watched({ brushes: [floor(), ...jambs] }).lens.position.y).toBeCloseTo(0, 1);
  });

  test('does not flicker along a row of posts', () => {
    const posts = Array.from({ length: 20 }, (_, at) => box([at * 160, -40, 0], [at * 160 + 16, -15.2, 300]));
    const { play, view } = watched({ brushes: [floor(), ...posts] }, {}, [-200, 0, REST]);
    const sides = [];
    play(600, FORWARD, () => sides.push(view.director.shoulder.sides.side));
    expect(sides.filter((side, at) => at > 0 && side !== sides[at - 1]).length).toBeLessThanOrEqual(2);
  });

  test('does not flicker while the mouse trembles beside a wall', () => {
    const { play, view } = watched({ brushes: [floor(), WALL_ON_THE_RIGHT] });
    const sides = new Set();
    for (let frame = 0; frame < 240; frame++) {
      play(1, { yaw: degrees(frame & 4 ? 0 : -40) });
      sides.add(view.director.shoulder.sides.side);
    }
    expect(sides.size).toBe(1);
  });

  test('goes back to the chosen shoulder once the wall ends', () => {
    const { play, lens } = watched({ brushes: [floor(), WALL_ON_THE_RIGHT] }, {}, [1900, 0, REST]);
    play(150, FORWARD);
    expect(lens.position.y).toBeCloseTo(-20, 1);
  });
});

describe('the pivot', () => {
  function chase(framesPerSecond, eyeAt, seconds) {
    const pivot = new Pivot();
    const gaps = [];
    for (let frame = 1; frame <= seconds * framesPerSecond; frame++) {
      const eye = new Vec3(eyeAt(frame / framesPerSecond));
      pivot.chase(eye, 38, 1 / framesPerSecond);
      gaps.push(eye.x - pivot.position.x);
    }
    return gaps;
  }

  test.each([30, 60, 144])(
    'trails a runner by where 38 + 38^2 d / 128 is 320, at %i frames a second',
    (rate) => {
      const trail = chase(rate, (seconds) => seconds * 320, 2).at(-1);
      expect(Math.abs(trail - ((320 - 38) * 128) / 38 ** 2)).toBeLessThan(1);
    },
  );

  test('arrives without overshooting', () => {
    const gaps = chase(30, () => 100, 1);
    expect(gaps[0]).toBeGreaterThan(50);
    expect(Math.min(...gaps)).toBe(0);
    expect(gaps.at(-1)).toBe(0);
  });

  test('snaps from more than 128 away', () => {
    expect(chase(60, () => 129, 1)[0]).toBe(0);
  });

  test('stays under a ceiling that is just above the head', () => {
    const { lens, view } = watched({ brushes: [floor(), box([-500, -500, 56.5], [500, 500, 80])] });
    expect(view.director.shoulder.pivot.position.z).toBeCloseTo(46.375, 1);
    expect(lens.position.z).toBeLessThan(46.5);
  });

  test('sinks smoothly into a belly slide', () => {
    const { play, lens } = watched();
    const heights = [lens.position.z];
    play(40, { ...FORWARD, buttons: Button.Slide }, () => heights.push(lens.position.z));
    expect(heights[0] - heights.at(-1)).toBeCloseTo(14, 0);
    expect(Math.max(...heights.slice(1).map((height, at) => heights[at] - height))).toBeLessThan(2);
  });
});

test('a penguin fades by the square of the distance, within 32', () => {
  expect([0, 16, 32, 80].map((distance) => opacityAt(distance, 32))).toEqual([0, 0.25, 1, 1]);
  expect(opacityAt(0, 0)).toBe(1);
});

test('your own penguin is solid until the camera is pushed near it, or it covers the crosshair', () => {
  const { lens } = watched();
  const eye = new Vec3(0, 0, EYE);
  expect(ownOpacity(lens, eye, eye, 32)).toBe(1);
  expect(ownOpacity(lens, eye, new Vec3(0, -20, EYE + 20), 32)).toBe(0.35);
  lens.position.set(0, -20, EYE + 20);
  expect(ownOpacity(lens, eye, eye, 32)).toBeCloseTo(800 / 1024, 6);
});

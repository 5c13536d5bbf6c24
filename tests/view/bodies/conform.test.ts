import { describe, expect, test } from 'vitest';
import { Status } from '../../../src/sim/body.ts';
import { Button } from '../../../src/sim/command.ts';
import { degrees } from '../../../src/sim/math/angle.ts';
import { CONFORMING, Footing } from '../../../src/view/bodies/conform.ts';
import { Figure } from '../../../src/view/bodies/figure.ts';
import { Vec3 } from '../../../src/view/math/vec3.ts';
import { FORWARD, floor, REST, ramp, stage, terrain } from '../../sim/stage.ts';
import { near, triple, watched } from '../viewer.ts';

/** Both rise 3 in 4 toward +X, and are 300 high at x = 400. */
const RAMP = { brushes: [floor(), ramp(0, 4000, 3000)] };
const HILL = { brushes: [], terrains: [terrain(8, 256, (x) => x * 0.75)] };
const NORMAL = [-0.6, 0, 0.8];
const SLOPE = Math.atan(0.75);
const AT_ONCE = { conformToGround: true, smoothing: 0 };

function tilt(parts, height, conforming, frames = 1, seconds = 1 / 60, footing = new Footing()) {
  const { world } = stage(parts);
  for (let frame = 0; frame < frames; frame++)
    footing.update(world, new Vec3(400, 0, 300 + height), conforming, seconds);
  return footing;
}

test.each([
  ['architecture', RAMP],
  ['terrain', HILL],
])('a body turns its up axis to the normal of %s', (_, parts) => {
  expect(triple(tilt(parts, 0, AT_ONCE).up)).toEqual(near(NORMAL, 3));
});

test('ground counts down to 100 below the feet, and beyond that a body eases upright', () => {
  const footing = tilt(RAMP, 99, AT_ONCE);
  expect(triple(footing.up)).toEqual(near(NORMAL, 3));
  tilt(RAMP, 102, CONFORMING.runner, 1, 1 / 60, footing);
  expect(Math.acos(footing.up.z)).toBeCloseTo(SLOPE * 0.95, 3);
});

test('a body stays upright with a smoothing of 1, or when it does not conform', () => {
  expect(tilt(RAMP, 0, { conformToGround: true, smoothing: 1 }, 60).up.z).toBeCloseTo(1, 6);
  expect(tilt(RAMP, 0, { conformToGround: false, smoothing: 0 }).up.z).toBe(1);
});

test.each([30, 60, 144])('0.95 of the turn is left after each sixtieth, at %i frames a second', (rate) => {
  const { up } = tilt(RAMP, 0, CONFORMING.runner, rate / 2, 1 / rate);
  expect(Math.acos(up.z)).toBeCloseTo(SLOPE * (1 - 0.95 ** 30), 3);
});

test.each([0, 0.7, 2, -2.6])('a compass heading of %f is kept on a slope', (heading) => {
  const footing = tilt(RAMP, 0, AT_ONCE);
  const forward = footing.findForward(heading, new Vec3());
  expect(Math.atan2(forward.y, forward.x)).toBeCloseTo(heading, 6);
  expect(forward.dot(footing.up)).toBeCloseTo(0, 6);
});

describe('a penguin', () => {
  function posed(parts, position, command, status = Status.Alive) {
    const scene = watched(parts, {}, position);
    const figure = new Figure(0);
    scene.player.status = status;
    const play = (ticks, next = command, afterFrame = () => {}) =>
      scene.play(ticks, next, () => {
        figure.update(scene.world, scene.world, scene.bodies[0], 1 / 60);
        afterFrame();
      });
    play(100);
    return { figure, play };
  }

  test.each([
    ['standing', {}, Status.Alive],
    ['sliding', { buttons: Button.Slide, yaw: degrees(180) }, Status.Alive],
    ['frozen', {}, Status.Frozen],
  ])('lies on a slope with no gap under it when %s', (_, command, status) => {
    const { figure } = posed(RAMP, [2000, 0, 1500 + REST + 12], command, status);
    expect(triple(figure.footing.up)).toEqual(near(NORMAL, 1));
    expect(Math.abs(figure.feet.z - figure.feet.x * 0.75)).toBeLessThan(1);
  });

  test('takes steps at a pace that follows its speed', () => {
    const steps = [0, 64, 127].map((forward) => {
      const { figure, play } = posed({}, undefined, { forward });
      let count = 0;
      play(240, { forward }, () => {
        if (figure.gait.hasStepped) count++;
      });
      return count;
    });
    expect(steps[0]).toBe(0);
    expect(steps[2] / steps[1]).toBeCloseTo(2, 0);
  });

  test('points its blaster along the aim while it runs', () => {
    const heightAt = (pitch) =>
      posed({}, undefined, { ...FORWARD, pitch }).figure.pose.findMuzzle(new Vec3()).z;
    expect(heightAt(degrees(60)) - heightAt(degrees(-60))).toBeGreaterThan(40);
  });
});

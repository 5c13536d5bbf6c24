import { expect, test } from 'vitest';
import { Status } from '../../../src/sim/body.ts';
import { degrees } from '../../../src/sim/math/angle.ts';
import { Vec3 } from '../../../src/view/math/vec3.ts';
import { box, floor, REST } from '../../sim/stage.ts';
import { watched } from '../viewer.ts';

/** Seat 0 faces +X at the origin, and is frozen by seat 1 from there. */
function frozenFrom(position, walls = []) {
  const scene = watched({ brushes: [floor(), ...walls] });
  scene.put(1, position);
  Object.assign(scene.player, { warmth: 0, blamed: 2, blameTicks: 9 });
  // Harm that comes from nowhere freezes at a spawn point.
  scene.play(1);
  scene.put(0, [0, 0, REST], Status.Frozen);
  scene.play(60);
  return scene;
}

test.each([
  ['far ahead', [1500, 0, REST], []],
  ['behind', [-400, 200, REST], []],
  ['within a tag', [0, -45, REST], []],
  ['on a roof', [500, 0, 200 + REST], [box([480, -50, 0], [600, 50, 200])]],
  ['ahead, with a wall at their back', [700, 0, REST], [box([-120, -500, 0], [-90, 500, 300])]],
])('someone frozen from %s sees their own face and the attacker', (_, position, walls) => {
  const { view, lens, bodies, settings } = frozenFrom(position, walls);
  view.cameraEffects.apply(view.director, undefined, settings, 16 / 9, 1 / 60);
  const [face, attacker] = [0, 1].map((seat) => lens.project(bodies[seat].findEye(new Vec3()), new Vec3()));
  for (const { x, y, z } of [face, attacker])
    expect([Math.abs(x) < 0.8, Math.abs(y) < 0.8, z > 0]).not.toContain(false);
  expect(Math.abs(face.x - attacker.x)).toBeGreaterThan(0.15);
  const toLens = Math.atan2(lens.position.y, lens.position.x);
  expect(Math.cos(bodies[0].blockYaw - toLens)).toBeGreaterThan(0.95);
});

test.each([
  ['a wide screen', 16 / 9, 1],
  ['an upright phone', 375 / 667, Number.POSITIVE_INFINITY],
])('someone knocked against a wall sees their face from along it, on %s', (_, aspect, attackerReach) => {
  const { view, lens, bodies, settings, play } = frozenFrom(
    [700, 0, REST],
    [box([-50, -500, 0], [-16, 500, 300])],
  );
  view.cameraEffects.apply(view.director, undefined, settings, aspect, 1 / 60);
  play(40);
  view.cameraEffects.apply(view.director, undefined, settings, aspect, 1 / 60);
  const [face, attacker] = [0, 1].map((seat) => lens.project(bodies[seat].findEye(new Vec3()), new Vec3()));
  expect(Math.abs(face.x)).toBeLessThan(0.8);
  expect(face.z).toBeGreaterThan(70);
  expect(Math.abs(attacker.x)).toBeLessThan(attackerReach);
});

test('someone frozen at the end of a passage sees their face from the front', () => {
  const walls = [
    box([-50, -90, 0], [-16, 90, 300]),
    box([-50, 24, 0], [400, 90, 300]),
    box([-50, -90, 0], [400, -24, 300]),
  ];
  const { view, lens, bodies, settings } = frozenFrom([700, 0, REST], walls);
  view.cameraEffects.apply(view.director, undefined, settings, 16 / 9, 1 / 60);
  const face = lens.project(bodies[0].findEye(new Vec3()), new Vec3());
  expect(Math.abs(face.x)).toBeLessThan(0.3);
  expect(face.z).toBeGreaterThan(100);
});

test('on an upright phone the face is in the picture too', () => {
  const { view, lens, bodies, settings } = frozenFrom([1500, 0, REST]);
  view.cameraEffects.apply(view.director, undefined, settings, 375 / 667, 1 / 60);
  expect(Math.abs(lens.project(bodies[0].findEye(new Vec3()), new Vec3()).x)).toBeLessThan(0.6);
});

test('the view goes back to the mouse, at its own width, once the hold is over', () => {
  const { view, lens, play } = frozenFrom([-400, 0, REST]);
  expect(view.director.zoom).toBeGreaterThan(0.9);
  play(260, { yaw: degrees(90) });
  expect([Math.sin(lens.yaw), view.director.zoom]).toEqual([expect.closeTo(1, 2), expect.closeTo(0, 2)]);
});

import { describe, expect, test } from 'vitest';
import { ARENA_NAMES, loadArena } from '../../../src/level/arenas/index.ts';
import { Status } from '../../../src/sim/body.ts';
import { POINT_BOX } from '../../../src/sim/collision/box.ts';
import { isBlocked } from '../../../src/sim/collision/sweep.ts';
import { Trace } from '../../../src/sim/collision/trace.ts';
import { Button } from '../../../src/sim/command.ts';
import { Mask } from '../../../src/sim/level-data.ts';
import { degrees } from '../../../src/sim/math/angle.ts';
import { createRules } from '../../../src/sim/rules.ts';
import { NONE } from '../../../src/sim/seats.ts';
import { createWorld } from '../../../src/sim/step.ts';
import { Vec3 } from '../../../src/view/math/vec3.ts';
import { box, FORWARD, floor, REST, vector } from '../../sim/stage.ts';
import { near, triple, viewerOf, watched } from '../viewer.ts';

const EYE = REST + 26;

test('the camera turns with the live mouse, before any tick has heard of it', () => {
  const { frame, draw, lens } = watched();
  frame.yaw = degrees(90);
  draw();
  expect(triple(lens.forward)).toEqual(near([0, 1, 0], 4));
});

test('someone followed is seen through their own shoulder camera', () => {
  const { frame, put, play, lens, world } = watched();
  put(1, [1000, 0, REST]).yawOffset = degrees(180);
  Object.assign(frame, { camera: 'follow', seat: 1 });
  play(2);
  expect(world.players[1].status).toBe(Status.Alive);
  expect(triple(lens.position)).toEqual(near([1075, 20, EYE + 20]));
});

describe('a frozen player', () => {
  function frozen() {
    const scene = watched({ brushes: [floor(), box([200, -500, 0], [240, 500, 500])] });
    scene.put(2, [-1000, 0, REST]).yawOffset = 0;
    scene.put(0, [0, 0, REST], Status.Frozen);
    return scene;
  }

  test('looks at their block during the hold, and cannot fly', () => {
    const { play, lens } = frozen();
    play(200, FORWARD);
    expect(triple(lens.position)).toEqual(near([-150, -48, EYE]));
  });

  test('then flies through walls, with no jump at the start', () => {
    const { play, lens, view } = frozen();
    play(230);
    const last = new Vec3().copy(lens.position);
    let longestStep = 0;
    play(120, FORWARD, () => {
      longestStep = Math.max(longestStep, last.distanceTo(lens.position));
      last.copy(lens.position);
    });
    expect(lens.position.x).toBeGreaterThan(800);
    expect(longestStep).toBeLessThan(25);
    expect(view.director.subject).toBeUndefined();
  });

  test('can follow a teammate, and fly free again', () => {
    const { play, lens, view } = frozen();
    play(250);
    play(1, { buttons: Button.Beam });
    expect(triple(lens.position)).toEqual(near([-1075, -20, EYE + 20]));
    expect(view.director.viewer).toBe(0);
    play(90, { buttons: Button.Snowball });
    expect(triple(lens.position)).toEqual(near([-1000, 0, EYE]));
  });
});

test('a free camera starts where the last one was, and flies while a replay is paused', () => {
  const { frame, draw, lens, view } = watched();
  Object.assign(frame, { camera: 'fly', speed: 0, fly: { forward: 1, right: 0, up: 0 } });
  draw(0.1);
  expect(triple(lens.position)).toEqual(near([-5, -20, EYE + 20]));
  expect(view.director.viewer).toBe(NONE);
});

describe('the horizon', () => {
  const tilted = new Vec3(0, -0.5, Math.sqrt(0.75));
  function rightAxis(settings) {
    const scene = watched({}, settings);
    scene.view.cameraEffects.apply(scene.view.director, tilted, scene.settings, 16 / 9, 1 / 60);
    expect(triple(scene.lens.forward)).toEqual(near([1, 0, 0], 6));
    return scene.lens.right;
  }

  test('stays level on a slope', () => expect(rightAxis({}).z).toBeCloseTo(0, 6));
  test('leans with the body when that is turned on', () => {
    expect(rightAxis({ cameraLean: true }).dot(tilted)).toBeCloseTo(0, 6);
  });
});

test('the lens projects and culls as its matrix draws', () => {
  const { lens } = watched({}, { firstPerson: true });
  lens.focus(90, 4 / 3);
  expect(triple(lens.project(new Vec3(100, -100, EYE + 75), new Vec3()))).toEqual(near([1, 1, 100], 3));
  const sees = (x, y) => lens.frustum.touchesBox([x - 1, y - 1, EYE - 1, x + 1, y + 1, EYE + 1]);
  expect([sees(100, 95), sees(100, -95), sees(50_000, 0)]).toEqual([true, true, true]);
  expect([sees(100, 105), sees(100, -105), sees(-100, 0)]).toEqual([false, false, false]);
});

test.each(ARENA_NAMES)('the tour of %s is never inside anything, and visits blocks of ice', (name) => {
  const world = createWorld(loadArena(name).physics, createRules(), 1);
  world.players[0].status = Status.Frozen;
  const { bodies, frame, draw, lens } = viewerOf(world);
  const trace = new Trace();
  frame.camera = 'tour';
  let framesInside = 0;
  let framesBesideIce = 0;
  for (let frames = 0; frames < 3000; frames++) {
    draw(0.1);
    if (isBlocked(world, trace, vector(triple(lens.position)), POINT_BOX, Mask.Sight)) framesInside++;
    if (bodies[0].position.distanceTo(lens.position) < 200) framesBesideIce++;
  }
  expect(framesInside).toBe(0);
  expect(framesBesideIce / 3000).toBeCloseTo(0.5, 1);
});

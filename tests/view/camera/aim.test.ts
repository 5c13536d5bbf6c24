import { expect, test } from 'vitest';
import { Button, createCommands } from '../../../src/sim/command.ts';
import { EventKind } from '../../../src/sim/events.ts';
import { degrees } from '../../../src/sim/math/angle.ts';
import { step } from '../../../src/sim/step.ts';
import { box, floor, inUnits, REST } from '../../sim/stage.ts';
import { near, triple, watched } from '../viewer.ts';

const CAMERA_Z = REST + 46;
const wallAt = (x) => box([x, -3000, 0], [x + 50, 3000, 3000]);

function aimed({ view, world, frame }, buttons = Button.Beam) {
  const commands = createCommands();
  Object.assign(commands[0], { buttons, yaw: frame.yaw, pitch: frame.pitch });
  view.aimer.aim(0, commands[0], world.game.tick);
  return commands;
}

function shoot(scene) {
  step(scene.world, aimed(scene));
  const beam = scene.world.events.at(0);
  expect(beam.kind).toBe(EventKind.Beam);
  return { end: inUnits(beam.end), seat: beam.other };
}

test.each([60, 500, 7500])('a beam lands under the crosshair on a wall %i away', (x) => {
  const { end } = shoot(watched({ brushes: [floor(), wallAt(x)] }));
  expect(end).toEqual(near([x, -20, CAMERA_Z], 0));
});

test('the aim is the view unless an attack is held', () => {
  const [command] = aimed(watched({ brushes: [floor(), wallAt(100)] }), Button.Jump);
  expect([command.aimYawOffset, command.aimPitchOffset]).toEqual([0, 0]);
});

test('a body under the crosshair is hit, not the wall behind it', () => {
  const scene = watched({ brushes: [floor(), wallAt(5000), box([180, -60, 0], [220, 0, 30])] });
  scene.put(1, [200, -25, REST + 30]);
  scene.play(1);
  expect(scene.view.crosshair.seat).toBe(1);
  expect(shoot(scene).seat).toBe(1);
});

test('a beam at the very rim of a ledge that is above the eye hits it, and does not fly over', () => {
  const scene = watched({ brushes: [floor(), box([300, -500, 0], [600, 500, 60])] });
  const ends = [];
  for (let pitch = -290; pitch < -250; pitch++) {
    scene.play(100, { pitch });
    ends.push(shoot(scene).end[0]);
  }
  expect(Math.max(...ends)).toBeLessThan(360);
});

test('a shot never goes backwards at something between the camera and the player', () => {
  const scene = watched({ brushes: [floor(), box([-60, -60, 0], [-20, -16, 30])] });
  scene.put(2, [-40, -31, REST + 30]);
  scene.play(1);
  expect(triple(scene.view.crosshair.target)).toEqual(near([32, -20, CAMERA_Z]));
  expect(shoot(scene).end[0]).toBeGreaterThan(32);
});

test('cover that only the camera sees over is marked where the beam really stops', () => {
  const scene = watched({ brushes: [floor(), wallAt(1000), box([100, -500, 0], [110, 500, 60])] });
  const { crosshair } = scene.view;
  expect(crosshair.isBlocked).toBe(true);
  expect(triple(crosshair.impact)).toEqual(near(shoot(scene).end));
  scene.play(30, { pitch: degrees(20) });
  expect(crosshair.isBlocked).toBe(false);
});

test('aiming leaves the world as it was', () => {
  const scene = watched({ brushes: [floor(), wallAt(300)] });
  const before = scene.world.words.slice();
  const [command] = createCommands();
  Object.assign(command, { buttons: Button.Beam, right: 127 });
  for (let delay = 0; delay <= 4; delay++) scene.view.aimer.aim(0, command, scene.world.game.tick + delay);
  expect(scene.world.words).toEqual(before);
  expect(scene.view.timeline.current.words).toEqual(before);
});

// @vitest-environment happy-dom
import { expect, test } from 'vitest';
import { Footsteps } from '../../../src/view/hud/footsteps.ts';
import { Pin } from '../../../src/view/hud/pin.ts';
import { Vec3 } from '../../../src/view/math/vec3.ts';
import { box, FORWARD, floor, REST } from '../../sim/stage.ts';
import { watched } from '../../view/viewer.ts';

function hudOf({ view: { timeline, director }, frame, lens }) {
  lens.focus(90, 2);
  return { timeline, director, frame, width: 800, height: 400, seconds: 1 / 60 };
}

test.each([
  ['an enemy who runs up behind', 1, [-250, 0, REST], FORWARD, [], [180]],
  ['an enemy who runs by on the left', 1, [-45, 200, REST], FORWARD, [], [270]],
  ['one who stands still', 1, [-250, 0, REST], {}, [], []],
  ['one who is far off', 1, [-600, 0, REST], FORWARD, [], []],
  ['one who is in the picture', 1, [200, 0, REST], FORWARD, [], []],
  ['one behind a wall', 1, [-250, 0, REST], FORWARD, [box([-150, -500, 0], [-140, 500, 300])], []],
  ['a teammate', 2, [-250, 0, REST], FORWARD, [], []],
])('the footsteps of %s', (_, seat, position, command, walls, clockwiseDegrees) => {
  const scene = watched({ brushes: [floor(), ...walls] });
  scene.put(seat, position).yawOffset = 0;
  scene.run(12, { [seat]: command });
  scene.view.recordPredicted(scene.world);
  scene.draw();
  const footsteps = new Footsteps();
  footsteps.update(hudOf(scene));
  const shown = [...footsteps.widget.element.children].filter(({ hidden }) => !hidden);
  const degreesOf = ({ style }) => ((Number.parseFloat(style.rotate) * 180) / Math.PI + 360) % 360;
  expect(shown.map(degreesOf)).toEqual(clockwiseDegrees.map((angle) => expect.closeTo(angle, -1)));
});

test('a beacon rises above the touch buttons, and only there', () => {
  const hud = hudOf(watched());
  const pin = new Pin([]);
  hud.frame.covered = { left: 0.8, top: 0.5, width: 0.2, height: 0.5 };
  const [right, left] = [-900, 900].map((y) => {
    pin.find(hud, new Vec3(-200, y, REST));
    pin.place(hud);
    return Number(/,(\d+)px/.exec(pin.widget.element.style.transform)[1]);
  });
  expect([right, left > 220]).toEqual([200, true]);
});

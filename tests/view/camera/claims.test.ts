import { describe, expect, test } from 'vitest';
import { Status } from '../../../src/sim/body.ts';
import { pointInUnits } from '../../../src/sim/collision/box.ts';
import { Button, createCommands } from '../../../src/sim/command.ts';
import { EventKind } from '../../../src/sim/events.ts';
import { SETTLING_TICKS } from '../../../src/sim/game/claims.ts';
import { degrees } from '../../../src/sim/math/angle.ts';
import { toAngle } from '../../../src/view/math/easing.ts';
import { box, floor, REST } from '../../sim/stage.ts';
import { watched } from '../viewer.ts';

const DELAY = 4;
const NORTH = { forward: 127, yaw: degrees(90) };

/** Seat 0 plays through the aimer with the longest input delay, while `seat` does as it is told. */
function delayed(place, { seat = 1, parts = {}, rules = {} } = {}) {
  const scene = watched(parts, { firstPerson: true }, [0, 0, REST], rules);
  const { world, view, frame, bodies, lens } = scene;
  const target = scene.put(seat, place);
  target.yawOffset = 0;
  const queue = Array(DELAY).fill({});
  const sent = [];
  const shown = [];
  function play(ticks, own = {}, theirs = {}) {
    for (let tick = 0; tick < ticks; tick++) {
      const [command] = createCommands();
      Object.assign(command, { yaw: frame.yaw, pitch: frame.pitch, ...own });
      view.aimer.aim(0, command, world.game.tick + DELAY);
      queue.push(command);
      sent.push(command);
      scene.run(1, { 0: queue.shift(), [seat]: theirs });
      view.recordPredicted(world);
      scene.draw();
      for (let cue = view.cues.take(); cue; cue = view.cues.take()) shown.push(cue.kind);
    }
  }
  /** Puts the crosshair on the body as it is drawn, this far to the north of its centre and above it. */
  function lookAtTarget(north, up) {
    const { x, y, z } = bodies[seat].position;
    const [east, across] = [x - lens.position.x, y + north - lens.position.y];
    frame.yaw = toAngle(Math.atan2(across, east));
    frame.pitch = toAngle(Math.atan2(z + up - lens.position.z, Math.hypot(east, across)));
  }
  const claims = () => sent.filter(({ claimDistance }) => claimDistance > 0);
  play(SETTLING_TICKS);
  shown.length = 0;
  return { ...scene, target, play, lookAtTarget, claims, shown };
}

const moverTo = (offset) => ({
  movers: [
    {
      brushes: [box([500, -100, 0], [700, 100, 16])],
      facets: [],
      motion: 'loop',
      stops: [[0, 0, 0], offset].map((stop) => ({ offset: pointInUnits(stop), ticks: 120 })),
      waitTicks: 0,
      damage: 0,
      crushes: false,
    },
  ],
});

test.each([
  ['running', {}, NORTH, [-10, 0]],
  ['sliding', {}, { ...NORTH, buttons: Button.Slide }, [-10, 0]],
  ['in the air', {}, { ...NORTH, buttons: Button.Jump }, [-10, -20]],
  ['on a train', moverTo([0, 800, 0]), {}, [-10, 0]],
])(
  'a beam at the trailing edge of someone %s hits, where a plain ray would miss',
  (_, parts, theirs, aim) => {
    const warmthWith = (claimReach) => {
      const { play, lookAtTarget, target } = delayed([600, 0, REST + 17], { parts, rules: { claimReach } });
      play(20, {}, theirs.forward ? NORTH : {});
      play(5, {}, theirs);
      lookAtTarget(...aim);
      play(1, { buttons: Button.Beam }, theirs);
      play(DELAY, {}, theirs);
      return target.warmth;
    };
    expect(warmthWith(160)).toBe(25);
    // The aim itself rides with a mover.
    expect(warmthWith(0)).toBe(parts.movers ? 25 : 125);
  },
);

test('a beam at the feet of someone on a rising lift is not stopped by the lift', () => {
  const lift = moverTo([0, 0, 400]);
  lift.movers[0].brushes = [box([580, -100, -400], [700, 100, -100])];
  const parts = { ...lift, brushes: [box([-99, -99, -64], [99, 99, 0])] };
  const { play, lookAtTarget, target } = delayed([600, 0, REST - 90], { parts });
  lookAtTarget(0, -20);
  play(1, { buttons: Button.Beam });
  play(DELAY);
  expect(target.warmth).toBe(25);
});

test.each([
  [160, Status.Frozen],
  [0, Status.Alive],
])(
  'a tag at someone who is drawn within reach and runs off, with a claim reach of %i',
  (claimReach, status) => {
    const { play, target, bodies } = delayed([35, 0, REST], { rules: { claimReach } });
    while (bodies[1].position.x < 55) play(1, {}, { forward: 127 });
    play(1, { buttons: Button.Tag }, { forward: 127 });
    play(DELAY, {}, { forward: 127 });
    expect(target.status).toBe(status);
  },
);

test('a held beam claims only on the ticks when it fires', () => {
  const { play, claims, eventsOf } = delayed([600, 0, REST], { rules: { beamDamage: 0 } });
  play(200, { buttons: Button.Beam });
  expect(eventsOf(EventKind.Beam)).toHaveLength(3);
  expect(claims().map(({ claimSeat, claimDistance }) => [claimSeat, claimDistance])).toEqual(
    Array(3).fill([1, 584]),
  );
});

test.each([
  ['a teammate', Button.Beam, { seat: 2 }],
  ['someone behind a wall', Button.Beam, { parts: { brushes: [floor(), box([99, -99, 0], [110, 99, 99])] } }],
  ['a snowball', Button.Snowball, {}],
  ['a tag out of reach', Button.Tag, {}],
])('nothing is claimed for %s', (_, buttons, options) => {
  const { play, claims } = delayed([600, 0, REST], options);
  play(1, { buttons });
  expect(claims()).toEqual([]);
});

describe.each([
  ['beam', Button.Beam, EventKind.Beam],
  ['snowball', Button.Snowball, EventKind.Throw],
  ['tag', Button.Tag, EventKind.Tag],
])('a click for a %s', (_, buttons, kind) => {
  test('is shown on the next frame, and not again when it runs', () => {
    const { play, shown, eventsOf } = delayed([0, 900, REST]);
    play(1, { buttons });
    expect([shown, eventsOf(kind)]).toEqual([[kind], []]);
    play(DELAY + 5);
    expect([shown, eventsOf(kind).length]).toEqual([[kind], 1]);
  });

  test('shows nothing while the one before it is still to run', () => {
    const { play, shown } = delayed([0, 900, REST]);
    for (const pressed of [buttons, 0, buttons]) play(1, { buttons: pressed });
    play(DELAY + 5);
    expect(shown).toEqual([kind]);
  });
});

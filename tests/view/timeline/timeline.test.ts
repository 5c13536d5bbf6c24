import { describe, expect, test } from 'vitest';
import { Status } from '../../../src/sim/body.ts';
import { Button } from '../../../src/sim/command.ts';
import { degrees } from '../../../src/sim/math/angle.ts';
import { SNOWBALLS_PER_SEAT } from '../../../src/sim/world.ts';
import { box, FORWARD, floor, inUnits, REST } from '../../sim/stage.ts';
import { near, triple, watched } from '../viewer.ts';

const largestStep = (values) => Math.max(...values.slice(1).map((value, at) => Math.abs(value - values[at])));

test('a body is drawn between its last two ticks', () => {
  const { play, draw, bodies, player } = watched();
  play(60, FORWARD);
  draw(1 / 240, 0.25);
  expect(bodies[0].position.x).toBeCloseTo(inUnits(player.position)[0] - (0.75 * 320) / 60, 1);
});

test('a turn is drawn the short way round', () => {
  const { play, draw, bodies, frame } = watched();
  frame.camera = 'follow';
  play(1, { yaw: degrees(170) });
  play(1, { yaw: degrees(-170) });
  draw(0, 0.5);
  expect(Math.cos(bodies[0].yaw)).toBeCloseTo(-1, 4);
});

test('a teleport is cut to, however short', () => {
  const { play, draw, put, bodies, lens } = watched();
  put(0, [60, 0, REST]);
  play(1);
  draw(0, 0.1);
  expect([bodies[0].position.x, lens.position.x]).toEqual(near([60, -15]));
});

describe('a rollback', () => {
  /** Seat 1 was predicted to stand still for 20 ticks, and really ran. */
  function corrected(fraction) {
    const scene = watched();
    const { world, view, run, draw, bodies } = scene;
    scene.put(1, [500, 0, REST]).yawOffset = 0;
    scene.play(2);
    const saved = world.words.slice();
    scene.play(20);
    draw(1 / 60, fraction);
    const shown = triple(bodies[1].position);
    world.words.set(saved);
    run(20, { 1: FORWARD }, () => view.recordPredicted(world));
    return { ...scene, shown };
  }

  test.each([0, 0.4, 1])(
    'moves nobody on the screen at the moment that it happens (fraction %f)',
    (fraction) => {
      const { draw, bodies, shown } = corrected(fraction);
      draw(0, fraction);
      expect(inUnits(bodies[1].player.position)[0]).toBeGreaterThan(560);
      expect(triple(bodies[1].position)).toEqual(near(shown, 3));
    },
  );

  test.each([30, 60, 144])('is glided over in a third of a second at %i frames a second', (rate) => {
    const { draw, bodies } = corrected(1);
    const [truth] = inUnits(bodies[1].player.position);
    const gaps = Array.from({ length: rate / 3 }, () => {
      draw(1 / rate);
      return truth - bodies[1].position.x;
    });
    expect(gaps[0]).toBeGreaterThan(40);
    expect(gaps[rate / 6 - 1] / (truth - 500)).toBeCloseTo(0.1, 2);
    expect(gaps.at(-1)).toBeLessThan(1);
  });

  test('that changes nothing leaves no trace', () => {
    const { world, view, run, play, draw, bodies, player } = watched();
    play(20, FORWARD);
    const saved = world.words.slice();
    play(8, FORWARD);
    world.words.set(saved);
    run(9, [FORWARD], () => view.recordPredicted(world));
    draw();
    expect(triple(bodies[0].position)).toEqual(near(inUnits(player.position), 6));
  });
});

describe('stairs', () => {
  const flight = Array.from({ length: 8 }, (_, at) =>
    box([100 + at * 32, -200, 0], [1000, 200, 16 + at * 16]),
  );
  const parts = { brushes: [floor(), ...flight] };

  test.each([
    ['up', [0, 0, REST], 0, 128],
    ['down', [450, 0, REST + 128], degrees(180), 0],
  ])('are glided %s, even in first person', (_, start, yaw, floorAtEnd) => {
    const { play, lens, player } = watched(parts, { firstPerson: true }, start);
    const drawn = [];
    const simulated = [];
    play(130, { ...FORWARD, yaw }, () => {
      drawn.push(lens.position.z);
      simulated.push(inUnits(player.position)[2]);
    });
    expect(largestStep(simulated)).toBeCloseTo(16, 0);
    expect(largestStep(drawn)).toBeLessThan(5.5);
    expect(drawn.at(-1)).toBeCloseTo(floorAtEnd + REST + 26, 1);
  });

  test('are not counted twice when a rollback climbs them again', () => {
    const [plain, rolledBack] = [watched(parts), watched(parts)];
    plain.play(45, FORWARD);
    rolledBack.play(30, FORWARD);
    const saved = rolledBack.world.words.slice();
    rolledBack.play(14, FORWARD);
    rolledBack.world.words.set(saved);
    rolledBack.run(15, [FORWARD], () => rolledBack.view.recordPredicted(rolledBack.world));
    rolledBack.draw();
    expect(plain.bodies[0].position.z).toBeLessThan(inUnits(plain.player.position)[2] - 3);
    expect(rolledBack.bodies[0].position.z).toBeCloseTo(plain.bodies[0].position.z, 4);
  });
});

describe('after a rollback', () => {
  const THROW = { buttons: Button.Snowball };

  /** Seat 1 is predicted to do one thing for ten ticks, and really did another. */
  function redone(guess, truth, arrange = () => {}) {
    const scene = watched();
    const { world, view, run, draw } = scene;
    scene.put(1, [500, 0, REST]).yawOffset = 0;
    arrange(scene);
    scene.play(2);
    const saved = world.words.slice();
    const record = () => view.recordPredicted(world);
    run(10, { 1: guess }, () => {
      record();
      draw();
    });
    const snowball = view.timeline.snowballs[SNOWBALLS_PER_SEAT];
    const shown = { snowball: triple(snowball.position), block: triple(scene.bodies[3].position) };
    world.words.set(saved);
    run(10, { 1: truth }, record);
    draw(0);
    return { ...scene, snowball, shown };
  }

  test('a snowball that was thrown another way glides to its real path', () => {
    const { snowball, shown, draw } = redone(THROW, { ...THROW, yaw: degrees(30) });
    expect(inUnits(snowball.ball.position)[1]).toBeGreaterThan(70);
    expect(triple(snowball.position)).toEqual(near(shown.snowball, 3));
    draw(0.4);
    expect(triple(snowball.position)).toEqual(near(inUnits(snowball.ball.position), 0));
  });

  test('a snowball that was not foreseen starts from its thrower, and catches up', () => {
    const { snowball, draw } = redone({}, THROW);
    expect([snowball.position.x, inUnits(snowball.ball.position)[0]]).toEqual(near([500, 650]));
    draw(0.5);
    expect(snowball.position.x).toBeCloseTo(650, 0);
  });

  test('a snowball that was never thrown is gone', () => {
    expect(redone(THROW, {}).snowball.isFlying).toBe(false);
  });

  test('a block that was shoved glides to where it is', () => {
    const arrange = ({ put }) => put(3, [600, 0, REST], Status.Frozen);
    const { bodies, shown, draw } = redone({}, { buttons: Button.Beam }, arrange);
    const [truth] = inUnits(bodies[3].player.position);
    expect(truth).toBeGreaterThan(650);
    expect(triple(bodies[3].position)).toEqual(near(shown.block, 3));
    draw(0.5);
    expect(bodies[3].position.x).toBeCloseTo(truth, 0);
  });

  test('a block that froze earlier than was shown turns to its angle, and grows from nothing', () => {
    const scene = watched();
    const { world, view, run, draw, bodies } = scene;
    scene.put(1, [500, 0, REST]).yawOffset = 0;
    scene.put(2, [540, 0, REST]).yawOffset = 0;
    scene.play(2);
    const saved = world.words.slice();
    const record = () => view.recordPredicted(world);
    run(1, {}, record);
    run(9, { 2: { yaw: degrees(60) } }, record);
    draw();
    world.words.set(saved);
    run(10, { 1: { buttons: Button.Tag } }, record);
    draw(0);
    expect([bodies[2].isFrozen, bodies[2].blockYaw, bodies[2].iceTicks]).toEqual([
      true,
      ...near([Math.PI / 3, 0]),
    ]);
    draw(0.5);
    expect([bodies[2].blockYaw, bodies[2].iceTicks]).toEqual(near([0, 9]));
  });
});

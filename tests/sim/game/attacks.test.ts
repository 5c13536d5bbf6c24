import { describe, expect, test } from 'vitest';
import { Status } from '../../../src/sim/body.ts';
import { Button } from '../../../src/sim/command.ts';
import { EventKind } from '../../../src/sim/events.ts';
import { degrees } from '../../../src/sim/math/angle.ts';
import { box, floor, inUnits, REST, solo, speedOf } from '../stage.ts';

const BEAM = { buttons: Button.Beam };
const SNOWBALL = { buttons: Button.Snowball };
const TAG = { buttons: Button.Tag };

/** Seat 0 at the origin, facing another seat this far along +X. */
function duel(distance, { seat = 1, parts = {}, rules = {} } = {}) {
  const scene = solo(parts, [0, 0, REST], rules);
  const target = scene.put(seat, [distance, 0, REST]);
  scene.run(1);
  return { ...scene, target };
}

describe('the beam', () => {
  test('takes 100 at once and pushes at 500; the second, 1.5 s later, freezes', () => {
    const { target, player, play, playUntil } = duel(300);
    play(1, BEAM);
    expect([target.warmth, speedOf(target)]).toEqual([25, 500]);
    expect(playUntil(() => target.status === Status.Frozen, BEAM)).toBe(90);
    expect([player.freezes, target.timesFrozen]).toEqual([1, 1]);
  });

  test.each([
    [8200, 25],
    [8210, 125],
  ])('has a range of 8,192: at %i it leaves %i', (distance, warmth) => {
    const { target, play } = duel(distance);
    play(1, BEAM);
    expect(target.warmth).toBe(warmth);
  });

  test('follows the aim, while movement follows the view', () => {
    const { target, player, play } = duel(300);
    play(1, { ...BEAM, forward: 127, yaw: degrees(90), aimYawOffset: degrees(-90) });
    expect([target.warmth, player.velocity.x]).toEqual([25, 0]);
  });

  test('is stopped by a wall', () => {
    const { target, play } = duel(300, { parts: { brushes: [floor(), box([100, -99, 0], [101, 99, 99])] } });
    play(1, BEAM);
    expect(target.warmth).toBe(125);
  });

  test.each([
    [0, 125],
    [1, 25],
  ])('with friendlyFire %i leaves a teammate %i', (friendlyFire, warmth) => {
    const { target, play } = duel(300, { seat: 2, rules: { friendlyFire } });
    play(1, BEAM);
    expect([target.warmth, speedOf(target) > 0]).toEqual([warmth, friendlyFire === 1]);
  });
});

describe('the snowball', () => {
  test('flies at 900 and takes 100 on a direct hit', () => {
    const { target, play, playUntil } = duel(915);
    play(1, SNOWBALL);
    expect(1 + playUntil(() => target.warmth < 125)).toBe(60);
    expect(target.warmth).toBe(25);
  });

  test('is thrown every 0.8 s, and shares its cooldown with the other attacks', () => {
    const { play, eventsOf } = solo();
    play(97, SNOWBALL);
    play(47, BEAM);
    expect([eventsOf(EventKind.Throw).length, eventsOf(EventKind.Beam).length]).toEqual([3, 0]);
  });

  test.each([
    [15 + 60, 75],
    [15 + 120, 125],
  ])('splashes less with distance: %i away leaves %i', (distance, warmth) => {
    const { target, play } = duel(distance);
    play(9, { ...SNOWBALL, pitch: degrees(-90) });
    expect(target.warmth).toBe(warmth);
  });

  test('does not splash through a wall', () => {
    const { target, play } = duel(60, { parts: { brushes: [floor(), box([30, -99, 0], [31, 99, 99])] } });
    play(9, { ...SNOWBALL, pitch: degrees(-90) });
    expect(target.warmth).toBe(125);
  });

  test('hurts its thrower by half but pushes in full, so it can be jumped with', () => {
    const { player, play, playUntil } = solo();
    play(1, { ...SNOWBALL, pitch: degrees(-90) });
    playUntil(() => player.warmth < 125);
    expect([player.warmth, inUnits(player.velocity)[2]]).toEqual([75, 500]);
    playUntil(() => player.velocity.z < 0);
    expect(inUnits(player.position)[2]).toBeGreaterThan(170);
  });
});

describe('the tag', () => {
  test.each([
    [62, Status.Frozen],
    [63, Status.Alive],
    [-40, Status.Alive],
  ])('reaches 32 beyond the box, in front: at %i', (distance, status) => {
    const { target, play } = duel(distance);
    play(1, TAG);
    expect(target.status).toBe(status);
  });

  test.each([
    [1, 3],
    [3, 1],
  ])('freezes only the nearer of two: seat %i, and not seat %i', (nearSeat, farSeat) => {
    const { put, play } = solo();
    const [near, far] = [put(nearSeat, [40, 20, REST]), put(farSeat, [55, -20, REST])];
    play(1, TAG);
    expect([near.status, far.status]).toEqual([Status.Frozen, Status.Alive]);
    play(24);
    play(1, TAG);
    expect(far.status, 'the other was within reach too').toBe(Status.Frozen);
  });

  test('needs a clear line', () => {
    const { target, play } = duel(50, { parts: { brushes: [floor(), box([24, -99, 0], [26, 99, 99])] } });
    play(1, TAG);
    expect(target.status).toBe(Status.Alive);
  });

  test('needs a fresh press, at most every 0.4 s', () => {
    const { play, eventsOf } = solo();
    play(100, TAG);
    expect(eventsOf(EventKind.Tag)).toHaveLength(1);
    for (let tick = 0; tick < 50; tick++) play(1, tick % 2 ? TAG : {});
    expect(eventsOf(EventKind.Tag)).toHaveLength(4);
  });
});

test('hits on one tick all count, whichever seat goes first', () => {
  for (let wait = 0; wait < 4; wait++) {
    const { run, player, target } = duel(50);
    run(wait);
    run(1, [TAG, { ...TAG, yaw: degrees(180) }]);
    expect([player.status, target.status, player.freezes, target.freezes]).toEqual([
      Status.Frozen,
      Status.Frozen,
      1,
      1,
    ]);
  }
});

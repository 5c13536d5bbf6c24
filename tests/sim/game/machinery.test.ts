import { describe, expect, test } from 'vitest';
import { Status } from '../../../src/sim/body.ts';
import { pointInUnits } from '../../../src/sim/collision/box.ts';
import { EventKind } from '../../../src/sim/events.ts';
import { isInSolid } from '../../../src/sim/invariants.ts';
import { degrees } from '../../../src/sim/math/angle.ts';
import { box, FORWARD, floor, inUnits, REST, solo } from '../stage.ts';

const UNDERFOOT = box([-20, -20, 0], [20, 20, 12]);

function mover(brush, motion, offsets, more = {}) {
  const stops = [[0, 0, 0], ...offsets].map((offset) => ({ offset: pointInUnits(offset), ticks: 60 }));
  return { brushes: [brush], facets: [], motion, stops, waitTicks: 60, damage: 0, crushes: false, ...more };
}

const opener = (brush) => ({ brushes: [brush], action: { kind: 'open', movers: [0] } });

test.each([800, 300])('a jump pad throws a body over its target, under gravity %i', (gravity) => {
  const action = { kind: 'pad', from: pointInUnits([0, 0, REST]), apex: pointInUnits([600, -200, 400]) };
  const { player, playUntil, eventsOf } = solo({ gravity, triggers: [{ brushes: [UNDERFOOT], action }] });
  playUntil(() => player.velocity.z <= 0);
  const [x, y, z] = inUnits(player.position);
  expect(Math.hypot(x - 600, y + 200, z - 400)).toBeLessThan(30);
  expect(eventsOf(EventKind.Pad)).toHaveLength(1);
});

test('a hurt trigger hurts on the first touch, whenever that is, and then at its interval', () => {
  const triggers = [{ brushes: [UNDERFOOT], action: { kind: 'hurt', damage: 10, intervalTicks: 6 } }];
  for (let wait = 0; wait < 6; wait++) {
    const { player, play, put } = solo({ triggers }, [-100, 0, REST]);
    play(wait);
    put(0, [0, 0, REST]);
    const warmths = [1, 5, 1].map((ticks) => {
      play(ticks);
      return player.warmth;
    });
    expect(warmths).toEqual([115, 115, 105]);
  }
});

describe('a teleporter', () => {
  const action = { kind: 'teleport', position: pointInUnits([2000, 0, REST]), yaw: degrees(90) };
  const level = { triggers: [{ brushes: [UNDERFOOT], action }] };

  test('moves a player and turns their view', () => {
    const { player, play, playUntil } = solo(level, [-100, 0, REST]);
    playUntil(() => player.position.x > 0, FORWARD);
    play(30, FORWARD);
    const [x, y] = inUnits(player.position);
    expect([x, y > 150, player.yaw]).toEqual([2000, true, degrees(90)]);
  });

  test.each([
    [2, Status.Alive],
    [1, Status.Frozen],
  ])('lets out beside a teammate or a block: seat %i', (seat, status) => {
    const { world, player, put, playUntil } = solo(level, [-100, 0, REST]);
    const other = put(seat, [2000, 0, REST], status);
    playUntil(() => player.position.x > 0, FORWARD);
    expect([other.status, isInSolid(world, player)]).toEqual([status, false]);
  });
});

describe('movers', () => {
  const door = {
    movers: [mover(box([200, -99, 0], [216, 99, 128]), 'shuttle', [[0, 0, 120]])],
    triggers: [opener(box([80, -99, 0], [120, 99, 128]))],
  };
  const slab = box([-60, -60, 0], [60, 60, 8]);

  test('a door blocks until it is opened, and closes again', () => {
    const { world, player, play, put } = solo(door, [150, 0, REST]);
    play(60, FORWARD);
    expect(inUnits(player.position)[0]).toBe(184.875);
    put(0, [100, 0, REST]);
    play(90, FORWARD);
    expect(inUnits(player.position)[0]).toBeGreaterThan(300);
    play(120);
    expect(world.movers[0].offset.isZero()).toBe(true);
  });

  test('a door turns back from whoever is under it', () => {
    const { world, player, play, put } = solo(door, [100, 0, REST]);
    play(60);
    put(0, [208, 0, REST]);
    play(600, {}, () => expect(isInSolid(world, player)).toBe(false));
    expect(inUnits(player.position)).toEqual([208, 0, REST]);
  });

  test('a lift carries its rider up, waits for them, and comes down for one who is under it', () => {
    const lift = { movers: [mover(slab, 'lift', [[0, 0, 200]])], triggers: [opener(UNDERFOOT)] };
    const { world, player, play, put, playUntil } = solo(lift, [0, 0, REST + 8]);
    play(400);
    expect(inUnits(player.position)[2]).toBe(REST + 208);
    put(0, [0, 0, REST]);
    expect(playUntil(() => world.movers[0].progress < 30)).toBeLessThan(100);
  });

  test('a platform on a loop carries a stack of bodies round with it', () => {
    const { player, play, put } = solo(
      {
        movers: [
          mover(slab, 'loop', [
            [300, 0, 0],
            [300, 300, 90],
          ]),
        ],
      },
      [-900, 0, REST],
    );
    play(179);
    put(0, [0, 0, REST + 8]);
    const block = put(1, [0, 0, REST + 8 + 56.125], Status.Frozen);
    play(120);
    const [x, y, z] = inUnits(player.position);
    expect([Math.round(x / 10), y, z]).toEqual(
      [30, 300, REST + 98].map((value) => expect.closeTo(value, -0.5)),
    );
    expect(Math.abs(inUnits(block.position)[1] - y)).toBeLessThan(20);
  });

  test('a moving wall pushes a row of bodies, and stops when they meet a fixed one', () => {
    const ram = mover(box([-99, -99, 0], [-40, 99, 99]), 'bob', [[400, 0, 0]]);
    const { world, player, play, put } = solo({
      brushes: [floor(), box([200, -99, 0], [300, 99, 99])],
      movers: [ram],
    });
    const other = put(1, [50, 0, REST]);
    play(120, {}, () => expect([player, other].some((body) => isInSolid(world, body))).toBe(false));
    expect(inUnits(other.position)[0]).toBeGreaterThan(170);
  });
});

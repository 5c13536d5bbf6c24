import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { boxOf, Status } from '../../../src/sim/body.ts';
import { gapBetween, POINT_BOX } from '../../../src/sim/collision/box.ts';
import { Button } from '../../../src/sim/command.ts';
import { EventKind } from '../../../src/sim/events.ts';
import { SETTLING_TICKS } from '../../../src/sim/game/claims.ts';
import { spawnPlayer } from '../../../src/sim/game/spawn.ts';
import { Contents } from '../../../src/sim/level-data.ts';
import { units } from '../../../src/sim/math/fixed.ts';
import { simulationVersion } from '../../../src/sim/versions.ts';
import { box, floor, inUnits, REST, solo, vector } from '../stage.ts';

const BEAM = { buttons: Button.Beam, claimSeat: 1, claimDistance: 600 };
const TAG = { buttons: Button.Tag, claimSeat: 1, claimDistance: 40 };
const [HIT, MISSED] = [25, 125];

/** Seat 0 is at the origin and aims along +X. The target has stood at (x, y) for a while. */
function duel([x, y], { seat = 1, walls = [], rules = {}, triggers = [] } = {}) {
  const scene = solo({ brushes: [floor(), ...walls], triggers }, [0, 0, REST], rules);
  const target = scene.put(seat, [x, y, REST]);
  scene.run(SETTLING_TICKS);
  function warmthAfter(command) {
    scene.play(1, command);
    return target.warmth;
  }
  return { ...scene, target, warmthAfter };
}

describe('a claimed beam', () => {
  test.each([
    [174, HIT],
    [176, MISSED],
  ])('reaches 160 from its point to the body: with its centre %i aside, it leaves %i', (y, warmth) => {
    expect(duel([600, y]).warmthAfter(BEAM)).toBe(warmth);
  });

  test('ends at its point, and names whom it hit', () => {
    const { world, play } = duel([600, 100]);
    play(1, BEAM);
    const { kind, other, end } = world.events.at(0);
    expect([kind, other, inUnits(end)]).toEqual([EventKind.Beam, 1, [600, 0, REST + 26]]);
  });

  test('hits someone who has just gone behind cover', () => {
    const walls = [box([540, 20, 0], [560, 400, 200])];
    expect(duel([600, 100], { walls }).warmthAfter(BEAM)).toBe(HIT);
  });

  test.each([
    ['the shooter and the point', box([300, -50, 0], [302, 50, 200])],
    ['the point and the target', box([400, 40, 0], [800, 42, 200])],
  ])('does not pass a wall between %s', (_, wall) => {
    expect(duel([600, 100], { walls: [wall] }).warmthAfter(BEAM)).toBe(MISSED);
  });

  test('does not pass a block of ice', () => {
    const { put, warmthAfter, eventsOf } = duel([600, 100]);
    put(3, [300, 0, REST], Status.Frozen);
    expect(warmthAfter(BEAM)).toBe(MISSED);
    expect(eventsOf(EventKind.Beam)).toMatchObject([{ other: 3 }]);
  });

  test('does not go beyond the range', () => {
    expect(duel([600, 100], { rules: { beamRange: 599 } }).warmthAfter(BEAM)).toBe(MISSED);
  });

  test('is a plain ray when the claim fails', () => {
    expect(duel([600, 0]).warmthAfter({ ...BEAM, claimSeat: 3, claimDistance: 50 })).toBe(HIT);
  });
});

describe('a claimed tag', () => {
  test.each([
    [[221, 0], 0],
    [[-100, 0], 0],
    [[223, 0], MISSED],
  ])('reaches 160 further, on any side: at %j it leaves %i', (place, warmth) => {
    expect(duel(place).warmthAfter(TAG)).toBe(warmth);
  });

  test('does not pass a wall', () => {
    expect(duel([100, 0], { walls: [box([49, -99, 0], [51, 99, 99])] }).warmthAfter(TAG)).toBe(MISSED);
  });
});

describe.each([
  ['beam', BEAM, [600, 100]],
  ['tag', TAG, [100, 100]],
])('the claim of a %s', (_, attack, place) => {
  test('is what makes it hit', () => {
    expect(duel(place).warmthAfter(attack)).toBeLessThan(MISSED);
    expect(duel(place).warmthAfter({ ...attack, claimDistance: 0 })).toBe(MISSED);
  });

  test('does not pass spawn protection', () => {
    const { target, warmthAfter } = duel(place);
    target.protectionTicks = 5;
    expect(warmthAfter(attack)).toBe(MISSED);
  });

  test.each([
    [SETTLING_TICKS - 2, false],
    [SETTLING_TICKS - 1, true],
  ])('%i ticks after a teleport: %s', (ticks, isHit) => {
    const action = { kind: 'teleport', position: vector([...place, REST]).toPoint(), yaw: 0 };
    const triggers = [{ brushes: [box([-50, 980, 0], [50, 1100, 99], Contents.Trigger)], action }];
    const { run, runUntil, eventsOf, target, warmthAfter } = duel([0, 900], {
      triggers,
      rules: { teleportExitSpeed: 0 },
    });
    target.velocity.y = units(1000);
    runUntil(() => eventsOf(EventKind.Teleport).length > 0, {}, 60);
    run(ticks);
    expect(warmthAfter(attack) < MISSED).toBe(isHit);
  });

  test('does not pass a respawn, even without protection', () => {
    const { world, target, warmthAfter } = duel(place, { rules: { spawnProtectionTicks: 0 } });
    spawnPlayer(world, target);
    target.position.copy(vector([...place, REST]));
    expect(warmthAfter(attack)).toBe(MISSED);
  });

  test.each([0, 1])('on a teammate follows friendly fire (%i)', (friendlyFire) => {
    const { warmthAfter } = duel(place, { seat: 2, rules: { friendlyFire } });
    expect(warmthAfter({ ...attack, claimSeat: 2 }) < MISSED).toBe(friendlyFire === 1);
  });

  test('counts for nothing with a reach of 0, or in simulation 1', () => {
    expect(duel(place, { rules: { claimReach: 0 } }).warmthAfter(attack)).toBe(MISSED);
    const { world, warmthAfter } = duel(place);
    world.version = simulationVersion(1);
    expect(warmthAfter(attack)).toBe(MISSED);
  });
});

test('whatever a command says, it hurts nobody beyond a wall, beyond the bound, or who sent it', () => {
  // Seat 3 stands just behind a thin wall that has no end, and seat 1 in the open.
  const { world, put, run, play, target, player } = duel([300, 100], {
    walls: [box([400, -9000, 0], [401, 9000, 9000])],
    rules: { friendlyFire: 1 },
  });
  const hidden = put(3, [417, 0, REST]);
  run(SETTLING_TICKS);
  const before = world.words.slice();
  const mostly = (min, max) => fc.oneof({ arbitrary: fc.integer({ min, max }), weight: 5 }, fc.integer());
  const commands = fc.record({
    buttons: fc.constantFrom(Button.Beam, Button.Tag),
    yaw: mostly(-9000, 12_000),
    claimSeat: mostly(-1, 4),
    claimDistance: mostly(0, 500),
  });
  let hits = 0;
  const check = (command) => {
    world.words.set(before);
    play(1, command);
    expect([hidden.warmth, player.warmth]).toEqual([MISSED, MISSED]);
    if (target.warmth === MISSED) return;
    hits++;
    const { kind, end } = world.events.at(0);
    expect(kind).toBe(EventKind.Beam);
    expect(gapBetween(end, POINT_BOX, vector([300, 100, REST]), boxOf(target))).toBeLessThanOrEqual(
      units(160),
    );
  };
  fc.assert(fc.property(commands, check), { seed: 1, numRuns: 3000 });
  expect(hits).toBeGreaterThan(30);
});

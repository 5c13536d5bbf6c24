import { expect, test } from 'vitest';
import { Status } from '../../../src/sim/body.ts';
import { pointInUnits } from '../../../src/sim/collision/box.ts';
import { Button } from '../../../src/sim/command.ts';
import { EventKind } from '../../../src/sim/events.ts';
import { Contents } from '../../../src/sim/level-data.ts';
import { findCarrier, resetFish } from '../../../src/sim/modes/fish/play.ts';
import { NONE } from '../../../src/sim/seats.ts';
import { Phase } from '../../../src/sim/world.ts';
import { box, FORWARD, floor, inMode, inUnits, REST, SPAWN_Y, speedOf, stage } from '../stage.ts';

const HOME = [0, 0, REST];

/** One against one, with the fish in seat 0's flippers. */
function carrying(parts = {}) {
  const scene = stage({ fish: [pointInUnits(HOME)], ...parts }, { ...inMode('fish'), teamSize: 1 });
  resetFish(scene.world);
  const carrier = scene.put(0, HOME);
  scene.run(1);
  return { ...scene, carrier };
}

function dropAt({ put, run }, position) {
  put(0, position);
  run(1, [{ buttons: Button.Respawn }]);
}

test('the fish scores each second, 20 seconds win the round, and the next starts afresh', () => {
  const { world, carrier, runUntil, eventsOf } = carrying();
  expect(runUntil(() => world.game.phase === Phase.RoundEnd)).toBe(1200);
  expect(eventsOf(EventKind.FishPoint).map(({ value }) => value)).toEqual(
    Array.from({ length: 20 }, (_, at) => at + 1),
  );
  expect([...world.game.scores, carrier.fishTicks]).toEqual([1, 0, 1200]);
  runUntil(() => world.game.phase === Phase.Countdown);
  expect([findCarrier(world), ...world.fish.heldTicks]).toEqual([NONE, 0, 0]);
});

test.each([
  [30, NONE],
  [90, 0],
])('when time is up after %i ticks of it, the winner is %i', (ticks, winner) => {
  const { world, run, eventsOf } = carrying();
  world.game.ticksLeft = ticks;
  run(ticks);
  expect(eventsOf(EventKind.RoundEnd)).toMatchObject([{ value: winner }]);
});

test('its carrier runs and dives at three quarters of the speed', () => {
  const { carrier, run } = carrying();
  run(60, [FORWARD]);
  expect(speedOf(carrier)).toBeCloseTo(240, 0);
  run(1, [{ ...FORWARD, buttons: Button.Slide }]);
  expect(speedOf(carrier)).toSatisfy((speed) => speed > 300 && speed <= 315);
});

test('its carrier cannot attack', () => {
  const { run, eventsOf } = carrying();
  for (const buttons of [Button.Beam, Button.Snowball, Button.Tag]) run(5, [{ buttons }]);
  expect([EventKind.Beam, EventKind.Throw, EventKind.Tag].flatMap(eventsOf)).toEqual([]);
});

test('freezing drops it where it can be taken, ends no round, and lasts 4 s', () => {
  const { world, carrier, put, run, runUntil, eventsOf } = carrying();
  put(1, [-60, 0, REST]);
  run(1, { 1: { buttons: Button.Tag } });
  expect([carrier.status, findCarrier(world)]).toEqual([Status.Frozen, NONE]);
  expect(eventsOf(EventKind.FishDropped)).toMatchObject([{ seat: 0 }]);
  run(15, { 1: FORWARD });
  expect(findCarrier(world)).toBe(1);
  expect([15 + runUntil(() => carrier.status === Status.Alive), world.game.phase]).toEqual([240, Phase.Play]);
});

test('taking it ends spawn protection', () => {
  const scene = carrying();
  dropAt(scene, HOME);
  const taker = Object.assign(scene.put(1, HOME), { protectionTicks: 60 });
  scene.run(1);
  expect(taker).toMatchObject({ hasFish: 1, protectionTicks: 0 });
});

const POOL = [
  [400, -99, 0],
  [600, 99, 100],
];

test.each([
  ['the floor', {}, 24],
  ['water', { brushes: [floor(), box(...POOL, Contents.Water)] }, 124],
])('dropped in the air, it comes to rest on %s, and goes home after 15 s', (_, parts, height) => {
  const scene = carrying(parts);
  dropAt(scene, [500, 0, 300]);
  scene.run(890);
  expect(inUnits(scene.world.fish.position)).toSatisfy(([x, , z]) => x === 500 && Math.abs(z - height) <= 8);
  scene.run(10);
  expect(inUnits(scene.world.fish.position)).toEqual(HOME);
});

test.each([
  ['lava', { brushes: [floor(), box(...POOL, Contents.Lava)] }],
  [
    'a hurt trigger',
    { triggers: [{ brushes: [box(...POOL)], action: { kind: 'hurt', damage: 9, intervalTicks: 9 } }] },
  ],
  ['the void', { brushes: [box([-99, -99, -64], [99, 99, 0])] }],
])('dropped into %s, it goes home at once', (_, parts) => {
  const scene = carrying(parts);
  dropAt(scene, [500, 0, 300]);
  scene.run(120);
  expect(inUnits(scene.world.fish.position)).toEqual(HOME);
});

test('on a level with no place for it, it takes the spawn point that favours neither team', () => {
  const spawns = [-450, 0, 450].map((x, at) => ({
    position: pointInUnits([x, SPAWN_Y, REST]),
    yaw: 0,
    team: [0, NONE, 1][at],
  }));
  const { world } = stage({ spawns }, { ...inMode('fish'), teamSize: 1 });
  resetFish(world);
  expect(inUnits(world.fish.position)).toEqual([0, SPAWN_Y, REST]);
});

import { describe, expect, test } from 'vitest';
import { Status } from '../../../src/sim/body.ts';
import { pointInUnits } from '../../../src/sim/collision/box.ts';
import { Button } from '../../../src/sim/command.ts';
import { EventKind } from '../../../src/sim/events.ts';
import { degrees } from '../../../src/sim/math/angle.ts';
import { box, FORWARD, floor, inMode, REST, stage } from '../stage.ts';

const FREEZE = inMode('freeze');

/** Seat 1 tags seat 0 from the west. Seat 0 faces that far round from east. */
function tagged(facingDegrees, rules = FREEZE) {
  const scene = stage({}, rules);
  const victim = scene.put(0, [0, 0, REST]);
  scene.put(1, [-50, 0, REST]);
  const yaw = degrees(facingDegrees);
  scene.run(1, { 0: { yaw }, 1: { buttons: Button.Tag } });
  return { ...scene, victim };
}

describe('a tag', () => {
  test.each([0, 45, -45])('freezes someone who faces %i degrees from straight away', (facing) => {
    const { victim, eventsOf } = tagged(facing);
    expect([victim.status, eventsOf(EventKind.Tag)[0].value]).toEqual([Status.Frozen, 1]);
  });

  test.each([55, -90, 180])('only hurts and pushes someone who faces %i degrees round', (facing) => {
    const { victim, eventsOf } = tagged(facing);
    expect([victim.warmth, victim.velocity.x > 0, eventsOf(EventKind.Tag)[0].value]).toEqual([190, true, 0]);
  });

  test('freezes from the front in classic', () => {
    expect(tagged(180, inMode('classic')).victim.status).toBe(Status.Frozen);
  });

  test('counts as a tag and a hit', () => {
    expect(tagged(180).world.players[1]).toMatchObject({ tags: 1, hits: 1, freezes: 0 });
  });
});

describe('a thaw', () => {
  test.each([
    ['freeze', 40],
    ['classic', 0],
  ])('that is left for a second after a second has, in %s, %i ticks of progress', (mode, left) => {
    const { put, run } = stage({}, inMode(mode));
    const block = put(0, [0, 0, REST], Status.Frozen);
    put(2, [60, 0, REST]);
    run(60);
    put(2, [900, 0, REST]);
    run(60);
    expect(block.thawProgress).toBe(left);
  });

  function slideIn(scene, seat, runUpTicks = 30) {
    scene.put(seat, [-300, 0, REST]);
    scene.run(runUpTicks, { [seat]: FORWARD });
    scene.run(30, { [seat]: { ...FORWARD, buttons: Button.Slide } });
  }

  test("is half done by a slide into a teammate's ice, and only once", () => {
    const scene = stage({}, { ...FREEZE, thawTicks: 3000, blockShoveSpeed: 0 });
    const block = scene.put(0, [0, 0, REST], Status.Frozen);
    slideIn(scene, 2);
    expect(block.thawProgress).toSatisfy((ticks) => ticks > 1500 && ticks < 1530);
    slideIn(scene, 2);
    expect(block.thawProgress).toBeLessThan(1560);
    expect(scene.eventsOf(EventKind.SlideThaw)).toMatchObject([{ seat: 0, other: 2 }]);
    expect(scene.world.players[2].slideThaws).toBe(1);
  });

  test("gains nothing from an enemy's slide, from a crawl, or in classic", () => {
    const scenes = [FREEZE, FREEZE, inMode('classic')].map((rules) => stage({}, rules));
    for (const { put } of scenes) put(0, [0, 0, REST], Status.Frozen);
    slideIn(scenes[0], 1);
    scenes[1].put(2, [-60, 0, REST]);
    scenes[1].run(40, { 2: { ...FORWARD, buttons: Button.Slide } });
    slideIn(scenes[2], 2);
    expect(scenes.map(({ world }) => world.players[0].position.x > 0)).toEqual([true, true, true]);
    expect(scenes.flatMap(({ eventsOf }) => eventsOf(EventKind.SlideThaw))).toEqual([]);
  });
});

describe('cocoa', () => {
  function atTheMug(rules, warmth, brushes = [floor()]) {
    const scene = stage({ brushes, cocoa: [pointInUnits([0, 0, REST])] }, rules);
    const player = Object.assign(scene.put(0, [-30, 0, REST]), { warmth });
    scene.run(1);
    return { ...scene, player };
  }

  test('restores all warmth, and is back after 20 s', () => {
    const { player, runUntil, eventsOf } = atTheMug(FREEZE, 25);
    expect(eventsOf(EventKind.Cocoa)).toMatchObject([{ seat: 0, value: 200 }]);
    player.warmth = 1;
    expect([runUntil(() => player.warmth === 225), player.cocoas]).toEqual([1200, 2]);
  });

  test('is left by someone who is warm or behind a wall, and is not there in classic', () => {
    const wall = box([-12, -99, 0], [-8, 99, 99]);
    const scenes = [
      atTheMug(FREEZE, 225),
      atTheMug(FREEZE, 25, [floor(), wall]),
      atTheMug(inMode('classic'), 25),
    ];
    expect(scenes.flatMap(({ eventsOf }) => eventsOf(EventKind.Cocoa))).toEqual([]);
  });

  test('fills someone with a handicap only as far as that allows', () => {
    expect(atTheMug({ ...FREEZE, handicap0: 40 }, 25).player.warmth).toBe(90);
  });

  test('is back for the next round', () => {
    const { world, runUntil } = atTheMug(FREEZE, 25);
    world.game.ticksLeft = 1;
    runUntil(() => world.game.round === 2);
    expect([...world.cocoa]).toEqual([0]);
  });
});

test('a handicap sets the warmth of one seat, and a swap into a warmer body is no way round it', () => {
  const { world, put, run } = stage({}, { ...FREEZE, handicap0: 40, handicap1: 200, frozenHoldTicks: 0 });
  expect(world.players.slice(0, 3).map(({ warmth }) => warmth)).toEqual([90, 450, 225]);
  const ghost = put(0, [0, 0, REST], Status.Frozen);
  run(1, { 0: { buttons: Button.Tag }, 2: { buttons: Button.Bot } });
  expect(ghost).toMatchObject({ status: Status.Alive, warmth: 90 });
});

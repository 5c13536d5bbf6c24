import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Depth, Status } from '../../../src/sim/body.ts';
import { pointInUnits } from '../../../src/sim/collision/box.ts';
import { convexBrush } from '../../../src/sim/collision/convex.ts';
import { Button } from '../../../src/sim/command.ts';
import { isInSolid } from '../../../src/sim/invariants.ts';
import { Contents, Surface } from '../../../src/sim/level-data.ts';
import { degrees } from '../../../src/sim/math/angle.ts';
import { toUnits, units } from '../../../src/sim/math/fixed.ts';
import { isGrounded } from '../../../src/sim/movement/travel.ts';
import { box, FORWARD, floor, inUnits, REST, ramp, solo, speedOf, terrain } from '../stage.ts';

const SLIDE = { buttons: Button.Slide };
const hills = (x, y) => 90 * Math.sin(x / 300) * Math.cos(y / 260) + 14 * Math.sin(x / 70 + y / 90);
const wallThrough = (a, b, c) =>
  convexBrush([a, b, c].flatMap(([x, y]) => [pointInUnits([x, y, 0]), pointInUnits([x, y, 300])]));

describe('walls', () => {
  test('a runner slides along a wall, 0.125 clear of it', () => {
    const { player, play } = solo({ brushes: [floor(), box([100, -5000, 0], [200, 5000, 200])] });
    play(120, { ...FORWARD, yaw: degrees(45) });
    expect(inUnits(player.position)[0]).toBe(84.875);
    expect(speedOf(player)).toBeGreaterThan(220);
  });

  test('a slanted wall of many brushes is as smooth as one', () => {
    const along = (at) => [at * 70, 60 + at * 30];
    const pieces = Array.from({ length: 60 }, (_, at) =>
      wallThrough(along(at), along(at + 1), [at * 70, 900 + at * 30]),
    );
    const { player, play } = solo({ brushes: [floor(), ...pieces] }, [30, 0, REST]);
    const command = { ...FORWARD, yaw: degrees(50) };
    play(60, command);
    const speed = speedOf(player);
    play(600, command, () => expect(Math.abs(speedOf(player) - speed)).toBeLessThan(2));
    expect(speed).toBeGreaterThan(250);
  });

  test('a sharp corner holds a runner still, and lets them out again', () => {
    const walls = [1, -1].map((side) => wallThrough([0, side * 100], [400, 0], [400, side * 300]));
    const { player, play } = solo({ brushes: [floor(), ...walls] }, [0, 20, REST]);
    play(150, FORWARD);
    const [x, y] = inUnits(player.position);
    play(60, FORWARD, () => {
      const [nowX, nowY] = inUnits(player.position);
      expect(Math.hypot(nowX - x, nowY - y)).toBeLessThan(0.05);
    });
    play(30, { forward: -127 });
    expect(inUnits(player.position)[0]).toBeLessThan(x - 100);
  });

  test('no speed passes through a thin wall', () => {
    const { player, play } = solo({ brushes: [floor(), box([100, -500, 0], [100.5, 500, 200])] });
    player.velocity.x = 2 ** 31 - 1;
    play(5);
    expect(inUnits(player.position)[0]).toBe(84.875);
  });

  test('another player is solid', () => {
    const { player, play, put } = solo();
    put(1, [100, 0, REST]);
    play(60, FORWARD);
    expect(inUnits(player.position)[0]).toBe(69.875);
  });
});

test('walking down stairs stays grounded', () => {
  const stairs = Array.from({ length: 10 }, (_, at) => box([-200, -99, 0], [at * 24, 99, 160 - at * 16]));
  const { player, play } = solo({ brushes: [floor(), ...stairs] }, [-100, 0, 160 + REST]);
  play(90, FORWARD, () => expect(isGrounded(player)).toBe(true));
  expect(inUnits(player.position)[2]).toBe(REST);
});

describe('terrain', () => {
  const rolling = solo({ brushes: [], terrains: [terrain(60, 64, hills)] }, [0, 0, 200]);
  const anywhere = [fc.integer({ min: -500, max: 500 }), fc.integer({ min: -500, max: 500 }), fc.nat(65_535)];

  function dropAt(x, y) {
    rolling.put(0, [x, y, hills(x, y) + 70]);
    rolling.world.game.ticksLeft = 10_000;
    rolling.play(40);
  }

  test('a runner never catches on a seam or leaves the ground', () => {
    const { player, play, world } = rolling;
    const runsSmoothly = (x, y, yaw) => {
      dropAt(x, y);
      play(15, { ...FORWARD, yaw });
      let before = inUnits(player.position);
      play(200, { ...FORWARD, yaw }, () => {
        const now = inUnits(player.position);
        const stride = Math.hypot(...now.map((part, axis) => part - before[axis]));
        before = now;
        if (stride < 4.8 || !isGrounded(player) || isInSolid(world, player))
          throw new Error(`${stride} at ${now}`);
      });
    };
    fc.assert(fc.property(...anywhere, runsSmoothly), { seed: 6, numRuns: 150, endOnFailure: true });
  });

  test('a slider never catches on a seam', () => {
    const { player, play } = rolling;
    const slidesSmoothly = (x, y, yaw) => {
      dropAt(x, y);
      play(15, { ...FORWARD, yaw });
      let before = 0;
      play(150, { ...FORWARD, ...SLIDE, yaw }, () => {
        const speed = toUnits(player.velocity.length());
        if (speed < 0.6 * before - 15)
          throw new Error(`from ${before} to ${speed} at ${inUnits(player.position)}`);
        before = speed;
      });
    };
    fc.assert(fc.property(...anywhere, slidesSmoothly), { seed: 7, numRuns: 150, endOnFailure: true });
  });

  test('an idle player stays put on a hillside', () => {
    dropAt(130, 77);
    rolling.play(60);
    const rest = inUnits(rolling.player.position);
    rolling.play(300);
    expect(inUnits(rolling.player.position)).toEqual(rest);
  });
});

describe('slick ice', () => {
  test.each([
    ['a brush', { brushes: [floor(Surface.Slick)] }],
    ['terrain', { brushes: [], terrains: [terrain(8, 64, () => 0, Surface.Slick)] }],
  ])('an idle player stays still on %s', (_, parts) => {
    const { player, play } = solo(parts);
    play(600);
    expect(inUnits(player.position)).toEqual([0, 0, REST]);
  });

  test('has no friction, and only air acceleration', () => {
    const { player, play } = solo({ brushes: [floor(Surface.Slick)] });
    play(30, FORWARD);
    expect(speedOf(player)).toBeCloseTo(160, 1);
    play(120);
    expect(speedOf(player)).toBeCloseTo(160, 1);
  });
});

describe('belly slide', () => {
  test('carries much farther than stopping does', () => {
    const { player, play } = solo();
    play(30, FORWARD);
    const [from] = inUnits(player.position);
    play(120, SLIDE);
    expect(inUnits(player.position)[0] - from).toBeGreaterThan(500);
  });

  test.each([
    [89, 300],
    [90, 420],
  ])('dives at most every 1.5 s: %i ticks after a dive, a slide at 300 goes on at %i', (ticks, speed) => {
    const { player, play } = solo({ brushes: [floor(Surface.Slick)] });
    const slideAt300 = () => {
      player.velocity.x = units(300);
      play(1, SLIDE);
      return speedOf(player);
    };
    expect(slideAt300()).toBeCloseTo(420, 0);
    play(ticks - 1);
    expect(slideAt300()).toBeCloseTo(speed, 0);
  });

  test('gathers speed downhill', () => {
    const { player, play } = solo({ brushes: [floor(), ramp(0, 2000, 900)] }, [1900, 0, 900]);
    play(200, SLIDE);
    expect(speedOf(player)).toBeGreaterThan(500);
  });

  test('steers gently, without gaining speed', () => {
    const { player, play } = solo({ brushes: [floor(Surface.Slick)] });
    player.velocity.x = units(500);
    play(30, { ...SLIDE, right: -127 });
    const [x, y] = inUnits(player.velocity);
    expect((Math.atan2(y, x) * 180) / Math.PI).toBeCloseTo(55, 0);
    expect(speedOf(player)).toBeCloseTo(500, 0);
  });

  test('fits under a low roof, and stands up only beyond it', () => {
    const { player, play, playUntil } = solo({ brushes: [floor(), box([100, -500, 44], [400, 500, 99])] });
    play(60, FORWARD);
    expect(inUnits(player.position)[0]).toBe(84.875);
    play(60, { ...FORWARD, ...SLIDE });
    playUntil(() => !player.sliding, FORWARD);
    expect(inUnits(player.position)[0]).toBeGreaterThan(415);
  });
});

describe('water', () => {
  const pool = (bank) => ({
    brushes: [
      floor(),
      box([-900, -900, 0], [900, 900, 300], Contents.Water),
      box([900, -900, 0], [2000, 900, 300 + bank]),
    ],
  });

  test('is swum at half speed, and a swimmer floats up to breathe', () => {
    const { player, play } = solo(pool(0), [-800, 0, 100]);
    play(360, FORWARD);
    expect(speedOf(player)).toBeCloseTo(160, 0);
    play(600);
    expect([player.depth, player.warmth]).toEqual([Depth.Waist, 125]);
  });

  test.each([
    [0, true],
    [30, true],
    [80, false],
  ])('a bank %i above it can be climbed: %s', (bank, canClimb) => {
    const { player, play } = solo(pool(bank), [700, 0, 200]);
    play(300, FORWARD);
    expect(inUnits(player.position)[0] > 950).toBe(canClimb);
  });

  const flooded = (height, from = -900) => ({
    brushes: [floor(), box([from, -900, 0], [900, 900, height], Contents.Water)],
  });

  test.each([
    [10, Depth.Feet, 1],
    [40, Depth.Waist, 0],
    [300, Depth.Under, 0],
  ])('allows a belly slide only below the waist: %i deep', (height, depth, sliding) => {
    const { player, play } = solo(flooded(height));
    expect(player.depth).toBe(depth);
    play(1, SLIDE);
    expect(player.sliding).toBe(sliding);
  });

  test('ends a belly slide that runs in up to the waist', () => {
    const { player, play, playUntil } = solo(flooded(40, 200));
    play(20, FORWARD);
    playUntil(() => player.depth >= Depth.Waist, { ...FORWARD, ...SLIDE });
    expect(player.sliding).toBe(1);
    play(1, { ...FORWARD, ...SLIDE });
    expect(player.sliding).toBe(0);
  });

  test('ice floats', () => {
    const { put, play } = solo(pool(0), [1500, 0, 400]);
    const block = put(1, [0, 0, 50], Status.Frozen);
    play(600);
    expect([block.depth, speedOf(block), block.velocity.z]).toEqual([Depth.Waist, 0, 0]);
  });
});

describe('a dive-hop', () => {
  function hopAfter(gapTicks, meanwhile = FORWARD) {
    const { player, play } = solo();
    play(60, FORWARD);
    play(8, { ...FORWARD, buttons: Button.Slide });
    play(gapTicks, meanwhile);
    play(1, { ...FORWARD, buttons: Button.Jump });
    return Math.round(speedOf(player));
  }

  test.each([1, 6, 12, 17])('keeps its speed when Jump comes %i ticks after Slide is let go', (gapTicks) => {
    expect(hopAfter(0)).toBeGreaterThan(390);
    expect(hopAfter(gapTicks)).toBe(hopAfter(0));
  });

  test('is a plain jump after 0.3 s, or after stopping', () => {
    expect(hopAfter(18)).toBe(320);
    expect(hopAfter(12, {})).toBeLessThan(150);
  });
});

import { describe, expect, it } from 'vitest';
import { ARENA_NAMES, arenaAsOf, arenaInSteps, loadArena } from '../../../src/level/arenas/index.ts';
import { plainScenery } from '../../../src/level/arenas/plain.ts';
import { Depth, STANDING_BOX } from '../../../src/sim/body.ts';
import { POINT_BOX, pointInUnits } from '../../../src/sim/collision/box.ts';
import { sweepLevel } from '../../../src/sim/collision/sweep.ts';
import { Trace } from '../../../src/sim/collision/trace.ts';
import { inOneGo } from '../../../src/sim/in-one-go.ts';
import { isInSolid } from '../../../src/sim/invariants.ts';
import { Mask } from '../../../src/sim/level-data.ts';
import { HALF_TURN, wrapAngle } from '../../../src/sim/math/angle.ts';
import { toUnits, WHOLE } from '../../../src/sim/math/fixed.ts';
import { randomBelow } from '../../../src/sim/math/hash.ts';
import { Vector } from '../../../src/sim/math/vector.ts';
import { isWalkable } from '../../../src/sim/movement/slide.ts';
import { isGrounded } from '../../../src/sim/movement/travel.ts';
import { walkerIn } from './walker.ts';

const turned = ([x, y, z]) => [0 - x, 0 - y, z];
const sorted = (points) => points.map(String).sort();

it('names the arenas there are when asked for another', () => {
  expect(() => loadArena('constructor')).toThrow(
    'there is no arena "constructor"; try station, glacier, floes, rink',
  );
});

it('gives one level to two callers who build an arena at the same time', () => {
  // Test files share what has been built, so this is a version that no other asks for.
  const version = 99;
  const slower = arenaInSteps('floes', version);
  expect(slower.next().done).toBe(false);
  const first = arenaAsOf('floes', version);
  expect(inOneGo(slower) === first).toBe(true);
});

describe.each(ARENA_NAMES)('%s', (name) => {
  const level = loadArena(name);
  const { data } = level.physics;
  const { min, max, blocks } = level.scenery;
  const trace = new Trace();
  const sweep = (from, to, box, mask) => {
    const [start, end] = [from, to].map((point) => new Vector().setPoint(pointInUnits(point)));
    sweepLevel(level.physics, trace, start, end, box, mask);
    return trace;
  };
  const [first, second] = [0, 1].map((team) => data.spawns.filter((spawn) => spawn.team === team));
  const centres = (spawns) => spawns.map(({ position }) => position.map(toUnits));

  it('has six or more spawns a team, apart, free and on the ground', () => {
    expect(first.length).toBeGreaterThanOrEqual(6);
    const all = centres(data.spawns);
    for (const [x, y, z] of all) {
      const walker = walkerIn(level).stand([x, y, z - 24]);
      expect(isInSolid(walker.world, walker.player), `${x}, ${y}`).toBe(false);
      expect(isGrounded(walker.wait(0.2).player)).toBe(true);
      expect(walker.feet.slice(0, 2)).toEqual([x, y]);
      expect(all.filter((other) => Math.hypot(other[0] - x, other[1] - y) < 64)).toHaveLength(1);
    }
  });

  it("hides every part of a spawning player from the enemy's spawns", () => {
    const corners = [-15, 15].flatMap((side) => [-20, 32].map((up) => [side, up]));
    for (const [x, y, z] of centres(first)) {
      for (const [enemyX, enemyY, enemyZ] of centres(second)) {
        for (const [side, up] of corners) {
          const { fraction } = sweep(
            [x, y, z + 26],
            [enemyX, enemyY + side, enemyZ + up],
            POINT_BOX,
            Mask.Sight,
          );
          expect(fraction, `${x}, ${y} sees ${enemyX}, ${enemyY}`).toBeLessThan(WHOLE);
        }
      }
    }
  });

  it('is the same after half a turn', () => {
    const shapes = (move) =>
      sorted(blocks.map(({ corners, material }) => [material, sorted(corners.map(move))]));
    expect(shapes(turned)).toEqual(shapes((point) => point));
    for (const { heights, surfaces } of data.terrains) {
      expect(heights.toReversed()).toEqual(heights);
      expect(surfaces.toReversed()).toEqual(surfaces);
    }
    const opposite = first.map(({ position, yaw }) => ({
      position: turned(position),
      yaw: wrapAngle(yaw + HALF_TURN),
      team: 1,
    }));
    expect(second).toEqual(opposite);
    const ends = data.triggers.map(({ action }) => action.apex ?? action.position);
    expect(sorted(ends.map(turned))).toEqual(sorted(ends));
  });

  it('stops a body that flies at any wall, the floor or the sky', () => {
    const luck = { random: 1 };
    let flights = 0;
    while (flights < 600) {
      const inside = () => min.map((low, axis) => low + randomBelow(luck, max[axis] - low));
      const [from, to] = [inside(), inside()];
      if (sweep(from, from, STANDING_BOX, Mask.Walls).startSolid) continue;
      const axis = flights % 3;
      to[axis] = flights++ % 2 ? max[axis] + 500 : min[axis] - 500;
      const stop = toUnits(sweep(from, to, STANDING_BOX, Mask.Walls).position.toPoint()[axis]);
      expect(stop).toBeGreaterThan(min[axis]);
      expect(stop).toBeLessThan(max[axis]);
    }
  });

  it('has no crack between steep sides that holds a falling body', () => {
    const walker = walkerIn(level);
    const wedged = [];
    for (let x = min[0] + 16; x < 0; x += 24) {
      for (let y = min[1] + 16; y < max[1] - 15; y += 24) {
        const { normal, position } = sweep([x, y, max[2] - 40], [x, y, min[2]], STANDING_BOX, Mask.Walls);
        if (isWalkable(normal)) continue;
        const { player } = walker.stand([x, y, toUnits(position.z) - 23]);
        const isFalling = () => !isGrounded(player) && player.depth === Depth.Dry;
        for (let tick = 0; tick < 200 && isFalling(); tick++) walker.tick();
        if (isFalling()) wedged.push(walker.feet);
      }
    }
    expect(wedged).toEqual([]);
  });

  it('gets its shapes back from its collision data alone', () => {
    const plain = plainScenery(data);
    const cornersOf = (list) => list.map(({ corners, core = corners }) => sorted(core));
    expect(cornersOf(plain.blocks)).toEqual(cornersOf(blocks));
    expect(plain.grounds).toEqual(level.scenery.grounds);
    expect(plain.props).toHaveLength(data.triggers.length);
  });
});

it('refuses to draw collision data far larger than an arena', () => {
  const { data } = loadArena('floes').physics;
  const wide = { ...data.brushes[0], max: pointInUnits([7000, -900, -100]) };
  expect(() => plainScenery({ ...data, brushes: [wide] })).toThrow('more than 6000 units of length');
  expect(() => plainScenery({ ...data, brushes: Array(2000).fill(wide) })).toThrow('more than 1500 brushes');
});

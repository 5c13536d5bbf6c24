import { describe, expect, it } from 'vitest';
import { loadArena } from '../../../src/level/arenas/index.ts';
import { Status } from '../../../src/sim/body.ts';
import { MAX_NODES } from '../../../src/sim/bots/navigation/graph.ts';
import { navigationFor, prepareNavigation } from '../../../src/sim/bots/navigation/navigation.ts';
import { UNREACHABLE } from '../../../src/sim/bots/navigation/routes.ts';
import { pointInUnits } from '../../../src/sim/collision/box.ts';
import { EventKind } from '../../../src/sim/events.ts';
import { Contents, Surface } from '../../../src/sim/level-data.ts';
import { createRules } from '../../../src/sim/rules.ts';
import { NONE } from '../../../src/sim/seats.ts';
import { box, floor, REST, vector } from '../stage.ts';
import { course, levelOf } from './course.ts';

const slab = (fromX, toX, top, contents = Contents.Solid, surface = 0) =>
  box([fromX, -160, -400], [toX, 160, top], contents, surface);
const near = slab(-420, 0, 0);
const trigger = (min, max, action) => ({ brushes: [box(min, max)], action });

function mover(motion, min, max, offset) {
  const stops = [[0, 0, 0], offset].map((stop) => ({ offset: pointInUnits(stop), ticks: 50 }));
  return { brushes: [box(min, max)], facets: [], motion, stops, waitTicks: 120, damage: 0, crushes: false };
}

/** Sends a bot from x = -300 to thaw a teammate at x = 600, on ground of this height. */
function rescue(parts, height = 0, rules = {}) {
  const scene = course(levelOf(parts), rules);
  scene.put(2, [600, 0, height + REST], { status: Status.Frozen });
  scene.run(20 * 60, [0], () => scene.eventsOf(EventKind.Thaw).length > 0);
  return {
    thawed: scene.eventsOf(EventKind.Thaw).some(({ other }) => other === 0),
    hurt: scene.eventsOf(EventKind.Hurt).length > 0,
    count: (kind) => scene.eventsOf(kind).length,
  };
}

describe('a bot finds its way', () => {
  it('up stairs, without jumping', () => {
    const steps = Array.from({ length: 10 }, (_, at) => slab(at * 28, 800, 16 * (at + 1)));
    const trip = rescue({ brushes: [near, ...steps] }, 160);
    expect([trip.thawed, trip.count(EventKind.Jump)]).toEqual([true, 0]);
  });

  it.each([
    ['onto a ledge', [slab(0, 800, 44)], 44, EventKind.Jump],
    ['over a gap', [slab(150, 800, 0)], 0, EventKind.Jump],
    ['over lava', [slab(0, 120, -8, Contents.Lava), slab(120, 800, 0)], 0, EventKind.Jump],
    ['down a drop', [slab(0, 800, -160)], -160, EventKind.Land],
    [
      'through water and out of it',
      [slab(0, 400, -10, Contents.Water), slab(400, 800, 0)],
      0,
      EventKind.Splash,
    ],
  ])('%s', (_, brushes, height, kind) => {
    const trip = rescue({ brushes: [near, ...brushes] }, height);
    expect(trip).toMatchObject({ thawed: true, hurt: false });
    expect(trip.count(kind)).toBeGreaterThan(0);
  });

  it('across slick ice, and stops before its edge', () => {
    const trip = rescue({ brushes: [near, slab(0, 680, 0, Contents.Solid, Surface.Slick)] });
    expect(trip).toMatchObject({ thawed: true, hurt: false });
  });

  it('through a doorway that is off the grid and barely wider than itself', () => {
    const wall = [box([100, -160, 0], [116, 44, 200]), box([100, 88, 0], [116, 160, 200])];
    expect(rescue({ brushes: [slab(-420, 800, 0), ...wall] }).thawed).toBe(true);
  });

  it('by a jump pad', () => {
    const action = { kind: 'pad', from: pointInUnits([-60, 0, 24]), apex: pointInUnits([250, 0, 300]) };
    const triggers = [trigger([-90, -40, 0], [-30, 40, 8], action)];
    const trip = rescue({ brushes: [near, slab(300, 800, 200)], triggers }, 200);
    expect([trip.thawed, trip.count(EventKind.Pad)]).toEqual([true, 1]);
  });

  it('by a teleporter', () => {
    const action = { kind: 'teleport', position: pointInUnits([440, 0, 330]), yaw: 0 };
    const triggers = [trigger([-60, 60, 0], [-40, 140, 90], action)];
    const trip = rescue({ brushes: [near, slab(400, 900, 300)], triggers }, 300);
    expect([trip.thawed, trip.count(EventKind.Teleport)]).toEqual([true, 1]);
  });

  it('through a door, but not one that nothing opens', () => {
    const parts = {
      brushes: [slab(-420, 800, 0)],
      movers: [mover('shuttle', [100, -400, 0], [116, 400, 128], [0, 0, 120])],
    };
    const triggers = [trigger([0, -160, 0], [216, 160, 128], { kind: 'open', movers: [0] })];
    expect(rescue({ ...parts, triggers }).thawed).toBe(true);
    expect(rescue(parts).thawed).toBe(false);
  });

  it('up a lift', () => {
    const parts = {
      brushes: [slab(-420, 128, 0), slab(128, 800, 200)],
      movers: [mover('lift', [0, -64, 0], [127, 64, 8], [0, 0, 192])],
      triggers: [trigger([33, -31, 0], [95, 31, 16], { kind: 'open', movers: [0] })],
    };
    expect(rescue(parts, 200).thawed).toBe(true);
  });

  const pool = [
    [-100, -160, 0],
    [400, 90, 6],
  ];
  it.each([
    ['lava', { brushes: [slab(-420, 800, 0), box(...pool, Contents.Lava)] }],
    ['slime', { brushes: [slab(-420, 800, 0), box(...pool, Contents.Slime)] }],
    ['a pit', { brushes: [slab(-420, -100, 0), box([-100, 90, -64], [400, 160, 0]), slab(400, 800, 0)] }],
    [
      'a hurt trigger',
      {
        brushes: [slab(-420, 800, 0)],
        triggers: [trigger(...pool, { kind: 'hurt', damage: 5, intervalTicks: 6 })],
      },
    ],
  ])('round %s', (_, parts) => {
    expect(rescue(parts)).toMatchObject({ thawed: true, hurt: false });
  });

  it('by the rules in force: a gap that takes a higher jump is not tried without one', () => {
    const parts = { brushes: [near, slab(290, 800, 0)] };
    expect(rescue(parts, 0, { jumpSpeed: 450 }).thawed).toBe(true);
    const trip = rescue(parts);
    expect([trip.thawed, trip.count(EventKind.Jump)]).toEqual([false, 0]);
  });
});

describe('navigation', () => {
  it('leads from any node to any other that it claims to reach, with no loops', () => {
    const { graph, routes } = navigationFor(loadArena('floes').physics, createRules());
    let reached = 0;
    for (let pair = 0; pair < 2000; pair++) {
      let node = (pair * 7919) % graph.size;
      const goal = (pair * 104_729 + 13) % graph.size;
      if (routes.cost(node, goal) === UNREACHABLE) continue;
      for (let links = 0; links < 200 && node !== goal; links++) {
        const link = routes.nextLink(node, goal);
        if (link === NONE) break;
        node = graph.target[link];
      }
      expect(node).toBe(goal);
      reached++;
    }
    expect(reached).toBeGreaterThan(1950);
  });

  it('is built in many slices, with progress that only rises, to the same graph as in one go', () => {
    const rules = createRules();
    const level = levelOf();
    const progress = [...prepareNavigation(level, rules)];
    expect(progress.length).toBeGreaterThan(20);
    expect(progress).toEqual(progress.toSorted((a, b) => a - b));
    expect(progress.at(-1)).toBe(1);
    const sliced = navigationFor(level, rules).graph;
    const whole = navigationFor(levelOf(), rules).graph;
    expect(Buffer.from(sliced.target.buffer).equals(Buffer.from(whole.target.buffer))).toBe(true);
  });

  it('is kept for a level whatever the lobby chooses, but not when movement changes', () => {
    const level = levelOf();
    const first = navigationFor(level, createRules());
    expect(navigationFor(level, createRules({ teamSize: 1, botSkill: 2, scoreLimit: 9 }))).toBe(first);
    expect(navigationFor(level, createRules({ jumpSpeed: 400 })) === first).toBe(false);
  });

  it('stops at its limit on a level that goes on and on', () => {
    const { graph, routes } = navigationFor(levelOf({ brushes: [floor()] }), createRules({ runSpeed: 1000 }));
    expect(graph.size).toBe(MAX_NODES);
    expect(routes.cost(0, graph.nearest(vector([2000, 0, REST])))).toBeLessThan(UNREACHABLE);
  });

  it('may be empty, when every spawn point is over nothing, and bots still play on', () => {
    const level = levelOf({ brushes: [box([-50, -50, -64], [50, 50, 0])] });
    level.data.spawns.pop();
    expect(navigationFor(level, createRules()).graph.size).toBe(0);
    const scene = course(level);
    scene.run(600, [0, 1, 2, 3]);
    expect(scene.eventsOf(EventKind.Spawn).length).toBeGreaterThan(0);
  });
});

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Recorder, readReplay } from '../../../src/api/replay.ts';
import { Status } from '../../../src/sim/body.ts';
import { POINT_BOX, pointInUnits } from '../../../src/sim/collision/box.ts';
import { angleOfMover } from '../../../src/sim/collision/rotation.ts';
import { sweep } from '../../../src/sim/collision/sweep.ts';
import { moverOfThing, Trace } from '../../../src/sim/collision/trace.ts';
import { isInSolid } from '../../../src/sim/invariants.ts';
import { Mask } from '../../../src/sim/level-data.ts';
import { toUnits, WHOLE } from '../../../src/sim/math/fixed.ts';
import { Vector } from '../../../src/sim/math/vector.ts';
import { createRules } from '../../../src/sim/rules.ts';
import { box, FLOOR, levelOf } from './build-map.ts';
import { standIn } from './play.ts';

const DISC = {
  classname: 'func_rotating',
  origin: '0 0 100',
  speed: 90,
  brushes: [box([-200, -200, -16], [200, 200, 0])],
};
const ARM = {
  classname: 'func_rotating',
  origin: '0 0 0',
  speed: 90,
  brushes: [box([0, -8, 0], [300, 8, 100])],
};
const PENDULUM = {
  classname: 'func_pendulum',
  origin: '0 0 270',
  brushes: [box([-16, -16, -256], [16, 16, 0])],
};

const levelWith = (entity, walls = []) => levelOf({ entities: [entity], brushes: [FLOOR, ...walls] });
const degreesAt = ({ physics }, progress) => (angleOfMover(physics.data.movers[0], progress) * 360) / 65_536;

describe('a rotating model', () => {
  it('carries a rider round at its own speed', () => {
    const { run, world } = standIn(levelWith(DISC), [150, 0, 124.125]);
    const before = world.movers[0].progress;
    const [x, y, z] = run(61).at(-1);
    expect([(Math.atan2(y, x) * 180) / Math.PI, Math.hypot(x, y), z]).toEqual([
      expect.closeTo(90, 0),
      expect.closeTo(150, 0),
      124.125,
    ]);
    expect(world.movers[0].progress - before).toBe(61);
  });

  it('sweeps a player before it, unhurt and never inside it', () => {
    const { run, world, player } = standIn(levelWith(ARM), [100, 100, 24.125]);
    const before = world.movers[0].progress;
    for (let tick = 0; tick < 90; tick++) {
      run(1);
      expect(isInSolid(world, player)).toBe(false);
    }
    expect(toUnits(player.position.x)).toBeLessThan(-90);
    expect([world.movers[0].progress - before, player.warmth]).toEqual([90, world.rules.warmth]);
  });

  it('stops on a player in a corner, and hurts them', () => {
    const walls = [
      box([-40, 0, 0], [0, 400, 200]),
      box([0, 160, 0], [99, 400, 200]),
      box([0, 0, 70], [99, 400, 200]),
    ];
    const { run, world, player } = standIn(levelWith(ARM, walls), [20, 140, 24.125]);
    run(80);
    expect(world.movers[0].progress).toBeLessThan(60);
    expect([isInSolid(world, player), player.warmth < world.rules.warmth]).toEqual([false, true]);
  });

  it.each([
    ['Z', 0, [300, 8, 8], [-99, 200, 0], [99, 200, 0], [-WHOLE, 0, 0]],
    ['X', 4, [8, 300, 8], [0, -99, 200], [0, 99, 200], [0, -WHOLE, 0]],
    ['Y', 8, [8, 8, 300], [200, 0, 99], [200, 0, -99], [0, 0, WHOLE]],
  ])('about %s stops a shot where it is after a quarter turn', (_, spawnflags, tip, from, to, normal) => {
    const { world } = standIn(
      levelWith({ ...ARM, origin: '0 0 500', spawnflags, brushes: [box([-8, -8, -8], tip)] }),
      [900, 0, 25],
    );
    const trace = new Trace();
    const [start, end] = [from, to].map(([x, y, z]) => new Vector().setPoint(pointInUnits([x, y, z + 500])));
    sweep(world, trace, start, end, POINT_BOX, Mask.Sight);
    expect(trace.fraction).toBe(WHOLE);
    world.movers[0].progress = 60;
    sweep(world, trace, start, end, POINT_BOX, Mask.Sight);
    expect([trace.fraction / WHOLE, trace.normal.toPoint()]).toEqual([
      expect.closeTo(90.875 / 198, 4),
      normal,
    ]);
  });

  it('stands still, with a warning, where doors need its place', () => {
    const doors = new Array(64).fill({ classname: 'func_door', brushes: ARM.brushes });
    const { physics, warnings } = levelOf({ entities: [DISC, ...doors] });
    expect(physics.data.movers.filter(({ turn }) => !turn)).toHaveLength(64);
    expect(warnings).toContain('Stands still: func_rotating');
  });

  it('comes through a replay that holds its level', () => {
    const { physics } = levelWith(DISC);
    const bytes = new Recorder({
      level: { name: 'disc', title: 'Disc', physics, scenery: { kind: 'arena' } },
      rules: createRules(),
      seed: 1,
    }).toBytes();
    expect(readReplay(bytes).header.level.data).toEqual(physics.data);
  });
});

describe('a pendulum', () => {
  it('swings 30 degrees each way from the middle, in the time that its length gives', () => {
    const level = levelWith(PENDULUM);
    const ticks = Math.round(60 * Math.PI * Math.sqrt((3 * 256) / 800));
    const angles = [0, 0.5, 1, 1.5].map((part) => Math.round(degreesAt(level, Math.round(part * ticks))) + 0);
    expect(angles.map((angle) => (Math.abs(angle) <= 1 ? 0 : angle))).toEqual([0, 30, 0, -30]);
    expect(degreesAt(levelWith({ ...PENDULUM, phase: 0.25 }), 0)).toBeCloseTo(-30, 1);
  });

  it.each([
    [0, [0, 60], 1],
    [90, [-60, 0], 0],
  ])('at an angle of %i pushes a player along its swing', (angle, [x, y], axis) => {
    const { run, player } = standIn(levelWith({ ...PENDULUM, angle }), [x, y, 24.125]);
    expect(Math.abs(run(90).at(-1)[axis])).toBeGreaterThan(90);
    expect(player.status).toBe(Status.Alive);
  });
});

it('a door on a hinge opens for a player and lets them through', () => {
  const door = {
    classname: 'func_door_rotating',
    origin: '200 64 0',
    speed: 200,
    brushes: [box([-4, -128, 0], [4, 0, 100])],
  };
  expect(standIn(levelWith(door), [0, 0, 25]).run(90, 0).at(-1)[0]).toBeGreaterThan(400);
});

it('nothing that turns ever leaves a body in a solid', () => {
  const walls = [box([120, -300, 0], [128, 300, 200]), box([-300, 150, 0], [300, 300, 60])];
  const turner = fc.record({
    classname: fc.constantFrom('func_rotating', 'func_pendulum', 'func_door_rotating'),
    speed: fc.constantFrom(-700, -90, 20, 170, 3600),
    spawnflags: fc.constantFrom(0, 4, 8),
    angle: fc.constantFrom(0, 33, 90),
    origin: fc.constantFrom('0 0 20', '0 0 90'),
    brushes: fc.constantFrom([box([-200, -8, -70], [200, 8, 10])], [box([-90, -90, -20], [90, 90, 0])]),
  });
  let ticksRidden = 0;
  fc.assert(
    fc.property(turner, fc.integer({ min: -20, max: 60 }), (entity, heading) => {
      const { run, world, player } = standIn(levelWith(entity, walls), [-260, -60, 130]);
      for (let tick = 0; tick < 150; tick++) {
        run(1, tick < 60 ? heading : undefined);
        if (isInSolid(world, player)) return false;
        if (moverOfThing(player.ground) === 0) ticksRidden++;
      }
      return true;
    }),
    { seed: 18, numRuns: 60 },
  );
  expect(ticksRidden).toBeGreaterThan(100);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { STANDING_BOX } from '../../../src/sim/body.ts';
import { POINT_BOX, pointInUnits } from '../../../src/sim/collision/box.ts';
import { compileLevel } from '../../../src/sim/collision/compile.ts';
import { convexBrush, convexFaces } from '../../../src/sim/collision/convex.ts';
import { contentsAt, sweep, sweepLevel } from '../../../src/sim/collision/sweep.ts';
import { seatOfThing, Thing, Trace } from '../../../src/sim/collision/trace.ts';
import { Contents, Mask, Surface } from '../../../src/sim/level-data.ts';
import { WHOLE } from '../../../src/sim/math/fixed.ts';
import { box, floor, inUnits, levelData, REST, stage, terrain, vector } from '../stage.ts';

const compile = (parts) => compileLevel(levelData(parts));

function swept(level, start, end, hull = STANDING_BOX, mask = Mask.Walls, trace = new Trace()) {
  sweepLevel(level, trace, vector(start), vector(end), hull, mask);
  return trace;
}

const within = (reach) => fc.tuple(...[0, 1, 2].map(() => fc.integer({ min: -reach, max: reach })));
const plus = (a, b) => a.map((part, axis) => part + b[axis]);
const rubble = fc
  .sample(fc.tuple(within(300), fc.array(within(70), { minLength: 5, maxLength: 7 })), {
    seed: 2,
    numRuns: 120,
    unbiased: true,
  })
  .map(([centre, corners]) => convexBrush(corners.map((corner) => pointInUnits(plus(centre, corner)))));

test('a box stops 0.125 short of a wall, and learns its normal and surface', () => {
  const level = compile({ brushes: [box([100, -50, -50], [200, 50, 50], Contents.Solid, Surface.Slick)] });
  const trace = swept(level, [0, 0, 0], [500, 0, 0]);
  expect(inUnits(trace.position)).toEqual([84.875, 0, 0]);
  expect(trace.normal.toPoint()).toEqual([-WHOLE, 0, 0]);
  expect(trace).toMatchObject({ thing: Thing.Level, surface: Surface.Slick, startSolid: false });
});

test('the mask decides what is in the way', () => {
  const level = compile({ brushes: [box([100, -50, -50], [200, 50, 50], Contents.PlayerClip)] });
  expect(swept(level, [0, 0, 0], [500, 0, 0], POINT_BOX, Mask.Shot).fraction).toBe(WHOLE);
  expect(swept(level, [0, 0, 0], [500, 0, 0], POINT_BOX, Mask.Walls).fraction).toBeLessThan(WHOLE);
});

test('a box that starts in solid says so, and may leave but not wander', () => {
  const level = compile();
  expect(swept(level, [0, 0, 0], [0, 0, 100])).toMatchObject({ startSolid: true, fraction: WHOLE });
  expect(swept(level, [0, 0, 0], [100, 0, 0])).toMatchObject({ startSolid: true, fraction: 0 });
});

test('a tie goes to the lowest brush', () => {
  const slick = box([-9, 0, -9], [500, 99, 0], Contents.Solid, Surface.Slick);
  const soft = box([-500, -99, -9], [9, 0, 0], Contents.Solid, Surface.Soft);
  for (const height of [30, 900]) {
    const surfaceUnder = (brushes) => swept(compile({ brushes }), [0, 0, height], [0, 0, 0]).surface;
    expect([surfaceUnder([slick, soft]), surfaceUnder([soft, slick])]).toEqual([Surface.Slick, Surface.Soft]);
  }
});

test('bodies are hit, but not the one that asks', () => {
  const { world, put } = stage();
  const trace = new Trace();
  put(0, [0, 0, REST]);
  put(1, [200, 0, REST]);
  sweep(world, trace, vector([0, 0, 30]), vector([900, 0, 30]), POINT_BOX, Mask.Shot, 0);
  expect([seatOfThing(trace.thing), inUnits(trace.position)[0]]).toEqual([1, 184.875]);
});

test('the tree and the remembered neighbourhood answer as trying every brush does', () => {
  const level = compile({ brushes: rubble });
  const reused = new Trace();
  let hits = 0;
  const agrees = (start, move, hull) => {
    const every = new Trace();
    every.begin(vector(start), vector(plus(start, move)), hull, Mask.Walls);
    for (let brush = 0; brush < rubble.length; brush++)
      level.brushes.clip(every, brush, Thing.Level, 0, 0, 0);
    const trace = swept(level, start, plus(start, move), hull, Mask.Walls, reused);
    hits += Number(trace.fraction < WHOLE);
    expect([trace.fraction, trace.brush, trace.startSolid]).toEqual([
      every.fraction,
      every.brush,
      every.startSolid,
    ]);
  };
  const moves = fc.oneof(within(15), within(600));
  fc.assert(fc.property(within(350), moves, fc.constantFrom(POINT_BOX, STANDING_BOX), agrees), {
    seed: 3,
    numRuns: 3000,
  });
  expect(hits).toBeGreaterThan(500);
});

test('a box that starts free stops free', () => {
  const level = compile({ brushes: rubble });
  const staysFree = (start, end) => {
    const trace = swept(level, start, end);
    const stop = inUnits(trace.position);
    return trace.startSolid || !swept(level, stop, stop).startSolid;
  };
  fc.assert(fc.property(within(450), within(300), staysFree), { seed: 4, numRuns: 10_000 });
});

test('a box passes close by the tip of a sharp wedge', () => {
  const corners = [0, 100].flatMap((z) => [
    [0, 0, z],
    [500, 490, z],
    [490, 500, z],
  ]);
  const level = compile({ brushes: [convexBrush(corners.map(pointInUnits))] });
  expect(swept(level, [-16, -200, 50], [-16, 200, 50]).fraction).toBe(WHOLE);
});

test('no ray slips between the triangles of terrain or of a curve', () => {
  const heightAt = (x, y) => 40 * Math.sin(x / 90) * Math.cos(y / 70);
  const corner = (x, y) => pointInUnits([x, y, heightAt(x, y)]);
  const facets = [-128, -64, 0, 64].flatMap((x) =>
    [-128, -64, 0, 64].flatMap((y) =>
      [corner(x + 64, y), corner(x, y + 64)].map((third) => ({
        corners: [corner(x, y), corner(x + 64, y + 64), third],
        contents: Contents.Solid,
        surface: 0,
      })),
    ),
  );
  for (const parts of [{ facets }, { terrains: [terrain(4, 64, heightAt)] }]) {
    const level = compile({ brushes: [], ...parts });
    const isStopped = ([x, y], [leanX, leanY]) => {
      const seam = [x * 32, y * 32, heightAt(x * 32, y * 32)];
      const trace = swept(
        level,
        plus(seam, [leanX, leanY, 200]),
        plus(seam, [-leanX, -leanY, -200]),
        POINT_BOX,
      );
      return Math.abs(trace.fraction / WHOLE - 0.5) < 0.05;
    };
    fc.assert(fc.property(within(3), within(100), isStopped), { seed: 5, numRuns: 2000 });
  }
});

test('contents are found at a point', () => {
  const level = compile({ brushes: [floor(), box([0, 0, 0], [99, 99, 99], Contents.Water)] });
  const at = (point) => contentsAt(level, new Trace(), vector(point));
  expect([at([9, 9, 9]), at([-9, 9, 9]), at([9, 9, -9])]).toEqual([Contents.Water, 0, Contents.Solid]);
});

test('a hull has one face for each side, wound counter-clockwise', () => {
  const cube = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => pointInUnits([bits & 1, (bits >> 1) & 1, bits >> 2]));
  const faces = convexFaces(cube);
  expect(faces.map((face) => face.corners.length)).toEqual([4, 4, 4, 4, 4, 4]);
  for (const {
    normal,
    corners: [a, b, c],
  } of faces) {
    const turn = (u, v) => (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]);
    expect(turn(1, 2) * normal[0] + turn(2, 0) * normal[1] + turn(0, 1) * normal[2]).toBeGreaterThan(0);
  }
});

test.each([
  [{ spawns: [] }, 'number of spawn points'],
  [{ brushes: [box([0, 0, 0], [70_000, 9, 9])] }, 'brush corner'],
  [{ brushes: [{ ...floor(), min: [0.5, 0, 0] }] }, 'brush corner'],
  [{ terrains: [{ ...terrain(2, 64, () => 0), heights: [0] }] }, 'number of terrain heights'],
  [{ triggers: [{ brushes: [], action: { kind: 'open', movers: [0] } }] }, 'mover to open'],
  [
    { triggers: [{ brushes: [], action: { kind: 'hurt', damage: 1, intervalTicks: 0 } }] },
    'trigger interval',
  ],
])('a level out of bounds is refused: %#', (parts, cause) => {
  expect(() => compile(parts)).toThrow(cause);
});

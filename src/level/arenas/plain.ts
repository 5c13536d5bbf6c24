// Scenery for a level of which only the collision data is known, such as an old arena inside a replay.

import {
  type Brush,
  Contents,
  type LevelData,
  type Plane,
  Surface,
  type Terrain,
  type Trigger,
} from '../../sim/level-data.ts';
import { toUnits, UNIT, WHOLE } from '../../sim/math/fixed.ts';
import type { Point } from '../../sim/math/vector.ts';
import { boundsOf } from './kit.ts';
import { type ArenaScenery, type Block, type Ground, type Material, NEUTRAL, type Prop } from './scenery.ts';

/** Well above what any built-in arena has. They bound the time and memory that drawing takes. */
const PLAIN_LIMITS = {
  brushes: 1500,
  triggers: 32,
  terrains: 4,
  'corners on one brush': 48,
  corners: 16_000,
  'square units of surface': 150_000_000,
  planes: 6000,
  'terrain cells': 10_000,
  'units of length': 6000,
  'units of edge': 400_000,
};
/** A block with no side longer than this is drawn as a crate. */
const CRATE_SIZE = 72;
const SLAB_THICKNESS = 24;

function toPoint(point: Point): Point {
  return [toUnits(point[0]), toUnits(point[1]), toUnits(point[2])];
}

function sizeOf({ min, max }: Brush): Point {
  return toPoint([max[0] - min[0], max[1] - min[1], max[2] - min[2]]);
}

function excess({ normal, distance }: Plane, [x, y, z]: Point): number {
  return (normal[0] * x + normal[1] * y + normal[2] * z - distance / UNIT) / WHOLE;
}

function cross(a: Point, b: Point): Point {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** The two ends of the line where two planes meet, within all the planes; nothing if it misses them. */
function edgeBetween(first: Plane, second: Plane, planes: Plane[]): Point[] {
  const along = cross(first.normal, second.normal);
  const square = along[0] * along[0] + along[1] * along[1] + along[2] * along[2];
  if (square === 0) return [];
  const longest = Math.max(...along.map(Math.abs));
  const [a, b] = [cross(second.normal, along), cross(along, first.normal)];
  const pointAt = (travel: number): Point => {
    const part = (axis: number) =>
      (a[axis] * first.distance + b[axis] * second.distance) / UNIT / square +
      (along[axis] * travel) / longest;
    return [part(0), part(1), part(2)];
  };
  const [start, next] = [pointAt(0), pointAt(1)];
  let [from, to] = [-Infinity, Infinity];
  for (const plane of planes) {
    const beyond = excess(plane, start) - 0.01;
    const rate = excess(plane, next) - excess(plane, start);
    if (rate > 1e-4) to = Math.min(to, -beyond / rate);
    else if (rate < -1e-4) from = Math.max(from, -beyond / rate);
    else if (beyond > 0) return [];
    if (to - from < 0.5) return [];
  }
  return [pointAt(from), pointAt(to)];
}

/** Arenas are built on whole units, so rounding finds the corners that a brush was made from. */
export function cornersOf({ min, max, planes: slanted }: Brush): Point[] {
  const upright = [0, 1, 2].flatMap((axis) =>
    [WHOLE, -WHOLE].map(
      (sign): Plane => ({
        normal: [axis === 0 ? sign : 0, axis === 1 ? sign : 0, axis === 2 ? sign : 0],
        distance: sign * (sign > 0 ? max : min)[axis],
      }),
    ),
  );
  const planes = [...upright, ...slanted];
  const ends = planes.flatMap((first, at) =>
    planes.slice(at + 1).flatMap((second) => edgeBetween(first, second, planes)),
  );
  const rounded = ends.map(([x, y, z]): Point => [Math.round(x) | 0, Math.round(y) | 0, Math.round(z) | 0]);
  return [...new Map(rounded.map((corner) => [corner.join(), corner])).values()];
}

function materialOf(brush: Brush): Material {
  const { contents, surface } = brush;
  const [width, depth, height] = sizeOf(brush);
  if (contents & (Contents.Lava | Contents.Slime)) return 'lava';
  if (contents & Contents.Water) return 'water';
  if (!(contents & Contents.Solid)) return 'clip';
  if (surface & Surface.Slick) return 'slick';
  if (surface & Surface.Soft) return 'snow';
  if (Math.max(width, depth, height) <= CRATE_SIZE) return 'crate';
  if (height <= SLAB_THICKNESS) return 'deck';
  return Math.min(width, depth) <= SLAB_THICKNESS ? 'cladding' : 'ice';
}

function groundOf({ origin, cellSize, columns, rows, heights, surfaces }: Terrain): Ground {
  const slick = surfaces.map((surface) => (surface & Surface.Slick) !== 0);
  return {
    origin: toPoint(origin),
    cellSize: toUnits(cellSize),
    columns,
    rows,
    heights: heights.map(toUnits),
    slick,
  };
}

function propsOf({ brushes, action }: Trigger): Prop[] {
  if (brushes.length === 0 || action.kind === 'hurt' || action.kind === 'open') return [];
  const { min, max } = brushes[0];
  const at = toPoint([(min[0] + max[0]) / 2, (min[1] + max[1]) / 2, min[2]]);
  const isGate = action.kind === 'teleport';
  const yaw = Math.abs(at[1]) > Math.abs(at[0]) ? 90 : 0;
  return [{ kind: isGate ? 'portal' : 'pad', at, yaw, size: isGate ? 64 : 44, team: NEUTRAL }];
}

function checkLimit(name: keyof typeof PLAIN_LIMITS, counts: number[]): void {
  if (counts.reduce((sum, count) => sum + count, 0) > PLAIN_LIMITS[name]) {
    throw new RangeError(`the level is too large to draw: it has more than ${PLAIN_LIMITS[name]} ${name}`);
  }
}

/** Draws brushes, terrain, pads and teleporters. Throws a RangeError if the level is far larger than an arena. */
export function plainScenery({ brushes, terrains, triggers }: LevelData): ArenaScenery {
  checkLimit('brushes', [brushes.length]);
  checkLimit('triggers', [triggers.length]);
  checkLimit('terrains', [terrains.length]);
  checkLimit(
    'planes',
    brushes.map(({ planes }) => planes.length),
  );
  checkLimit(
    'terrain cells',
    terrains.map(({ columns, rows }) => columns * rows),
  );
  checkLimit('units of edge', brushes.flatMap(sizeOf));
  checkLimit(
    'square units of surface',
    brushes.map(sizeOf).map(([x, y, z]) => 2 * (x * y + y * z + z * x)),
  );
  const grounds = terrains.map(groundOf);
  const blocks = brushes
    .map(
      (brush): Block => ({
        kind: 'block',
        corners: cornersOf(brush),
        material: materialOf(brush),
        team: NEUTRAL,
      }),
    )
    .filter(({ corners }) => corners.length >= 4);
  for (const { corners } of blocks) checkLimit('corners on one brush', [corners.length]);
  checkLimit(
    'corners',
    blocks.map(({ corners }) => corners.length),
  );
  const points = [
    ...blocks.flatMap(({ corners }) => corners),
    ...grounds.flatMap(({ origin, cellSize, columns, rows, heights }): Point[] => [
      origin,
      [origin[0] + columns * cellSize, origin[1] + rows * cellSize, Math.max(...heights)],
    ]),
  ];
  const [min, max] = boundsOf(points.length > 0 ? points : [[0, 0, 0]]);
  for (const axis of [0, 1, 2]) checkLimit('units of length', [max[axis] - min[axis]]);
  // An arena is enclosed by invisible walls, and its cliffs stand beyond them.
  const walls = blocks.filter(({ material }) => material === 'clip').flatMap(({ corners }) => corners);
  const [low, high] = walls.length > 0 ? boundsOf(walls) : [min, max];
  return {
    kind: 'arena',
    mood: 'morning',
    min: low,
    max: high,
    blocks,
    props: triggers.flatMap(propsOf),
    grounds,
  };
}

import { Contents, type LevelData } from '../level-data.ts';
import { magnitude, units } from '../math/fixed.ts';
import { hashData } from '../math/hash.ts';
import type { Point } from '../math/vector.ts';
import { Brushes } from './brushes.ts';
import { enclose } from './build-tree.ts';
import { checkLevel } from './check-level.ts';
import { boxBrush, facetBrush, terrainBrushes } from './convex.ts';
import { BrushTree } from './tree.ts';

/** The brushes of one mover, where its offset is zero. */
interface Model {
  brushes: Brushes;
  /** For one that turns, these hold it at any angle. */
  bounds: Int32Array;
}

/** A level made ready for sweeps. It never changes, so any number of worlds can share it. */
export interface CompiledLevel {
  readonly data: LevelData;
  readonly hash: string;
  /** Bodies stay within these. Reaching the bottom is falling out of the level. */
  readonly min: Point;
  readonly max: Point;
  readonly brushes: Brushes;
  readonly tree: BrushTree;
  /** Triggers' brushes come first. For each, the index of its trigger. */
  readonly triggerOfBrush: Int32Array;
  readonly models: readonly Model[];
}

/** Room around the level to fall or be thrown in. */
const MARGIN = units(512);
const HEADROOM = units(2048);

function boundsOfAll(brushes: Brushes): Int32Array {
  return enclose(brushes.bounds, brushes.contents.keys());
}

function boundsAtAnyAngle(brushes: Brushes): Int32Array {
  const bounds = boundsOfAll(brushes);
  if (brushes.contents.length === 0) return bounds;
  const farthest = (axis: number): number => Math.max(-bounds[axis], bounds[axis + 3]);
  const radius = magnitude(farthest(0), farthest(1), farthest(2)) + units(1);
  return bounds.fill(-radius, 0, 3).fill(radius, 3);
}

/** Throws a RangeError if the data is outside `LEVEL_LIMITS`. */
export function compileLevel(data: LevelData): CompiledLevel {
  checkLevel(data);
  const fixed = [
    ...data.triggers.flatMap(({ brushes }) =>
      brushes.map((brush) => ({ ...brush, contents: Contents.Trigger })),
    ),
    ...data.brushes,
    ...data.facets.map(facetBrush),
    ...data.terrains.flatMap(terrainBrushes),
  ];
  const brushes = new Brushes(fixed);
  const spawnSpots = data.spawns.map(({ position }) => boxBrush(position, position));
  const solidBounds = boundsOfAll(brushes);
  const spawnBounds = boundsOfAll(new Brushes(spawnSpots));
  const lowest = (axis: number): number => Math.min(solidBounds[axis], spawnBounds[axis]) - MARGIN;
  const highest = (axis: number): number => Math.max(solidBounds[axis + 3], spawnBounds[axis + 3]);
  return {
    data,
    hash: hashData(data),
    min: [lowest(0), lowest(1), lowest(2)],
    max: [highest(0) + MARGIN, highest(1) + MARGIN, highest(2) + HEADROOM],
    brushes,
    tree: new BrushTree(brushes, fixed.length),
    triggerOfBrush: Int32Array.from(data.triggers.flatMap(({ brushes }, index) => brushes.map(() => index))),
    models: data.movers.map((mover) => {
      const parts = new Brushes([...mover.brushes, ...mover.facets.map(facetBrush)]);
      return { brushes: parts, bounds: mover.turn ? boundsAtAnyAngle(parts) : boundsOfAll(parts) };
    }),
  };
}

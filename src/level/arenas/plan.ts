// Turns an arena's plan into the simulation's level data and the view's scenery. Both come from the
// same pieces, so what is seen is what is hit.

import { pointInUnits } from '../../sim/collision/box.ts';
import { compileLevel } from '../../sim/collision/compile.ts';
import { boxBrush, convexBrush } from '../../sim/collision/convex.ts';
import { inOneGo } from '../../sim/in-one-go.ts';
import {
  type Brush,
  Contents,
  type LevelData,
  type Spawn,
  Surface,
  type Terrain,
  type Trigger,
} from '../../sim/level-data.ts';
import { degrees, wrapAngle } from '../../sim/math/angle.ts';
import { units } from '../../sim/math/fixed.ts';
import type { Point } from '../../sim/math/vector.ts';
import { SIMULATION_VERSION } from '../../sim/versions.ts';
import type { Level } from '../level.ts';
import { boundsOf, box, isBox, type Marker, type Piece, place, type Span, symmetric, WEST } from './kit.ts';
import type { ArenaScenery, Block, Ground, Material, MoodName, Prop } from './scenery.ts';

export interface Plan {
  title: string;
  mood: MoodName;
  /** Play stays within this far of the origin, east to west and north to south. */
  reach: readonly [x: number, y: number];
  heights: Span;
  ground?: Ground;
  /** Belongs to neither team, and must look the same after half a turn. */
  middle: Piece[][];
  /** The first team's half. The second team's is the same, half a turn around the origin. */
  half: Piece[][];
  /** Spots on the floor for the mugs, and those where the fish may appear. Each is copied to the other half. */
  cocoa?: Point[];
  fish?: Point[];
}

const CONTENTS: Partial<Record<Material, number>> = {
  water: Contents.Water,
  lava: Contents.Lava,
  clip: Contents.PlayerClip,
};
const SURFACES: Partial<Record<Material, number>> = { snow: Surface.Soft, slick: Surface.Slick };

/** From the feet to the centre of a standing player. */
const CENTRE_HEIGHT = 24;
const BOUNDARY_THICKNESS = 64;
/** Half the width and the height of a trigger. A player's own box reaches 15 further. */
const TRIGGER_SIZES = { launch: [24, 8], teleport: [16, 96] } as const;

/** Unseen walls and a lid. */
function boundaryWalls({ reach: [x, y], heights: [bottom, top] }: Plan): Piece[] {
  const [outerX, outerY] = [x + BOUNDARY_THICKNESS, y + BOUNDARY_THICKNESS];
  return [
    ...symmetric([
      box('clip', [x, outerX], [-outerY, outerY], [bottom, top]),
      box('clip', [-x, x], [y, outerY], [bottom, top]),
    ]),
    ...box('clip', [-outerX, outerX], [-outerY, outerY], [top, top + BOUNDARY_THICKNESS]),
  ];
}

function brushOf({ corners, core = corners, material }: Block): Brush {
  const points = core.map(pointInUnits);
  const [contents, surface] = [CONTENTS[material] ?? Contents.Solid, SURFACES[material] ?? 0];
  return isBox(points)
    ? boxBrush(...boundsOf(points), contents, surface)
    : convexBrush(points, contents, surface);
}

function terrainOf({ origin, cellSize, columns, rows, heights, slick }: Ground): Terrain {
  return {
    origin: pointInUnits(origin),
    cellSize: units(cellSize),
    columns,
    rows,
    heights: heights.map(units),
    surfaces: slick.map((isSlick) => (isSlick ? Surface.Slick : Surface.Soft)),
  };
}

function centreAbove([x, y, z]: Point, clearance = 0): Point {
  return pointInUnits([x, y, z + CENTRE_HEIGHT + clearance]);
}

function spawnOf({ at, yaw, team }: Marker): Spawn {
  return { position: centreAbove(at, 1), yaw: wrapAngle(degrees(yaw)), team };
}

function triggerOf({ kind, at, to = at, yaw }: Marker): Trigger {
  const [x, y, z] = at;
  const [half, height] = TRIGGER_SIZES[kind === 'launch' ? 'launch' : 'teleport'];
  const [min, max] = [pointInUnits([x - half, y - half, z]), pointInUnits([x + half, y + half, z + height])];
  return {
    brushes: [boxBrush(min, max, Contents.Trigger, 0)],
    action:
      kind === 'launch'
        ? { kind: 'pad', from: centreAbove(at), apex: centreAbove(to) }
        : { kind: 'teleport', position: centreAbove(to, 1), yaw: wrapAngle(degrees(yaw)) },
  };
}

function isMarker(piece: Piece): piece is Marker {
  return piece.kind === 'spawn' || piece.kind === 'launch' || piece.kind === 'teleport';
}

function symmetricSpots(spots: Point[] = []): Point[] {
  return spots
    .flatMap(([x, y, z]): Point[] => [[x, y, z], ...(x || y ? [[0 - x, 0 - y, z] as const] : [])])
    .map((spot) => centreAbove(spot, 1));
}

/** Simulation 1 had neither cocoa nor a fish. */
function build(plan: Plan, simulation: number): { data: LevelData; scenery: ArenaScenery } {
  const pieces = [
    ...plan.middle.flat(),
    ...plan.half.flat().map((piece) => ({ ...piece, team: 0 })),
    ...place(plan.half, [0, 0, 0], WEST).map((piece) => ({ ...piece, team: 1 })),
    ...boundaryWalls(plan),
  ];
  const blocks = pieces.filter((piece) => piece.kind === 'block');
  const markers = pieces.filter(isMarker);
  const props = pieces.filter((piece): piece is Prop => piece.kind !== 'block' && !isMarker(piece));
  const grounds = plan.ground ? [plan.ground] : [];
  const [x, y] = plan.reach;
  const [bottom, top] = plan.heights;
  return {
    data: {
      brushes: blocks.map(brushOf),
      facets: [],
      terrains: grounds.map(terrainOf),
      movers: [],
      triggers: markers.filter(({ kind }) => kind !== 'spawn').map(triggerOf),
      spawns: markers.filter(({ kind }) => kind === 'spawn').map(spawnOf),
      gravity: 0,
      ...(simulation > 1 && { cocoa: symmetricSpots(plan.cocoa), fish: symmetricSpots(plan.fish) }),
    },
    scenery: {
      kind: 'arena',
      mood: plan.mood,
      min: [-x, -y, bottom],
      max: [x, y, top],
      blocks,
      props,
      grounds,
    },
  };
}

export function* levelInSteps(name: string, plan: Plan, simulation: number): Generator<void, Level> {
  yield;
  const { data, scenery } = build(plan, simulation);
  yield;
  return { name, title: plan.title, physics: compileLevel(data), scenery, warnings: [] };
}

export function buildLevel(name: string, plan: Plan): Level {
  return inOneGo(levelInSteps(name, plan, SIMULATION_VERSION));
}

// Turns a map's brushes and patches into the simulation's. Its floats are rounded here, once.

import { pointInUnits } from '../../sim/collision/box.ts';
import { type CompiledLevel, compileLevel } from '../../sim/collision/compile.ts';
import {
  type Brush,
  Contents,
  type Facet,
  LEVEL_LIMITS,
  Mask,
  type Plane,
  Surface,
} from '../../sim/level-data.ts';
import { round, UNIT, units, WHOLE } from '../../sim/math/fixed.ts';
import type { Point } from '../../sim/math/vector.ts';
import {
  type Bsp,
  type BspFace,
  type BspModel,
  type BspPlane,
  checkReach,
  FaceKind,
  QuakeContents,
  QuakeSurface,
  recordsOf,
  VertexField,
} from './bsp.ts';
import type { Triple } from './bsp-lumps.ts';
import { budget, MAP_LIMITS, MapError } from './limits.ts';
import { flattenPatch, gridOf, gridTriangles } from './patch.ts';

export interface Solids {
  brushes: Brush[];
  facets: Facet[];
}

/** Quake 3's own: maps were built and played against curves this coarse. */
const CURVE_TOLERANCE = units(16);
const LEAST_FLOOR_NORMAL_Z = 0.7;

const CONTENTS = [
  [QuakeContents.Solid, Contents.Solid],
  [QuakeContents.PlayerClip, Contents.PlayerClip],
  [QuakeContents.Water, Contents.Water],
  [QuakeContents.Slime, Contents.Slime],
  [QuakeContents.Lava, Contents.Lava],
  [QuakeContents.NoDrop, Contents.Pit],
];

function contentsOf(flags: number): number {
  return CONTENTS.reduce((contents, [theirs, ours]) => (flags & theirs ? contents | ours : contents), 0);
}

function surfaceOf(flags: number): number {
  return (
    (flags & QuakeSurface.Slick ? Surface.Slick : 0) | (flags & QuakeSurface.NoDamage ? Surface.Soft : 0)
  );
}

function fixedPlane({ normal: [x, y, z], distance }: BspPlane): Plane {
  return {
    normal: [round(x * WHOLE), round(y * WHOLE), round(z * WHOLE)],
    // Too large for `round`. Adding 0 turns -0 into 0.
    distance: Math.sign(distance) * Math.round(Math.abs(distance) * UNIT * WHOLE) + 0,
  };
}

export function addPoints(a: Point, b: Point): Point {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

export function moveSolids({ brushes, facets }: Solids, by: Point): Solids {
  const movePlane = ({ normal, distance }: Plane) => ({
    normal,
    distance: distance + normal[0] * by[0] + normal[1] * by[1] + normal[2] * by[2],
  });
  return {
    brushes: brushes.map((brush) => ({
      ...brush,
      min: addPoints(brush.min, by),
      max: addPoints(brush.max, by),
      planes: brush.planes.map(movePlane),
    })),
    facets: facets.map(({ corners: [a, b, c], ...flags }) => ({
      corners: [addPoints(a, by), addPoints(b, by), addPoints(c, by)],
      ...flags,
    })),
  };
}

/** A level of nothing but these solids, to sweep through. */
export function solidLevel(solids: Solids): CompiledLevel {
  const spawns = [{ position: [0, 0, 0], yaw: 0, team: -1 } as const];
  return compileLevel({ ...solids, terrains: [], movers: [], triggers: [], spawns, gravity: 0 });
}

/** Converts models, and counts all that it makes against the map's limits. */
export class SolidReader {
  private readonly spendSides = budget(MAP_LIMITS.brushSides, 'brush sides');
  private readonly spendFacets = budget(MAP_LIMITS.facets, 'triangles in solid curves');
  private readonly spendRecords = budget(MAP_LIMITS.triangles, 'brushes and faces');

  constructor(private readonly bsp: Bsp) {}

  solidsOf(model: BspModel): Solids {
    const { bsp } = this;
    this.spendRecords(model.brushes.count + model.faces.count);
    const faces = recordsOf(model.faces).map((face) => bsp.faces[face]);
    return {
      brushes: recordsOf(model.brushes).flatMap((index) => {
        const contents = contentsOf(bsp.shaders[bsp.brushes[index].shader].contents);
        return contents ? this.brush(index, contents, model) : [];
      }),
      facets: faces.flatMap((face) => (face.kind === FaceKind.Patch ? this.facets(face) : [])),
    };
  }

  /** The space that a trigger's model fills, whatever its brushes are made of. */
  volumeOf(model: BspModel): Brush[] {
    this.spendRecords(model.brushes.count);
    return recordsOf(model.brushes).flatMap((index) => this.brush(index, Contents.Trigger, model));
  }

  /** One brush, or none if it holds no space. The compiler has already added its bevel planes. */
  private brush(index: number, contents: number, model: BspModel): Brush[] {
    const { bsp } = this;
    const { sides } = bsp.brushes[index];
    if (sides.count === 0) return [];
    if (sides.count > LEVEL_LIMITS.planesPerBrush) {
      throw new MapError(`brush ${index} has more than ${LEVEL_LIMITS.planesPerBrush} sides`);
    }
    this.spendSides(sides.count);
    const min = [-Infinity, -Infinity, -Infinity];
    const max = [Infinity, Infinity, Infinity];
    const planes: Plane[] = [];
    let surface = 0;
    for (const side of recordsOf(sides)) {
      const plane = bsp.planes[bsp.sides[side].plane];
      // The simulation has one set of flags for a brush, and both of them matter only underfoot.
      if (plane.normal[2] >= LEAST_FLOOR_NORMAL_Z)
        surface |= surfaceOf(bsp.shaders[bsp.sides[side].shader].surface);
      const axis = plane.normal.findIndex((part) => part !== 0);
      if (plane.normal.some((part, other) => other > axis && part !== 0)) planes.push(fixedPlane(plane));
      else if (plane.normal[axis] > 0) max[axis] = Math.min(max[axis], plane.distance);
      else min[axis] = Math.max(min[axis], -plane.distance);
    }
    const low = min.map((value, axis) => (Number.isFinite(value) ? value : model.min[axis])) as Triple;
    const high = max.map((value, axis) => (Number.isFinite(value) ? value : model.max[axis])) as Triple;
    checkReach([...low, ...high], `brush ${index}`);
    if (low.some((value, axis) => value > high[axis])) return [];
    return [{ min: pointInUnits(low), max: pointInUnits(high), planes, contents, surface }];
  }

  private facets(face: BspFace): Facet[] {
    const shader = this.bsp.shaders[face.shader];
    const contents = contentsOf(shader.contents) & Mask.Walls;
    if (!contents) return [];
    const { vertices } = this.bsp.lumps;
    const controls = gridOf(face.columns, face.rows, (at) =>
      vertices.triple(face.vertices.first + at, VertexField.position).map(units),
    );
    const grid = flattenPatch(controls, CURVE_TOLERANCE, (a, b) => round((a + b) / 2));
    const indices = gridTriangles(grid);
    this.spendFacets(indices.length / 3);
    const points = grid.flat() as Triple[];
    const facets: Facet[] = [];
    for (let at = 0; at < indices.length; at += 3) {
      const corners = [points[indices[at]], points[indices[at + 1]], points[indices[at + 2]]] as const;
      if (hasArea(corners)) facets.push({ corners, contents, surface: surfaceOf(shader.surface) });
    }
    return facets;
  }
}

/** Caps and cones fold whole rows of a patch into one point or line. */
function hasArea([a, b, c]: readonly Point[]): boolean {
  return [0, 1, 2].some((u) => {
    const v = (u + 1) % 3;
    return (b[u] - a[u]) * (c[v] - a[v]) !== (b[v] - a[v]) * (c[u] - a[u]);
  });
}

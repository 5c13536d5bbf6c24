// Builds brushes from points, at load time. A box is swept against a brush by pushing each plane out by
// the box's size. That alone leaves long spikes at sharp edges, so each edge also gets bevel planes: one
// for each axis that it can be crossed with.

import type { Brush, Facet, Plane, Terrain } from '../level-data.ts';
import { Contents } from '../level-data.ts';
import { angleOf } from '../math/angle.ts';
import { type Fixed, round, WHOLE } from '../math/fixed.ts';
import { type Point, Vector } from '../math/vector.ts';
import type { Piece } from './brushes.ts';

export interface Face {
  normal: Point;
  /** Counter-clockwise, seen from outside. */
  corners: Point[];
}

type Edge = readonly [Point, Point];

const AXES: readonly Point[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
/** Corners were rounded to the grid, so a flat face is only flat to within this. */
const FLATNESS = 4 * WHOLE;
/** Normals closer than this, part by part, are one direction. */
const SAME_DIRECTION = 16;
/** Facets are padded by the rounding of their planes, so that not even a ray slips between two. */
const FACET_PADDING: Fixed = 4;

const minus = (a: Point, b: Point): Point => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const opposite = (a: Point): Point => [0 - a[0], 0 - a[1], 0 - a[2]];
const scratch = new Vector();

/** The unit direction at right angles to both, or nothing if they are parallel. */
function perpendicular(a: Point, b: Point): Point | undefined {
  const x = a[1] * b[2] - a[2] * b[1];
  const y = a[2] * b[0] - a[0] * b[2];
  const z = a[0] * b[1] - a[1] * b[0];
  const largest = Math.max(Math.abs(x), Math.abs(y), Math.abs(z));
  if (largest === 0) return undefined;
  scratch.set(round((x / largest) * WHOLE), round((y / largest) * WHOLE), round((z / largest) * WHOLE));
  scratch.normalize();
  return scratch.toPoint();
}

function bothNormals(a: Point, b: Point, c: Point): Point[] {
  const normal = perpendicular(minus(b, a), minus(c, a));
  return normal ? [normal, opposite(normal)] : [];
}

function farthestAlong(normal: Point, points: readonly Point[]): number {
  let farthest = dot(normal, points[0]);
  for (let at = 1; at < points.length; at++) farthest = Math.max(farthest, dot(normal, points[at]));
  return farthest + 0;
}

function isSameDirection(a: Point, b: Point): boolean {
  return Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]) + Math.abs(a[2] - b[2]) < SAME_DIRECTION;
}

function isAxial(normal: Point): boolean {
  return Number(normal[0] !== 0) + Number(normal[1] !== 0) + Number(normal[2] !== 0) === 1;
}

function slantedPlanes(points: readonly Point[], normals: Point[], edges: Edge[], padding: Fixed): Plane[] {
  const planes: Plane[] = [];
  const addIfTouching = (normal: Point, corner?: Point): void => {
    if (isAxial(normal)) return;
    const distance = farthestAlong(normal, points);
    if (corner && distance - dot(normal, corner) > FLATNESS) return;
    if (planes.some((plane) => isSameDirection(plane.normal, normal))) return;
    planes.push({ normal, distance: distance + padding * WHOLE });
  };
  for (const normal of normals) addIfTouching(normal);
  for (const [from, to] of edges) {
    const edge = minus(to, from);
    for (const axis of AXES) {
      const bevel = perpendicular(edge, axis);
      if (!bevel) continue;
      addIfTouching(bevel, from);
      addIfTouching(opposite(bevel), from);
    }
  }
  return planes;
}

function hull(points: readonly Point[], normals: Point[], edges: Edge[], padding: Fixed) {
  const lowest = (axis: number): Fixed => 0 - farthestAlong(opposite(AXES[axis]), points) - padding;
  const highest = (axis: number): Fixed => farthestAlong(AXES[axis], points) + padding;
  const min: Point = [lowest(0), lowest(1), lowest(2)];
  const max: Point = [highest(0), highest(1), highest(2)];
  return { min, max, planes: slantedPlanes(points, normals, edges, padding) };
}

function edgesAround(corners: readonly Point[]): Edge[] {
  return corners.map((corner, index) => [corner, corners[(index + 1) % corners.length]]);
}

function windAround(normal: Point, corners: Point[]): Point[] {
  const sizes = normal.map(Math.abs);
  const up = sizes.indexOf(Math.max(...sizes));
  const middleOf = (axis: number): Fixed =>
    round(corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length);
  const [u, v] = [(up + 1) % 3, (up + 2) % 3];
  const [middleU, middleV] = [middleOf(u), middleOf(v)];
  const bearing = (corner: Point): number =>
    angleOf(corner[u] - middleU, corner[v] - middleV) * Math.sign(normal[up]);
  return corners.sort((a, b) => bearing(a) - bearing(b));
}

/** Whether no point lies beyond any of these corners, give or take their rounding. */
function isOutermost(normal: Point, corners: readonly Point[], points: readonly Point[]): boolean {
  const limit =
    Math.min(dot(normal, corners[0]), dot(normal, corners[1]), dot(normal, corners[2])) + FLATNESS;
  for (let at = 0; at < points.length; at++) if (dot(normal, points[at]) > limit) return false;
  return true;
}

/** The faces of the convex hull of a few dozen points at most: it tries every three of them. */
export function convexFaces(allPoints: readonly Point[]): Face[] {
  const points = [...new Map(allPoints.map((point) => [point.join(), point])).values()];
  const faces: Face[] = [];
  const tryPlane = (three: Point[]): void => {
    const normals = bothNormals(three[0], three[1], three[2]).filter((normal) =>
      isOutermost(normal, three, points),
    );
    if (normals.length === 0 || faces.some((face) => three.every((point) => face.corners.includes(point))))
      return;
    for (const normal of normals) {
      const distance = farthestAlong(normal, points);
      const corners = points.filter((point) => distance - dot(normal, point) <= FLATNESS);
      faces.push({ normal, corners: windAround(normal, corners) });
    }
  };
  for (let a = 0; a < points.length; a++) {
    for (let b = a + 1; b < points.length; b++) {
      for (let c = b + 1; c < points.length; c++) tryPlane([points[a], points[b], points[c]]);
    }
  }
  return faces;
}

export function boxBrush(min: Point, max: Point, contents: number = Contents.Solid, surface = 0): Brush {
  return { min, max, planes: [], contents, surface };
}

export function convexBrush(points: readonly Point[], contents: number = Contents.Solid, surface = 0): Brush {
  const faces = convexFaces(points);
  const normals = faces.map((face) => face.normal);
  const edges = faces.flatMap((face) => edgesAround(face.corners));
  return { ...hull(points, normals, edges, 0), contents, surface };
}

export function facetBrush({ corners, contents, surface }: Facet): Piece {
  const sheet = hull(corners, bothNormals(...corners), edgesAround(corners), FACET_PADDING);
  return { ...sheet, contents, surface, isThin: true };
}

/** A column under each triangle of a height field. */
export function terrainBrushes({ origin, cellSize, columns, heights, surfaces }: Terrain): Brush[] {
  const corner = (column: number, row: number): Point => [
    origin[0] + column * cellSize,
    origin[1] + row * cellSize,
    heights[row * (columns + 1) + column],
  ];
  return surfaces.flatMap((surface, cell) => {
    const column = cell % columns;
    const row = (cell - column) / columns;
    const low = corner(column, row);
    const high = corner(column + 1, row + 1);
    const triangles: [Point, Point, Point][] = [
      [low, corner(column + 1, row), high],
      [low, high, corner(column, row + 1)],
    ];
    return triangles.map((top) => {
      const points = [...top, ...top.map(([x, y]): Point => [x, y, origin[2]])];
      const upward = bothNormals(...top).slice(0, 1);
      return { ...hull(points, upward, edgesAround(top), 0), contents: Contents.Solid, surface };
    });
  });
}

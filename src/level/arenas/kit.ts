// The pieces that arenas are written in. Lengths are whole map units and yaws are degrees, so an arena
// comes out the same on every engine.

import { mulDiv } from '../../sim/math/fixed.ts';
import type { Point } from '../../sim/math/vector.ts';
import { type Block, type Material, NEUTRAL, type Prop, type PropKind } from './scenery.ts';

export type Span = readonly [low: number, high: number];
/** A place seen from above. */
export type Spot = readonly [x: number, y: number];

/** Where a player starts, or a trigger that sends one from `at` to `to`. Both points are at the feet. */
export interface Marker {
  kind: 'spawn' | 'launch' | 'teleport';
  at: Point;
  to?: Point;
  yaw: number;
  team: number;
}

export type Piece = Block | Prop | Marker;

export const EAST = 0;
export const NORTH = 90;
export const WEST = 180;
export const SOUTH = 270;
export type Compass = typeof EAST | typeof NORTH | typeof WEST | typeof SOUTH;

/** Two below the highest step that a player climbs. */
const STAIR_RISE = 16;

/** Whether these are the eight corners of an upright box, which needs no search for its faces. */
export function isBox(corners: readonly Point[]): boolean {
  const distinct = (part: (corner: Point) => unknown) => new Set(corners.map(part)).size;
  return distinct(String) === 8 && [0, 1, 2].every((axis) => distinct((corner) => corner[axis]) === 2);
}

export function boundsOf(points: readonly Point[]): [min: Point, max: Point] {
  const extreme =
    (pick: typeof Math.min) =>
    (a: Point, b: Point): Point => [pick(a[0], b[0]), pick(a[1], b[1]), pick(a[2], b[2])];
  return [points.reduce(extreme(Math.min)), points.reduce(extreme(Math.max))];
}

export function hull(material: Material, corners: Point[]): Piece[] {
  return [{ kind: 'block', corners, material, team: NEUTRAL }];
}

export function atHeight(outline: readonly Spot[], z: number): Point[] {
  return outline.map(([x, y]) => [x, y, z]);
}

export function rectangle([west, east]: Span, [south, north]: Span): Spot[] {
  return [
    [west, south],
    [east, south],
    [east, north],
    [west, north],
  ];
}

export function octagon([x, y]: Spot | Point, radius: number): Spot[] {
  const side = mulDiv(radius, 5, 12);
  return [
    ...rectangle([x - radius, x + radius], [y - side, y + side]),
    ...rectangle([x - side, x + side], [y - radius, y + radius]),
  ];
}

/** An outline, written as `x,y x,y x,y`. */
export function outline(spots: string): Spot[] {
  return spots.split(' ').map((spot) => {
    const [x, y] = spot.split(',').map(Number);
    return [x, y];
  });
}

export function prism(material: Material, shape: readonly Spot[], [bottom, top]: Span): Piece[] {
  return hull(material, [...atHeight(shape, bottom), ...atHeight(shape, top)]);
}

export function box(material: Material, x: Span, y: Span, z: Span): Piece[] {
  return prism(material, rectangle(x, y), z);
}

/** A box that is drawn wider than it collides, so that trim never stops someone who runs along a wall. */
export function trim(material: Material, x: Span, y: Span, z: Span, [outX, outY]: Spot): Piece[] {
  const cornersOf = (shape: Spot[]) => z.flatMap((height) => atHeight(shape, height));
  const corners = cornersOf(rectangle([x[0] - outX, x[1] + outX], [y[0] - outY, y[1] + outY]));
  return [{ kind: 'block', corners, core: cornersOf(rectangle(x, y)), material, team: NEUTRAL }];
}

/** A box centred on a point of the floor. */
export function post(material: Material, [x, y, z]: Point, width: number, height: number): Piece[] {
  return box(material, [x - width / 2, x + width / 2], [y - width / 2, y + width / 2], [z, z + height]);
}

/** The part of a rectangle between two distances, counted along a heading from its near edge. */
function strip(x: Span, y: Span, heading: Compass, from: number, to: number): Spot[] {
  if (heading === EAST) return rectangle([x[0] + from, x[0] + to], y);
  if (heading === WEST) return rectangle([x[1] - to, x[1] - from], y);
  return rectangle(x, heading === NORTH ? [y[0] + from, y[0] + to] : [y[1] - to, y[1] - from]);
}

function lengthAlong(x: Span, y: Span, heading: Compass): number {
  return heading === EAST || heading === WEST ? x[1] - x[0] : y[1] - y[0];
}

export function ramp(material: Material, x: Span, y: Span, [bottom, top]: Span, uphill: Compass): Piece[] {
  const length = lengthAlong(x, y, uphill);
  const crest = strip(x, y, uphill, length, length);
  const corners = [...atHeight(rectangle(x, y), bottom), ...atHeight([crest[0], crest[2]], top)];
  return hull(material, corners);
}

export function stairs(material: Material, x: Span, y: Span, [bottom, top]: Span, uphill: Compass): Piece[] {
  const count = Math.ceil((top - bottom) / STAIR_RISE);
  const share = (whole: number, steps: number) => mulDiv(whole, steps, count);
  const length = lengthAlong(x, y, uphill);
  return Array.from({ length: count }, (_, step) => {
    const tread = strip(x, y, uphill, share(length, step), share(length, step + 1));
    return prism(material, tread, [bottom, bottom + share(top - bottom, step + 1)]);
  }).flat();
}

export function prop(kind: PropKind, at: Point, size: number, yaw = 0): Piece[] {
  return [{ kind, at, size, yaw, team: NEUTRAL }];
}

export function sign(text: string, at: Point, width: number, yaw: Compass): Piece[] {
  return [{ kind: 'sign', at, size: width, yaw, text, team: NEUTRAL }];
}

export function strung(kind: 'bunting' | 'buoys', at: Point, to: Point): Piece[] {
  return [{ kind, at, to, size: 0, yaw: 0, team: NEUTRAL }];
}

export function spawn(at: Point, yaw: number): Piece[] {
  return [{ kind: 'spawn', at, yaw, team: NEUTRAL }];
}

function moved(piece: Piece, move: (point: Point) => Point, turn: number): Piece {
  if (piece.kind === 'block')
    return { ...piece, corners: piece.corners.map(move), core: piece.core?.map(move) };
  return { ...piece, at: move(piece.at), to: piece.to && move(piece.to), yaw: (piece.yaw + turn) % 360 };
}

/** Takes pieces that were built facing east around the origin, turns them, and stands them on a point. */
export function place(parts: Piece[][], [atX, atY, atZ]: Point, facing: Compass): Piece[] {
  const cosine = [1, 0, -1, 0][facing / 90];
  const sine = [0, 1, 0, -1][facing / 90];
  const move = ([x, y, z]: Point): Point => [
    (atX + x * cosine - y * sine) | 0,
    (atY + x * sine + y * cosine) | 0,
    atZ + z,
  ];
  return parts.flat().map((piece) => moved(piece, move, facing));
}

/** The pieces, and their copies half a turn around the middle of the arena. */
export function symmetric(parts: Piece[][]): Piece[] {
  return [...parts.flat(), ...place(parts, [0, 0, 0], WEST)];
}

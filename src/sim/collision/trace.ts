import { type Fixed, type Ratio, WHOLE } from '../math/fixed.ts';
import { Vector } from '../math/vector.ts';
import { NONE } from '../seats.ts';
import { type Box, POINT_BOX } from './box.ts';
import { Extent } from './extent.ts';
import { Neighbourhood } from './neighbourhood.ts';

/**
 * What a sweep hit or a body stands on: nothing, the level, a seat's body or a mover. A body's `ground` holds these
 * numbers, so replays' checksums fix them for good. Give a new kind of thing, or a ninth seat, a negative number.
 */
export const Thing = { Nothing: 0, Level: 1, FirstSeat: 2, FirstMover: 10 } as const;

export function seatOfThing(thing: number): number {
  return thing >= Thing.FirstSeat && thing < Thing.FirstMover ? thing - Thing.FirstSeat : NONE;
}

export function moverOfThing(thing: number): number {
  return thing >= Thing.FirstMover ? thing - Thing.FirstMover : NONE;
}

/** Every sweep stops this far short of a surface, so that rounding never leaves a box inside one. */
export const CLEARANCE: Fixed = 128;

/** `Math.min(value, 0)`, without a branch. */
const belowZero = (value: number): number => value & (value >> 31);

/** One sweep of a box along a line: the question, and the nearest hit so far. Reuse it. */
export class Trace {
  /** The share of the way that is free. */
  fraction: Ratio = WHOLE;
  /** Where the box stops. */
  readonly position = new Vector();
  readonly normal = new Vector();
  /** It began inside something. It may still move out of it. */
  startSolid = false;
  thing: number = Thing.Nothing;
  surface = 0;
  contents = 0;

  startX: Fixed = 0;
  startY: Fixed = 0;
  startZ: Fixed = 0;
  moveX: Fixed = 0;
  moveY: Fixed = 0;
  moveZ: Fixed = 0;
  box: Box = POINT_BOX;
  mask = 0;
  /** The space that the box passes through, clearance included. */
  readonly extent = new Extent();
  /** The level brush that was hit, to break ties. */
  brush = NONE;
  /** It passed a brush by less than the clearance, so where it stops has to be checked. */
  shavedEdge = false;
  readonly near = new Neighbourhood();

  begin(start: Vector, end: Vector, box: Box, mask: number): void {
    const { extent } = this;
    const { x, y, z } = start;
    const { x: endX, y: endY, z: endZ } = end;
    const backX = belowZero(endX - x);
    const backY = belowZero(endY - y);
    const backZ = belowZero(endZ - z);
    this.startX = x;
    this.startY = y;
    this.startZ = z;
    this.moveX = endX - x;
    this.moveY = endY - y;
    this.moveZ = endZ - z;
    this.box = box;
    this.mask = mask;
    extent.minX = x + backX + box.minX - CLEARANCE;
    extent.minY = y + backY + box.minY - CLEARANCE;
    extent.minZ = z + backZ + box.minZ - CLEARANCE;
    extent.maxX = endX - backX + box.maxX + CLEARANCE;
    extent.maxY = endY - backY + box.maxY + CLEARANCE;
    extent.maxZ = endZ - backZ + box.maxZ + CLEARANCE;
    this.fraction = WHOLE;
    this.normal.clear();
    this.startSolid = false;
    this.thing = Thing.Nothing;
    this.surface = 0;
    this.contents = 0;
    this.brush = NONE;
    this.shavedEdge = false;
  }
}

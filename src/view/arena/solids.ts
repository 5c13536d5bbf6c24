import { boundsOf, isBox } from '../../level/arenas/kit.ts';
import type { ArenaScenery, Block } from '../../level/arenas/scenery.ts';
import { pointInUnits } from '../../sim/collision/box.ts';
import { convexFaces } from '../../sim/collision/convex.ts';
import { UNIT } from '../../sim/math/fixed.ts';
import type { Triple, Vec3 } from '../math/vec3.ts';
import { dot, normalOf, scaled, unit } from './triples.ts';

/** What a block is dressed among. */
export interface Site {
  scenery: ArenaScenery;
  drawn: Solid[];
  water: Solid[];
}

export interface Face {
  normal: Triple;
  corners: Triple[];
}

function hullFaces(points: Triple[]): Face[] {
  return convexFaces(points.map(pointInUnits)).map(({ normal, corners }) => ({
    normal: unit(normal),
    corners: corners.map((corner) => scaled(corner, 1 / UNIT)),
  }));
}

/** Each digit is a corner, whose bits choose the high x, y and z. */
const BOX_FACES = ['0231', '4576', '0154', '2673', '0462', '1375'];

export function boxFaces(min: Triple, max: Triple): Face[] {
  const corner = (bits: number): Triple => [
    (bits & 1 ? max : min)[0],
    (bits & 2 ? max : min)[1],
    (bits & 4 ? max : min)[2],
  ];
  return BOX_FACES.map((digits) => {
    const corners = [...digits].map(Number).map(corner);
    return { normal: normalOf(corners), corners };
  });
}

/** A block with its faces worked out, which can say how far away it is and what it hides. */
export class Solid {
  readonly faces: Face[];
  readonly min: Triple;
  readonly max: Triple;
  /** Four numbers for each face: its normal, and its distance from the origin. */
  private readonly planes: Float64Array;

  constructor(readonly block: Block) {
    [this.min, this.max] = boundsOf(block.corners);
    this.faces = isBox(block.corners) ? boxFaces(this.min, this.max) : hullFaces(block.corners);
    this.planes = Float64Array.from(
      this.faces.flatMap(({ normal, corners }) => [...normal, dot(normal, corners[0])]),
    );
  }

  /** Negative inside. Off an edge or a corner it is a little short. */
  distanceTo(x: number, y: number, z: number): number {
    const { planes } = this;
    let distance = -Infinity;
    for (let at = 0; at < planes.length; at += 4) {
      const beyond = planes[at] * x + planes[at + 1] * y + planes[at + 2] * z - planes[at + 3];
      if (beyond > distance) distance = beyond;
    }
    return distance;
  }

  holds(at: Triple): boolean {
    return this.isNear(at[0], at[1], at[2], 1) && this.distanceTo(at[0], at[1], at[2]) <= 0.01;
  }

  isNear(x: number, y: number, z: number, reach: number): boolean {
    return this.touchesBox(x - reach, y - reach, z - reach, x + reach, y + reach, z + reach);
  }

  /** Whether its bounds touch those of a line. It is much quicker than `entry`, and rules out most solids. */
  isNearLine(from: Triple, x: number, y: number, z: number, reach = 0): boolean {
    return this.touchesBox(
      Math.min(from[0], x) - reach,
      Math.min(from[1], y) - reach,
      Math.min(from[2], z) - reach,
      Math.max(from[0], x) + reach,
      Math.max(from[1], y) + reach,
      Math.max(from[2], z) + reach,
    );
  }

  private touchesBox(
    west: number,
    south: number,
    low: number,
    east: number,
    north: number,
    high: number,
  ): boolean {
    const { min, max } = this;
    return (
      east > min[0] && west < max[0] && north > min[1] && south < max[1] && high > min[2] && low < max[2]
    );
  }

  /** Whether any of it lies beyond a plane. */
  risesAbove(normal: Vec3, level: number): boolean {
    const { corners } = this.block;
    for (let at = 0; at < corners.length; at++) {
      const corner = corners[at];
      if (corner[0] * normal.x + corner[1] * normal.y + corner[2] * normal.z > level) return true;
    }
    return false;
  }

  /** The share of the line from `from` to (x, y, z) that lies before this solid, grown by `margin`: 1 if it misses. */
  entry(from: Triple, x: number, y: number, z: number, margin = 0): number {
    const { planes } = this;
    let enter = 0;
    let leave = 1;
    for (let at = 0; at < planes.length; at += 4) {
      const start =
        planes[at] * from[0] + planes[at + 1] * from[1] + planes[at + 2] * from[2] - planes[at + 3] - margin;
      const end = planes[at] * x + planes[at + 1] * y + planes[at + 2] * z - planes[at + 3] - margin;
      if (start > 0 && end > 0) return 1;
      if (start > 0) enter = Math.max(enter, start / (start - end));
      else if (end > 0) leave = Math.min(leave, start / (start - end));
    }
    return enter < leave ? enter : 1;
  }
}

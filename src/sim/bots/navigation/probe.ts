// Cheap looks at the level's shape, which tell the survey where a trial is worth making. They decide nothing:
// only the scout's own moves become links.

import { STANDING_BOX } from '../../body.ts';
import { POINT_BOX } from '../../collision/box.ts';
import type { CompiledLevel } from '../../collision/compile.ts';
import { sweepLevel } from '../../collision/sweep.ts';
import { Trace } from '../../collision/trace.ts';
import { Mask } from '../../level-data.ts';
import { type Fixed, mulDiv, UNIT, units, WHOLE } from '../../math/fixed.ts';
import { Vector } from '../../math/vector.ts';
import type { World } from '../../world.ts';
import { CELL } from './graph.ts';

const OVER_THE_LEDGE = units(20);
/** So a doorway is found if it is this much wider than a body. */
const DOORWAY_STEP = units(11);
export const THROUGH_THE_WALL = units(56);

const start = new Vector();
const end = new Vector();

export class Probe {
  private readonly trace = new Trace();
  private readonly level: CompiledLevel;
  private readonly stepHeight: Fixed;
  /** The highest ledge that a jump and a step could get onto. */
  private readonly reach: Fixed;

  constructor({ level, rules, gravity }: World) {
    const jumpSpeed = rules.jumpSpeed * UNIT;
    this.level = level;
    this.stepHeight = rules.stepHeight * UNIT;
    this.reach = mulDiv(jumpSpeed, jumpSpeed, 2 * gravity) + this.stepHeight;
  }

  isLineClear(from: Vector, to: Vector): boolean {
    sweepLevel(this.level, this.trace, from, to, POINT_BOX, Mask.Walls);
    return this.trace.fraction === WHOLE;
  }

  /** Whether what blocks the way from here to (x, y) is low enough to jump onto. */
  isLedge(position: Vector, x: Fixed, y: Fixed): boolean {
    this.fits(position, end.set(position.x, position.y, position.z + this.reach));
    start.copy(this.trace.position);
    end.set(x - start.x, y - start.y, 0);
    return this.fits(start, end.resize(OVER_THE_LEDGE, Math.max(1, end.length())).add(start));
  }

  /**
   * From against a wall that lies along the grid, looks to one side for a gap that falls between two rows of
   * cells. Moves `position` in front of it, if there is one.
   */
  findDoorway(position: Vector, east: number, north: number, side: number): boolean {
    if (this.isWayThrough(position, east, north, side * CELL)) return false;
    for (let aside = DOORWAY_STEP; aside < CELL; aside += DOORWAY_STEP) {
      if (!this.isWayThrough(position, east, north, side * aside)) continue;
      position.set(start.x, start.y, position.z);
      return true;
    }
    return false;
  }

  private isWayThrough({ x, y, z }: Vector, east: number, north: number, left: Fixed): boolean {
    start.set(x - north * left, y + east * left, z + this.stepHeight);
    return this.fits(start, end.set(east * THROUGH_THE_WALL, north * THROUGH_THE_WALL, 0).add(start));
  }

  private fits(from: Vector, to: Vector): boolean {
    sweepLevel(this.level, this.trace, from, to, STANDING_BOX, Mask.Walls);
    return this.trace.fraction === WHOLE && !this.trace.startSolid;
  }
}

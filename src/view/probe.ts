import { type Box, POINT_BOX } from '../sim/collision/box.ts';
import { sweep } from '../sim/collision/sweep.ts';
import { Trace } from '../sim/collision/trace.ts';
import { Mask } from '../sim/level-data.ts';
import { WHOLE } from '../sim/math/fixed.ts';
import { Vector } from '../sim/math/vector.ts';
import type { World } from '../sim/world.ts';
import type { Vec3 } from './math/vec3.ts';

const start = new Vector();
const end = new Vector();

/** The simulation's sweep through walls and movers, for the view's floating-point positions. */
export class Probe {
  readonly trace = new Trace();

  /** The share of the way that is free. */
  reach(world: World, from: Vec3, to: Vec3, box: Box = POINT_BOX): number {
    sweep(world, this.trace, from.toFixed(start), to.toFixed(end), box, Mask.Sight);
    return this.trace.startSolid ? 0 : this.trace.fraction / WHOLE;
  }

  /** Moves `position` as far toward `to` as a box can go, and returns the share of the way. */
  slide(world: World, position: Vec3, to: Vec3, box: Box = POINT_BOX): number {
    const share = this.reach(world, position, to, box);
    if (share > 0) position.setFixed(this.trace.position);
    return share;
  }
}

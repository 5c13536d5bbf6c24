// How a mover that turns is posed. Its angle follows from its progress, so it needs no state of its own.

import type { Mover, Turn } from '../level-data.ts';
import { cosine, HALF_TURN, sine } from '../math/angle.ts';
import { type Angle, mulDiv, type Ratio, scale, type Ticks, WHOLE } from '../math/fixed.ts';
import { Vector } from '../math/vector.ts';

/** How far a swing has gone from one end to the other, where it takes `ticks` each way. */
export function swingShare(progress: Ticks, ticks: Ticks): Ratio {
  return (WHOLE - cosine(mulDiv(progress, HALF_TURN, ticks))) >> 1;
}

/** 0 for a mover that does not turn. */
export function angleOfMover({ motion, stops, turn }: Mover, progress: Ticks): Angle {
  if (!turn) return 0;
  const { ticks } = stops[0];
  const span = turn.to - turn.from;
  if (motion === 'bob') return turn.from + scale(span, swingShare(progress + turn.leadTicks, ticks));
  return turn.from + mulDiv(span, progress, ticks);
}

/** Counter-clockwise, seen from the tip of the axis. */
function turnAbout(vector: Vector, axis: number, angle: Angle): Vector {
  const { x, y, z } = vector;
  const cos = cosine(angle);
  const sin = sine(angle);
  if (axis === 0) return vector.set(x, scale(y, cos) - scale(z, sin), scale(y, sin) + scale(z, cos));
  if (axis === 1) return vector.set(scale(z, sin) + scale(x, cos), y, scale(z, cos) - scale(x, sin));
  return vector.set(scale(x, cos) - scale(y, sin), scale(x, sin) + scale(y, cos), z);
}

/** A matrix that turns about the origin. */
export class Rotation {
  /** Where the X, the Y and the Z axis end up, three words each. */
  private readonly cells = new Int32Array(9);
  private readonly axes = [0, 3, 6].map((at) => new Vector(this.cells, at));

  set({ axis, yaw }: Turn, angle: Angle): this {
    for (let at = 0; at < 3; at++) {
      const direction = this.axes[at].set(at === 0 ? WHOLE : 0, at === 1 ? WHOLE : 0, at === 2 ? WHOLE : 0);
      turnAbout(turnAbout(direction, axis, angle), 2, yaw);
    }
    return this;
  }

  apply(vector: Vector): Vector {
    const { axes } = this;
    const { x, y, z } = vector;
    return vector.clear().addScaled(axes[0], x).addScaled(axes[1], y).addScaled(axes[2], z);
  }

  undo(vector: Vector): Vector {
    const { axes } = this;
    return vector.set(vector.along(axes[0]), vector.along(axes[1]), vector.along(axes[2]));
  }

  /** Writes the upright bounds of six bounds that start at `at`, once they are turned, or turned back. */
  enclose(bounds: Int32Array, at: number, turned: Int32Array, isBack: boolean): void {
    turned.fill(0);
    for (let to = 0; to < 3; to++) {
      for (let from = 0; from < 3; from++) {
        const cell = this.cells[isBack ? to * 3 + from : from * 3 + to];
        const low = scale(bounds[at + from], cell);
        const high = scale(bounds[at + from + 3], cell);
        turned[to] += Math.min(low, high);
        turned[to + 3] += Math.max(low, high);
      }
    }
  }
}

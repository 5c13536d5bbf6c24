import { wrapAngle } from '../../sim/math/angle.ts';
import type { Angle } from '../../sim/math/fixed.ts';
import type { Vector } from '../../sim/math/vector.ts';
import { decay, toRadians } from '../math/easing.ts';
import { Vec3 } from '../math/vec3.ts';

/** A correction is all but gone in a fifth of a second: slower, and players would aim at a ghost. */
const HALF_LIFE_SECONDS = 0.05;

const moved = new Vec3();

/** A body, or a snowball, which has neither of the last two. */
interface Moving {
  readonly position: Vector;
  readonly yaw?: Angle;
  readonly warps?: number;
}

/** The gap between where a thing was shown and where a rollback says that it was. It is added, and fades. */
export class Correction {
  readonly offset = new Vec3();
  yaw = 0;
  private readonly shownPosition = [new Vec3(), new Vec3()];
  private readonly shownYaw = [0, 0];
  private readonly shownWarps = [0, 0];

  /** A gap beyond `longestGlide` is cut to. */
  constructor(private readonly longestGlide: number) {}

  /** Notes one of the two ticks that the last frame was drawn between: 0 the earlier, 1 the later. */
  remember(end: number, { position, yaw = 0, warps = 0 }: Moving): void {
    this.shownPosition[end].setFixed(position);
    this.shownYaw[end] = yaw;
    this.shownWarps[end] = warps;
  }

  /** That tick was simulated again. `weight` is how much of the frame came from it. */
  revise(end: number, thing: Moving, weight: number): void {
    const { position, yaw = 0, warps = 0 } = thing;
    if (warps === this.shownWarps[end]) {
      this.offset.addScaled(moved.setFixed(position).subtract(this.shownPosition[end]), -weight);
      this.yaw += toRadians(wrapAngle(this.shownYaw[end] - yaw)) * weight;
    }
    this.remember(end, thing);
  }

  fade(seconds: number): void {
    const left = this.offset.length() > this.longestGlide ? 0 : decay(seconds, HALF_LIFE_SECONDS);
    this.offset.scale(left);
    this.yaw *= left;
  }

  clear(): void {
    this.offset.set(0, 0, 0);
    this.yaw = 0;
  }
}

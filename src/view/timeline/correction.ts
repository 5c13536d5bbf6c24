import type { Player } from '../../sim/body.ts';
import { wrapAngle } from '../../sim/math/angle.ts';
import { decay, toRadians } from '../math/easing.ts';
import { Vec3 } from '../math/vec3.ts';

/** A correction is all but gone in a fifth of a second: slower, and players would aim at a ghost. */
const HALF_LIFE_SECONDS = 0.05;
/** Beyond this, gliding would look like flying, often through a wall. */
const LONGEST_GLIDE = 160;

const moved = new Vec3();

/** The gap between where a body was shown and where a rollback says that it was. It is added, and fades. */
export class Correction {
  readonly offset = new Vec3();
  yaw = 0;
  private readonly shownPosition = [new Vec3(), new Vec3()];
  private readonly shownYaw = [0, 0];
  private readonly shownWarps = [0, 0];

  /** Notes one of the two ticks that the last frame was drawn between: 0 the earlier, 1 the later. */
  remember(end: number, player: Player): void {
    this.shownPosition[end].setFixed(player.position);
    this.shownYaw[end] = player.yaw;
    this.shownWarps[end] = player.warps;
  }

  /** That tick was simulated again. `weight` is how much of the frame came from it. */
  revise(end: number, player: Player, weight: number): void {
    if (player.warps === this.shownWarps[end]) {
      this.offset.addScaled(moved.setFixed(player.position).subtract(this.shownPosition[end]), -weight);
      this.yaw += toRadians(wrapAngle(this.shownYaw[end] - player.yaw)) * weight;
    }
    this.remember(end, player);
  }

  fade(seconds: number): void {
    const left = this.offset.length() > LONGEST_GLIDE ? 0 : decay(seconds, HALF_LIFE_SECONDS);
    this.offset.scale(left);
    this.yaw *= left;
  }

  clear(): void {
    this.offset.set(0, 0, 0);
    this.yaw = 0;
  }
}

import { Vec3 } from '../math/vec3.ts';

const SNAP_DISTANCE = 128;
/** The eye moves during a frame. Chasing it in steps this short gives the same lag at any frame rate. */
const STEP_SECONDS = 1 / 480;

const target = new Vec3();

/** The point that the camera hangs from. It trails the eye, faster the further behind it is. */
export class Pivot {
  readonly position = new Vec3();
  private readonly lastEye = new Vec3();

  snap(eye: Vec3): void {
    this.position.copy(eye);
    this.lastEye.copy(eye);
  }

  chase(eye: Vec3, lag: number, seconds: number): void {
    const { position, lastEye } = this;
    if (position.distanceTo(eye) > SNAP_DISTANCE) this.snap(eye);
    const steps = Math.ceil(seconds / STEP_SECONDS);
    for (let step = 1; step <= steps; step++) {
      const distance = position.distanceTo(target.copy(lastEye).mix(eye, step / steps));
      const travel = ((lag + (lag * lag * distance) / SNAP_DISTANCE) * seconds) / steps;
      position.mix(target, travel >= distance ? 1 : travel / distance);
    }
    lastEye.copy(eye);
  }
}

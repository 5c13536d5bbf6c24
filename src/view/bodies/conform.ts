import type { World } from '../../sim/world.ts';
import { Vec3 } from '../math/vec3.ts';
import { Probe } from '../probe.ts';

interface Conforming {
  conformToGround: boolean;
  /** The share of the tilt still to go after a sixtieth of a second: 0 turns at once, 1 never. */
  smoothing: number;
}

/** A slider turns sooner, or its beak would plough into the foot of every hill. */
export const CONFORMING = {
  runner: { conformToGround: true, smoothing: 0.95 },
  slider: { conformToGround: true, smoothing: 0.8 },
  block: { conformToGround: true, smoothing: 0.95 },
} as const satisfies Record<string, Conforming>;

const RAY_ABOVE_FEET = 0.5;
const CONFORM_REACH = 100;
/** The same ray goes on this far, to find where the shadow falls. */
const SHADOW_REACH = 640;
/** Anything steeper is a wall, and no body lies against it. */
const LEAST_UPWARDNESS = 0.35;
const UPRIGHT = new Vec3(0, 0, 1);

const start = new Vec3();
const end = new Vec3();

/** The ground under a body, and the body's tilt to it. */
export class Footing {
  readonly up = new Vec3(0, 0, 1);
  readonly normal = new Vec3(0, 0, 1);
  /** From the feet down to the ground; Infinity over a void. */
  drop = 0;
  private readonly probe = new Probe();

  update(world: World, feet: Vec3, conforming: Conforming, seconds: number): void {
    start.set(feet.x, feet.y, feet.z + RAY_ABOVE_FEET);
    const share = this.probe.reach(world, start, end.set(feet.x, feet.y, feet.z - SHADOW_REACH));
    this.drop =
      share === 1 ? Number.POSITIVE_INFINITY : share * (SHADOW_REACH + RAY_ABOVE_FEET) - RAY_ABOVE_FEET;
    this.normal.setRatio(this.probe.trace.normal);
    if (share === 0 || share === 1 || this.normal.z < LEAST_UPWARDNESS) this.normal.copy(UPRIGHT);
    const goal = conforming.conformToGround && this.drop <= CONFORM_REACH ? this.normal : UPRIGHT;
    turnToward(this.up, goal, 1 - conforming.smoothing ** (seconds * 60));
  }

  /** The way a body with this compass heading faces: straight above or below the heading, along the slope. */
  findForward(heading: number, forward: Vec3): Vec3 {
    const { up } = this;
    const x = Math.cos(heading);
    const y = Math.sin(heading);
    return forward.set(x, y, -(up.x * x + up.y * y) / up.z).normalize();
  }
}

/** Turns through a share of the angle, so that two short steps equal one long one. */
function turnToward(direction: Vec3, goal: Vec3, share: number): void {
  const angle = Math.acos(Math.min(1, direction.dot(goal)));
  if (angle < 1e-6) return;
  direction
    .scale(Math.sin(angle * (1 - share)))
    .addScaled(goal, Math.sin(angle * share))
    .normalize();
}

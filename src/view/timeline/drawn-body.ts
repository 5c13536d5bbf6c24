import { type Player, Status } from '../../sim/body.ts';
import { Vec3 } from '../math/vec3.ts';

/** One seat as it is drawn: between two ticks, with stairs and rollback corrections smoothed out. */
export class DrawnBody {
  readonly position = new Vec3();
  readonly velocity = new Vec3();
  readonly ghostPosition = new Vec3();
  /** In radians. A ghost's are its own, and its block has `blockYaw`. */
  yaw = 0;
  pitch = 0;
  blockYaw = 0;
  /** The part of `blockYaw` that a close-up has added. */
  spin = 0;
  /** Its thaw was begun, and nobody is keeping it up. */
  isCooling = false;
  /** It holds the mode's objective overhead. */
  isCarrying = false;
  isUnarmed = false;
  /** How long its ice has been drawn for. */
  iceTicks = 0;
  eyeHeight = 0;
  /** Changes whenever the body jumped to another place, so that whatever follows it can cut too. */
  cuts = 0;

  constructor(
    /** The seat on the newest tick, for whatever needs no smoothing. */
    readonly player: Player,
  ) {}

  get isAlive(): boolean {
    return this.player.status === Status.Alive;
  }

  get isFrozen(): boolean {
    return this.player.status === Status.Frozen;
  }

  findEye(eye: Vec3): Vec3 {
    return eye.set(this.position.x, this.position.y, this.position.z + this.eyeHeight);
  }
}

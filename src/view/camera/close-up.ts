import { EventKind } from '../../sim/events.ts';
import { clamp } from '../../sim/math/fixed.ts';
import { MAX_SEATS, NONE } from '../../sim/seats.ts';
import type { World } from '../../sim/world.ts';
import { shortWay } from '../bodies/gait.ts';
import { mix } from '../math/easing.ts';
import { Vec3 } from '../math/vec3.ts';
import { Probe } from '../probe.ts';
import type { DrawnBody } from '../timeline/drawn-body.ts';
import type { Timeline } from '../timeline/timeline.ts';
import { Lens } from './lens.ts';
import { CAMERA_BOX } from './shoulder.ts';

/** Steeper than this, the face would be hidden by the hat or the floor. */
const STEEPEST_PITCH = 0.3;
/** Nearer than this, an attacker's bearing swings too fast to follow. */
const UNDERFOOT = 28;
/** Within this range the camera swings round to see both from the side, by up to these radians. */
const NEAR = 250;
const WIDEST_SWING = 1.3;
const ASIDE = 48;
const BACK = 150;
const ALONG_WALL = 70;
/** Any nearer, the face overflows the picture. */
const NEAREST = 60;
const IN_FRONT = 130;
/** The face is at most this far from the middle, or as far as the attacker is, and within this share of the picture. */
const FACE_RADIANS = 0.4;
const FACE_REACH = 0.7;
/** Where the picture cannot hold both. */
const FACE_ALONE_RADIANS = 0.15;
/** The other side must be this much better, of 2 at best. */
const ARRIVING_HYSTERESIS = 0.3;
const SETTLED_HYSTERESIS = 0.9;
const ARRIVAL_TICKS = 30;

const line = new Vec3();
const head = new Vec3();
const spot = new Vec3();
const goal = new Vec3();

/**
 * Frames someone who has just been frozen with whoever did it. They nearly always face their attacker, so the camera
 * looks past them, and their block is drawn spun round by the hit to face it.
 */
export class CloseUp {
  /** By seat, who froze them last. */
  readonly attackers = new Array<number>(MAX_SEATS).fill(NONE);
  private readonly probe = new Probe();
  /** The way that the camera would look if nothing were in its way. */
  private readonly plan = new Lens();
  private side = 1;

  record({ events }: World): void {
    for (let index = 0; index < events.count; index++) {
      const { kind, seat, other } = events.at(index);
      if (kind === EventKind.Freeze) this.attackers[seat] = other;
    }
  }

  /** Moves the lens this share of the way to the close-up. Returns how much of its distance it has, from 0 to 1. */
  frame(lens: Lens, victim: DrawnBody, { current, bodies }: Timeline, share: number): number {
    const { plan } = this;
    const isArriving = victim.player.statusTicks < ARRIVAL_TICKS;
    if (isArriving) plan.turn(lens.yaw, 0);
    this.turnPlan(victim, bodies[this.attackers[victim.player.seat]] ?? victim);
    // Only the simulated position is sure to be free.
    this.probe.slide(current, head.setFixed(victim.player.position), victim.findEye(goal), CAMERA_BOX);
    const gain = this.findSpot(current, -this.side) - this.findSpot(current, this.side);
    if (gain > (isArriving ? ARRIVING_HYSTERESIS : SETTLED_HYSTERESIS)) this.side = -this.side;
    this.findSpot(current, this.side);

    // From beside the block, looking at the attacker would lose the face.
    line.copy(head).subtract(spot);
    const bearing = shortWay(Math.atan2(line.y, line.x) - plan.yaw);
    const halfway = Math.abs(bearing) / 2;
    const widest = Math.min(
      FACE_REACH * lens.halfAngle,
      halfway < lens.halfAngle ? Math.max(FACE_RADIANS, halfway) : FACE_ALONE_RADIANS,
    );
    const yaw = plan.yaw + bearing - clamp(bearing, -widest, widest);
    lens.turn(lens.yaw + shortWay(yaw - lens.yaw) * share, mix(lens.pitch, plan.pitch, share));
    goal.copy(lens.position).mix(spot, share);
    this.probe.slide(current, lens.position.copy(head), goal, CAMERA_BOX);

    line.copy(lens.position).subtract(victim.position);
    const spin = shortWay(Math.atan2(line.y, line.x) - victim.blockYaw) * share;
    victim.spin += spin;
    victim.blockYaw += spin;
    return clamp(-line.dot(plan.forward) / BACK, 0, 1);
  }

  /** With no attacker, the plan keeps its bearing. */
  private turnPlan(victim: DrawnBody, attacker: DrawnBody): void {
    line.copy(attacker.position).subtract(victim.position);
    const range = Math.hypot(line.x, line.y);
    const swing = WIDEST_SWING * Math.max(0, 1 - range / NEAR);
    const yaw = range < UNDERFOOT ? this.plan.yaw : Math.atan2(line.y, line.x) + this.side * swing;
    this.plan.turn(yaw, clamp(Math.atan2(line.z, range + BACK), -STEEPEST_PITCH, STEEPEST_PITCH));
  }

  /**
   * Goes aside first, since from straight behind the block hides the attacker. A hit often knocks its victim against a
   * wall, so what room is lacking behind is made up along it. Sets `spot`, and returns how good it is.
   */
  private findSpot(world: World, side: number): number {
    const { probe, plan } = this;
    const slide = (way: Vec3, units: number) =>
      probe.slide(world, spot, goal.copy(spot).addScaled(way, units), CAMERA_BOX);
    spot.copy(head);
    const aside = slide(plan.right, side * ASIDE);
    const back = slide(plan.forward, -BACK);
    const lacking = Math.max(0, 1 - 2 * back);
    const along = lacking * slide(plan.right, side * ALONG_WALL * lacking);
    // In a corner, only the way that the shot came is open.
    if (spot.distanceTo(head) < NEAREST) slide(plan.forward, IN_FRONT);
    return aside + back + along;
  }
}

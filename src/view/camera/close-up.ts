import { EventKind } from '../../sim/events.ts';
import { clamp } from '../../sim/math/fixed.ts';
import { NONE, WORLD_SEATS } from '../../sim/seats.ts';
import type { World } from '../../sim/world.ts';
import { shortWay } from '../bodies/gait.ts';
import { mix } from '../math/easing.ts';
import { Vec3 } from '../math/vec3.ts';
import { Probe } from '../probe.ts';
import type { DrawnBody } from '../timeline/drawn-body.ts';
import type { Timeline } from '../timeline/timeline.ts';
import type { Lens } from './lens.ts';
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
/** The other side must be this much better, of 2 at best, and is taken only while the camera is still arriving. */
const SIDE_LOYALTY = 0.3;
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
  readonly attackers = new Array<number>(WORLD_SEATS).fill(NONE);
  private readonly probe = new Probe();
  private side = 1;

  record({ events }: World): void {
    for (let index = 0; index < events.count; index++) {
      const { kind, seat, other } = events.at(index);
      if (kind === EventKind.Freeze) this.attackers[seat] = other;
    }
  }

  /** Moves the lens this share of the way to the close-up. Returns how much of its distance it has, from 0 to 1. */
  frame(lens: Lens, victim: DrawnBody, { current, bodies }: Timeline, share: number): number {
    this.turn(lens, victim, bodies[this.attackers[victim.player.seat]] ?? victim, share);
    // Only the simulated position is sure to be free.
    this.probe.slide(current, head.setFixed(victim.player.position), victim.findEye(goal), CAMERA_BOX);
    const room = this.findSpot(current, lens, this.side);
    const isArriving = victim.player.statusTicks < ARRIVAL_TICKS;
    if (isArriving && this.findSpot(current, lens, -this.side) > room + SIDE_LOYALTY) this.side = -this.side;
    else this.findSpot(current, lens, this.side);
    goal.copy(lens.position).mix(spot, share);
    this.probe.slide(current, lens.position.copy(head), goal, CAMERA_BOX);

    line.copy(lens.position).subtract(victim.position);
    const spin = shortWay(Math.atan2(line.y, line.x) - victim.blockYaw) * share;
    victim.spin += spin;
    victim.blockYaw += spin;
    return clamp(-line.dot(lens.forward) / BACK, 0, 1);
  }

  /** With no attacker, the lens keeps its bearing. */
  private turn(lens: Lens, victim: DrawnBody, attacker: DrawnBody, share: number): void {
    line.copy(attacker.position).subtract(victim.position);
    const range = Math.hypot(line.x, line.y);
    const swing = WIDEST_SWING * Math.max(0, 1 - range / NEAR);
    const yaw = range < UNDERFOOT ? lens.yaw : Math.atan2(line.y, line.x) + this.side * swing;
    const pitch = clamp(Math.atan2(line.z, range + BACK), -STEEPEST_PITCH, STEEPEST_PITCH);
    lens.turn(lens.yaw + shortWay(yaw - lens.yaw) * share, mix(lens.pitch, pitch, share));
  }

  /** Goes aside first, since from straight behind the block hides the attacker. Sets `spot`, and returns how good it is. */
  private findSpot(world: World, lens: Lens, side: number): number {
    const { probe } = this;
    const aside = probe.slide(
      world,
      spot.copy(head),
      goal.copy(head).addScaled(lens.right, side * ASIDE),
      CAMERA_BOX,
    );
    return aside + probe.slide(world, spot, goal.copy(spot).addScaled(lens.forward, -BACK), CAMERA_BOX);
  }
}

import { EventKind } from '../../sim/events.ts';
import { clamp } from '../../sim/math/fixed.ts';
import { NONE, WORLD_SEATS } from '../../sim/seats.ts';
import type { World } from '../../sim/world.ts';
import { shortWay } from '../bodies/gait.ts';
import { Vec3 } from '../math/vec3.ts';
import type { DrawnBody } from '../timeline/drawn-body.ts';
import type { Lens } from './lens.ts';

/** Steeper than this, the face would be hidden by the hat or the floor. */
const STEEPEST_PITCH = 0.3;
/** Nearer than this, an attacker's bearing swings too fast to follow. */
const UNDERFOOT = 60;

const line = new Vec3();

/**
 * Frames someone who has just been frozen with whoever did it. They nearly always face their attacker, so the camera
 * looks past them, and their block is drawn spun round by the hit to face it.
 */
export class CloseUp {
  /** By seat, who froze them last. */
  readonly attackers = new Array<number>(WORLD_SEATS).fill(NONE);

  record({ events }: World): void {
    for (let index = 0; index < events.count; index++) {
      const { kind, seat, other } = events.at(index);
      if (kind === EventKind.Freeze) this.attackers[seat] = other;
    }
  }

  /** Turns the lens this share of the way toward the attacker. With none, it keeps its bearing. */
  turn(lens: Lens, victim: DrawnBody, bodies: readonly DrawnBody[], share: number): void {
    const attacker = bodies[this.attackers[victim.player.seat]] ?? victim;
    line.copy(attacker.position).subtract(victim.position);
    const range = Math.hypot(line.x, line.y);
    const yaw = range < UNDERFOOT ? lens.yaw : Math.atan2(line.y, line.x);
    const pitch = clamp(Math.atan2(line.z, range + UNDERFOOT), -STEEPEST_PITCH, STEEPEST_PITCH);
    lens.turn(lens.yaw + shortWay(yaw - lens.yaw) * share, lens.pitch + (pitch - lens.pitch) * share);
  }

  spin(lens: Lens, victim: DrawnBody, share: number): void {
    line.copy(lens.position).subtract(victim.position);
    const turn = shortWay(Math.atan2(line.y, line.x) - victim.blockYaw) * share;
    victim.spin += turn;
    victim.blockYaw += turn;
  }
}

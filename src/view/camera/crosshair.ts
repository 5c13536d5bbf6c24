import { boxOf, hasBody } from '../../sim/body.ts';
import { sweepAlsoBody } from '../../sim/collision/sweep.ts';
import { seatOfThing } from '../../sim/collision/trace.ts';
import { WHOLE } from '../../sim/math/fixed.ts';
import { Vector } from '../../sim/math/vector.ts';
import { NONE } from '../../sim/seats.ts';
import { Vec3 } from '../math/vec3.ts';
import { Probe } from '../probe.ts';
import type { Timeline } from '../timeline/timeline.ts';
import type { Lens } from './lens.ts';

/** The point aimed at is at least this far beyond the player, so that a shot never goes backwards. */
const LEAST_LEAD = 32;
/** A shot that stops this near the point aimed at has arrived. */
const ARRIVAL_DISTANCE = 12;
/**
 * A ray stops just short of a face. If only the camera sees that face, such as the top of a head, a shot at
 * that point can pass over it altogether, so the aim goes this far under it.
 */
const HIDDEN_FACE_DEPTH = 1;

const far = new Vec3();
const normal = new Vec3();
const drawnAt = new Vector();

/** What is under the crosshair, among the walls and the bodies as they are drawn. */
export class Crosshair {
  readonly target = new Vec3();
  /** Whose body that is, or NONE. */
  seat = NONE;
  /** Where a shot would stop short, while `isBlocked`. */
  readonly impact = new Vec3();
  isBlocked = false;
  private readonly probe = new Probe();

  /** `eye` is where the player in `shooter` will shoot from. */
  findTarget(timeline: Timeline, lens: Lens, shooter: number, eye: Vec3): Vec3 {
    const range = timeline.current.rules.beamRange;
    const hitDepth =
      this.cast(timeline, lens.position, far.copy(lens.position).addScaled(lens.forward, range), shooter) *
      range;
    const leastDepth = eye.dot(lens.forward) - lens.position.dot(lens.forward) + LEAST_LEAD;
    this.seat = seatOfThing(this.probe.trace.thing);
    const target = this.target.copy(lens.position).addScaled(lens.forward, Math.max(hitDepth, leastDepth));
    normal.setRatio(this.probe.trace.normal);
    const facesAway = hitDepth > leastDepth && target.dot(normal) > eye.dot(normal);
    return facesAway ? target.addScaled(normal, -HIDDEN_FACE_DEPTH) : target;
  }

  /** The camera sees over and round cover that the eye does not. */
  findCover(timeline: Timeline, shooter: number, eye: Vec3): void {
    this.impact.copy(eye).mix(this.target, this.cast(timeline, eye, this.target, shooter));
    const hitsTarget = this.seat !== NONE && seatOfThing(this.probe.trace.thing) === this.seat;
    this.isBlocked = !hitsTarget && this.impact.distanceTo(this.target) > ARRIVAL_DISTANCE;
  }

  private cast(timeline: Timeline, from: Vec3, to: Vec3, shooter: number): number {
    const { trace } = this.probe;
    this.probe.reach(timeline.current, from, to);
    for (const { player, position } of timeline.bodies) {
      if (player.seat === shooter || !hasBody(player)) continue;
      sweepAlsoBody(trace, position.toFixed(drawnAt), boxOf(player), player.seat);
    }
    return trace.fraction / WHOLE;
  }
}

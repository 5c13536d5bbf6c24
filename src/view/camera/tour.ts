import { toUnits } from '../../sim/math/fixed.ts';
import type { World } from '../../sim/world.ts';
import { TAU, toRadians } from '../math/easing.ts';
import { Vec3 } from '../math/vec3.ts';
import { Probe } from '../probe.ts';
import type { DrawnBody } from '../timeline/drawn-body.ts';
import type { Timeline } from '../timeline/timeline.ts';
import type { Lens } from './lens.ts';
import { CAMERA_BOX } from './shoulder.ts';

const LAP_SECONDS = 140;
const FIRST_BEARING = 3.9;
/** The circle's radius, as a share of the distance from the middle to the farthest spawn point. */
const RADIUS_SHARE = 0.6;
const LEAST_HEIGHT = 240;
const HEIGHT_STEP = 60;
const HEIGHTS_TRIED = 12;
const CHORDS = 48;
/** The camera looks above the middle, to keep the horizon and some sky in the picture. */
const GAZE_SHARE = 0.45;
const SECONDS_BETWEEN_VISITS = 9;
const LONGEST_VISIT_SECONDS = 9;
/** Long enough to see the ice shatter. */
const LINGER_SECONDS = 1.2;
const VISIT_RADIANS_A_SECOND = 0.1;
/** The block is off to one side, since a menu covers the middle. */
const VISIT_BACK = 135;
const VISIT_RIGHT = 100;
const VISIT_BEARINGS_TRIED = 8;

/**
 * A slow circle round a level, at the lowest height where nothing is in the way. Now and then it cuts to a
 * block of ice, which keeps still and draws a crowd.
 */
export class Tour {
  private readonly middle = new Vec3();
  private readonly radius: number;
  private height = LEAST_HEIGHT;
  private readonly probe = new Probe();
  private seconds = 0;
  private nextVisitSeconds = SECONDS_BETWEEN_VISITS;
  private visit: { block: DrawnBody; spot: Vec3; bearing: number; untilSeconds: number } | undefined;

  constructor(private readonly timeline: Timeline) {
    const world = timeline.current;
    const spawns = world.level.data.spawns.map(({ position }) => new Vec3(...position.map(toUnits)));
    for (const spawn of spawns) this.middle.addScaled(spawn, 1 / spawns.length);
    this.radius = Math.max(...spawns.map((spawn) => spawn.distanceTo(this.middle))) * RADIUS_SHARE;
    for (let tries = 0; tries < HEIGHTS_TRIED && !this.isClear(world); tries++) this.height += HEIGHT_STEP;
  }

  advance(lens: Lens, seconds: number): void {
    this.seconds += seconds;
    if (!this.visit && this.seconds >= this.nextVisitSeconds) this.findVisit(lens);
    if (this.continueVisit(lens, seconds)) return;
    const bearing = FIRST_BEARING + (this.seconds * TAU) / LAP_SECONDS;
    this.pointAt(bearing, lens.position);
    lens.turn(bearing + Math.PI, -Math.atan2(this.height * GAZE_SHARE, this.radius));
  }

  /** Picks a block at rest that has room for the whole of a slow swing round it, face on if it can. */
  private findVisit(lens: Lens): void {
    const swing = LONGEST_VISIT_SECONDS * VISIT_RADIANS_A_SECOND;
    this.nextVisitSeconds = this.seconds + 1;
    for (const block of this.timeline.bodies) {
      if (!block.isFrozen || block.velocity.length() > 0) continue;
      const spot = block.findEye(new Vec3());
      for (let tries = 0; tries < VISIT_BEARINGS_TRIED; tries++) {
        const bearing =
          toRadians(block.player.yaw) + Math.PI - swing / 2 + (tries * TAU) / VISIT_BEARINGS_TRIED;
        if (![0, 0.25, 0.5, 0.75, 1].every((share) => this.lookAt(lens, spot, bearing + swing * share)))
          continue;
        this.visit = { block, spot, bearing, untilSeconds: this.seconds + LONGEST_VISIT_SECONDS };
        return;
      }
    }
  }

  private continueVisit(lens: Lens, seconds: number): boolean {
    const { visit } = this;
    if (!visit) return false;
    visit.bearing += VISIT_RADIANS_A_SECOND * seconds;
    if (!visit.block.isFrozen)
      visit.untilSeconds = Math.min(visit.untilSeconds, this.seconds + LINGER_SECONDS);
    if (this.seconds < visit.untilSeconds && this.lookAt(lens, visit.spot, visit.bearing)) return true;
    this.visit = undefined;
    this.nextVisitSeconds = this.seconds + SECONDS_BETWEEN_VISITS;
    return false;
  }

  /** Returns whether the spot can be seen from there. */
  private lookAt(lens: Lens, spot: Vec3, bearing: number): boolean {
    lens.turn(bearing, -0.1);
    lens.position.copy(spot).addScaled(lens.forward, -VISIT_BACK).addScaled(lens.right, VISIT_RIGHT);

    return this.probe.reach(this.timeline.current, spot, lens.position, CAMERA_BOX) === 1;
  }

  private pointAt(bearing: number, point: Vec3): Vec3 {
    return point
      .set(Math.cos(bearing) * this.radius, Math.sin(bearing) * this.radius, this.height)
      .add(this.middle);
  }

  private isClear(world: World): boolean {
    const { probe } = this;
    const corners = Array.from({ length: CHORDS }, (_, at) => this.pointAt((at * TAU) / CHORDS, new Vec3()));
    return corners.every(
      (corner, at) => probe.reach(world, corner, corners[(at + 1) % CHORDS], CAMERA_BOX) === 1,
    );
  }
}

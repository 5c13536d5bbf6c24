import { toUnits } from '../../sim/math/fixed.ts';
import type { World } from '../../sim/world.ts';
import { TAU } from '../math/easing.ts';
import { Vec3 } from '../math/vec3.ts';
import { Probe } from '../probe.ts';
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

/** A slow circle round a level, at the lowest height where nothing is in the way. */
export class Tour {
  private readonly middle = new Vec3();
  private readonly radius: number;
  private height = LEAST_HEIGHT;

  constructor(world: World) {
    const spawns = world.level.data.spawns.map(({ position }) => new Vec3(...position.map(toUnits)));
    for (const spawn of spawns) this.middle.addScaled(spawn, 1 / spawns.length);
    this.radius = Math.max(...spawns.map((spawn) => spawn.distanceTo(this.middle))) * RADIUS_SHARE;
    for (let tries = 0; tries < HEIGHTS_TRIED && !this.isClear(world); tries++) this.height += HEIGHT_STEP;
  }

  place(lens: Lens, seconds: number): void {
    const bearing = FIRST_BEARING + (seconds * TAU) / LAP_SECONDS;
    this.pointAt(bearing, lens.position);
    lens.turn(bearing + Math.PI, -Math.atan2(this.height * GAZE_SHARE, this.radius));
  }

  private pointAt(bearing: number, point: Vec3): Vec3 {
    return point
      .set(Math.cos(bearing) * this.radius, Math.sin(bearing) * this.radius, this.height)
      .add(this.middle);
  }

  private isClear(world: World): boolean {
    const probe = new Probe();
    const corners = Array.from({ length: CHORDS }, (_, at) => this.pointAt((at * TAU) / CHORDS, new Vec3()));
    return corners.every(
      (corner, at) => probe.reach(world, corner, corners[(at + 1) % CHORDS], CAMERA_BOX) === 1,
    );
  }
}

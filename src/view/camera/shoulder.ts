// The over-the-shoulder camera, after the Valve Developer Community's. Every point here is reached by
// sweeping the camera's box from a point already known to be free, so none can be in or beyond a wall.

import { Box } from '../../sim/collision/box.ts';
import type { World } from '../../sim/world.ts';
import { approach } from '../math/easing.ts';
import { Vec3 } from '../math/vec3.ts';
import { Probe } from '../probe.ts';
import type { ViewSettings } from '../settings.ts';
import type { DrawnBody } from '../timeline/drawn-body.ts';
import type { Lens } from './lens.ts';
import { Pivot } from './pivot.ts';
import { SIDES, SideChooser } from './side-chooser.ts';

export const CAMERA_BOX = Box.inUnits([-10, -10, -10], [10, 10, 10]);
/** The eye is only 6 below the top of the body, and must be able to get there. */
const EYE_BOX = Box.inUnits([-5, -5, -5], [5, 5, 5]);
/** A shoulder is tried this much further out than it will be used. */
const SIDE_CLEARANCE = 10;
/** Stands in for a side offset of 0 in the easing rates. */
const USUAL_SIDE_OFFSET = 20;
const SIGHT_BISECTIONS = 7;

export type ShoulderSettings = Pick<
  ViewSettings,
  'cameraRight' | 'cameraBack' | 'cameraUp' | 'pivotLag' | 'offsetLag' | 'leftShoulder' | 'firstPerson'
>;

const eye = new Vec3();
const goal = new Vec3();
const trial = new Vec3();
const free = new Vec3();
const scaled = new Vec3();

export class ShoulderCamera {
  readonly pivot = new Pivot();
  readonly sides = new SideChooser();
  /** The eye, or as near to it as the camera fits. */
  readonly head = new Vec3();
  /** From the pivot, along the view's axes: x right, y back, z up. */
  readonly offset = new Vec3();
  private readonly centre = new Vec3();
  private readonly room = new Float64Array(SIDES.length);
  private readonly probe = new Probe();
  private wasLeft = false;
  private body: DrawnBody | undefined;
  private cuts = 0;
  private isFirstPerson = false;

  /** Moves `lens`, which is already turned, to its place for a frame that comes `seconds` after the last. */
  follow(world: World, body: DrawnBody, lens: Lens, settings: ShoulderSettings, seconds: number): void {
    const isCut = body !== this.body || body.cuts !== this.cuts;
    this.body = body;
    this.cuts = body.cuts;
    this.isFirstPerson = settings.firstPerson;
    this.placePivot(world, body, settings, isCut || settings.firstPerson ? undefined : seconds);
    if (settings.firstPerson) {
      this.offset.set(0, 0, 0);
    } else {
      const side = this.chooseSide(world, lens, settings, isCut ? undefined : seconds);
      this.ease(world, lens, settings, side, isCut ? undefined : seconds);
    }
    this.place(world, lens, this.offset);
  }

  isFollowing(body: DrawnBody): boolean {
    return body === this.body && body.cuts === this.cuts;
  }

  /** Where the camera would be now if it were turned as `lens` is. Nothing is eased or stored. */
  preview(world: World, lens: Lens): void {
    this.place(world, lens, free.copy(this.offset));
  }

  /** Without `seconds`, this and the next two go straight to their goals. */
  private placePivot(world: World, body: DrawnBody, settings: ShoulderSettings, seconds?: number): void {
    const { probe, centre, pivot, head } = this;
    // Only the simulated position is sure to be free: the drawn one cuts corners and sinks into stairs.
    probe.slide(world, centre.setFixed(body.player.position), body.position, CAMERA_BOX);
    body.findEye(eye);
    probe.slide(world, head.copy(centre), eye, settings.firstPerson ? EYE_BOX : CAMERA_BOX);
    if (seconds === undefined) pivot.snap(eye);
    else pivot.chase(eye, settings.pivotLag, seconds);
    goal.copy(pivot.position);
    probe.slide(world, pivot.position.copy(centre), goal, CAMERA_BOX);
  }

  private chooseSide(world: World, lens: Lens, settings: ShoulderSettings, seconds?: number): number {
    const shoulder = settings.leftShoulder ? -1 : 1;
    for (let index = 0; index < SIDES.length; index++) {
      trial.copy(this.pivot.position);
      this.push(world, trial, lens.right, SIDES[index] * shoulder * (settings.cameraRight + SIDE_CLEARANCE));
      this.push(world, trial, lens.forward, -settings.cameraBack);
      this.push(world, trial, lens.up, settings.cameraUp);
      this.room[index] = trial.distanceTo(this.pivot.position);
    }
    if (seconds === undefined || settings.leftShoulder !== this.wasLeft) this.sides.snap(this.room);
    else this.sides.update(this.room, seconds);
    this.wasLeft = settings.leftShoulder;
    return this.sides.side * shoulder;
  }

  private ease(world: World, lens: Lens, settings: ShoulderSettings, side: number, seconds?: number): void {
    const { offset } = this;
    const { cameraRight, cameraBack, cameraUp } = settings;
    this.extend(world, lens, free.set(cameraRight * side, cameraBack, cameraUp), trial);
    if (seconds === undefined) {
      offset.copy(free);
      return;
    }
    const step = settings.offsetLag * seconds;
    const stepPerUnit = step / (cameraRight || USUAL_SIDE_OFFSET);
    // An offset that was just set to 0 has no rate of its own, and must still get there.
    offset.set(
      approach(offset.x, free.x, step),
      approach(offset.y, free.y, stepPerUnit * cameraBack),
      approach(offset.z, free.z, stepPerUnit * cameraUp || step),
    );
  }

  /** Puts the lens at `offset`, which is cut down to what is free and in sight of the player. */
  private place(world: World, lens: Lens, offset: Vec3): void {
    if (this.isFirstPerson) {
      lens.position.copy(this.head);
      return;
    }
    if (this.isInSight(world, this.extend(world, lens, offset, lens.position))) return;
    // Three sweeps in a row can go round a corner. Come in until the player is seen again.
    let seen = 0;
    for (let step = 1; step <= SIGHT_BISECTIONS; step++) {
      const share = seen + 0.5 ** step;
      if (this.isInSight(world, this.extend(world, lens, scaled.copy(offset).scale(share), trial)))
        seen = share;
    }
    this.extend(world, lens, offset.scale(seen), lens.position);
    if (seen === 0 && !this.isInSight(world, lens.position)) lens.position.copy(this.head);
  }

  private isInSight(world: World, position: Vec3): boolean {
    return this.probe.reach(world, this.head, position) === 1;
  }

  /** Sweeps from the pivot back, up and sideways to `end`, and cuts `offset` down to what was free. */
  private extend(world: World, lens: Lens, offset: Vec3, end: Vec3): Vec3 {
    end.copy(this.pivot.position);
    offset.y *= this.push(world, end, lens.forward, -offset.y);
    offset.z *= this.push(world, end, lens.up, offset.z);
    offset.x *= this.push(world, end, lens.right, offset.x);
    return end;
  }

  private push(world: World, position: Vec3, axis: Vec3, distance: number): number {
    if (distance === 0) return 1;
    return this.probe.slide(world, position, goal.copy(position).addScaled(axis, distance), CAMERA_BOX);
  }
}

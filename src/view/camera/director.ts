import { isGhost, Status } from '../../sim/body.ts';
import { QUARTER_TURN } from '../../sim/math/angle.ts';
import { clamp } from '../../sim/math/fixed.ts';
import { NONE } from '../../sim/seats.ts';
import { shortWay } from '../bodies/gait.ts';
import type { Frame } from '../frame.ts';
import { decay, toRadians } from '../math/easing.ts';
import { Vec3 } from '../math/vec3.ts';
import { DEFAULT_VIEW_SETTINGS, type ViewSettings } from '../settings.ts';
import type { DrawnBody } from '../timeline/drawn-body.ts';
import type { Timeline } from '../timeline/timeline.ts';
import { CloseUp } from './close-up.ts';
import { Lens } from './lens.ts';
import { ShoulderCamera, type ShoulderSettings } from './shoulder.ts';
import { Tour } from './tour.ts';

/** Someone who is knocked out, or follows a block, looks at the spot from a little further off. */
const ONLOOKER: ShoulderSettings = {
  ...DEFAULT_VIEW_SETTINGS,
  cameraRight: 0,
  cameraBack: 130,
  cameraUp: 30,
};
const CLOSE_UP_HALF_LIFE_SECONDS = 0.1;
const FLY_SPEED = 700;
/** A new ghost drifts from where the camera was to where the simulation has it. */
const GHOST_HALF_LIFE_SECONDS = 0.12;
const LONGEST_GHOST_DRIFT = 200;

/** Chooses the camera for each frame, and places it. */
export class Director {
  readonly lens = new Lens();
  readonly shoulder = new ShoulderCamera();
  /** The seat whose point of view this is, or NONE in a free camera. */
  viewer = NONE;
  /** The body that the camera is attached to. It is a teammate's while the viewer's ghost follows one. */
  subject: DrawnBody | undefined;
  isFirstPerson = false;
  readonly closeUp = new CloseUp();
  /** Who shares the close-up with a frozen subject, or NONE. */
  attacker = NONE;
  /** How far the lens has zoomed in for a close-up, from 0 to 1. */
  zoom = 0;
  private readonly ghostDrift = new Vec3();
  private readonly ghostTurn = { yaw: 0, pitch: 0 };
  private tour: Tour | undefined;

  constructor(private readonly timeline: Timeline) {}

  /** `seconds` is real time, since a camera also moves while a replay is paused. */
  update(frame: Frame, settings: ViewSettings, seconds: number): void {
    const lastSubject = this.subject;
    const body: DrawnBody | undefined = this.timeline.bodies[frame.seat];
    this.viewer = this.attacker = NONE;
    this.subject = undefined;
    this.zoom *= decay(seconds, GHOST_HALF_LIFE_SECONDS);
    this.isFirstPerson = false;
    if (frame.camera === 'fly') this.fly(frame, seconds);
    else if (frame.camera === 'tour' || !body || body.player.status === Status.Absent) {
      this.circle(settings.reducedMotion ? 0 : seconds);
    } else {
      this.viewer = frame.seat;
      if (frame.camera === 'play') turnByHand(body, frame);
      // A fast replay must not leave its camera behind.
      this.watch(body, lastSubject, settings, seconds * Math.max(1, frame.speed));
    }
  }

  /** The viewer's, or NONE. */
  get team(): number {
    return this.timeline.bodies[this.viewer]?.player.team ?? NONE;
  }

  /** Whether a body is on the viewer's team. To a free camera, all are. */
  isFriend({ player }: DrawnBody): boolean {
    return this.viewer === NONE || player.team === this.team;
  }

  private watch(
    viewer: DrawnBody,
    lastSubject: DrawnBody | undefined,
    settings: ViewSettings,
    seconds: number,
  ): void {
    const { lens, timeline } = this;
    const { player } = viewer;
    const isFlying = isGhost(player, timeline.current.rules);
    if (isFlying && player.following === NONE) {
      this.followGhost(viewer, lastSubject !== undefined, seconds);
      return;
    }
    const subject = isFlying ? timeline.bodies[player.following] : viewer;
    const steering = subject.isAlive ? subject : viewer;
    this.subject = subject;
    this.isFirstPerson = subject.isAlive && settings.firstPerson;
    if (viewer.isFrozen && !isFlying) {
      const isCut = subject !== lastSubject || settings.reducedMotion;
      const share = isCut ? 1 : 1 - decay(seconds, CLOSE_UP_HALF_LIFE_SECONDS);
      // A camera that a wall has pushed in needs its whole field of view to keep the face in.
      this.zoom = this.closeUp.frame(lens, viewer, timeline, share) ** 3;
      this.attacker = this.closeUp.attackers[player.seat];
      return;
    }
    this.zoom = 0;
    lens.turn(steering.yaw, steering.pitch);
    this.shoulder.follow(timeline.current, subject, lens, subject.isAlive ? settings : ONLOOKER, seconds);
  }

  private followGhost(ghost: DrawnBody, isNew: boolean, seconds: number): void {
    const { lens, ghostDrift, ghostTurn } = this;
    if (isNew) {
      ghostDrift.copy(lens.position).subtract(ghost.ghostPosition);
      Object.assign(ghostTurn, { yaw: shortWay(lens.yaw - ghost.yaw), pitch: lens.pitch - ghost.pitch });
    }
    const left = decay(seconds, GHOST_HALF_LIFE_SECONDS);
    ghostTurn.yaw *= left;
    ghostTurn.pitch *= left;
    ghostDrift.scale(ghostDrift.length() > LONGEST_GHOST_DRIFT ? 0 : left);
    lens.turn(ghost.yaw + ghostTurn.yaw, ghost.pitch + ghostTurn.pitch);
    lens.position.copy(ghost.ghostPosition).add(ghostDrift);
  }

  private fly({ yaw, pitch, fly }: Frame, seconds: number): void {
    const { lens } = this;
    const travel = FLY_SPEED * seconds;
    if (lens.position.length() === 0) this.circle(0);
    lens.turn(toRadians(yaw), pitchInRadians(pitch));
    lens.position.addScaled(lens.forward, fly.forward * travel).addScaled(lens.right, fly.right * travel);
    lens.position.z += fly.up * travel;
  }

  private circle(seconds: number): void {
    this.tour ??= new Tour(this.timeline);
    this.tour.advance(this.lens, seconds);
  }
}

/** The local player turns with the live mouse, however many ticks the simulation takes to hear of it. */
function turnByHand(body: DrawnBody, frame: Frame): void {
  body.yaw = toRadians(frame.yaw + body.player.yawOffset);
  body.pitch = pitchInRadians(frame.pitch);
}

function pitchInRadians(pitch: number): number {
  return toRadians(clamp(pitch, -QUARTER_TURN, QUARTER_TURN));
}

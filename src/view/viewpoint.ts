import { NONE } from '../sim/seats.ts';
import { Aimer } from './camera/aim.ts';
import { CameraEffects } from './camera/camera-effects.ts';
import { Crosshair } from './camera/crosshair.ts';
import { Director } from './camera/director.ts';
import type { Frame } from './frame.ts';
import { Vec3 } from './math/vec3.ts';
import type { ViewSettings } from './settings.ts';
import type { CueQueue } from './timeline/cue-queue.ts';
import type { Timeline } from './timeline/timeline.ts';

const eye = new Vec3();

/** One player's camera, and what they aim at. */
export class Viewpoint {
  readonly director: Director;
  readonly aimer: Aimer;
  readonly crosshair = new Crosshair();
  readonly cameraEffects = new CameraEffects();

  constructor(
    readonly timeline: Timeline,
    readonly cues: CueQueue,
  ) {
    this.director = new Director(timeline);
    this.aimer = new Aimer(timeline, this.director.shoulder, cues);
  }

  /** Call it once the timeline has been sampled for this frame. */
  look(frame: Frame, settings: ViewSettings, realSeconds: number): void {
    const { timeline, director, crosshair } = this;
    director.update(frame, settings, realSeconds);
    const { subject, lens } = director;
    const shooter = subject?.player.seat ?? NONE;
    crosshair.findTarget(timeline, lens, shooter, subject ? subject.findEye(eye) : lens.position);
    if (subject?.isAlive) crosshair.findCover(timeline, shooter, eye);
  }
}

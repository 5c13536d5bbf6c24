import { EventKind } from '../../sim/events.ts';
import { clamp } from '../../sim/math/fixed.ts';
import { decay, mix } from '../math/easing.ts';
import type { Vec3 } from '../math/vec3.ts';
import type { ViewSettings } from '../settings.ts';
import type { Cue } from '../timeline/cue-queue.ts';
import type { Director } from './director.ts';

/** The view widens between these speeds, which only a slide, a pad or a good run of hops reaches. */
const RUSH_SPEEDS = [380, 800];
const RUSH_DEGREES = 9;
const PUNCH_DEGREES = 1.6;
const CLOSE_UP_DEGREES = 62;
const JOLT_RADIANS = 0.03;

/** Leans, jolts and zooms. All turn or scale the picture about the crosshair, so none disturbs the aim. */
export class CameraEffects {
  private rush = 0;
  private punch = 0;
  private jolt = 0;

  play({ kind, seat, confirmed }: Cue, { subject }: Director): void {
    if (confirmed || seat !== subject?.player.seat) return;
    if (kind === EventKind.Beam) this.punch = 1;
    if (kind === EventKind.Hurt) this.jolt = 1;
  }

  /** Finishes the director's lens. `up` is the tilt of the body that it follows. */
  apply(
    { lens, subject, zoom }: Director,
    up: Vec3 | undefined,
    settings: ViewSettings,
    aspect: number,
    seconds: number,
  ): void {
    const [slow, fast] = RUSH_SPEEDS;
    const speed = subject?.isAlive ? subject.velocity.dot(lens.forward) : 0;
    this.rush = mix(clamp((speed - slow) / (fast - slow), 0, 1), this.rush, decay(seconds, 0.15));
    this.punch *= decay(seconds, 0.06);
    this.jolt *= decay(seconds, 0.07);
    const liveliness = settings.reducedMotion ? 0 : 1;
    if (settings.cameraLean && up) lens.roll(Math.asin(clamp(up.dot(lens.right), -1, 1)));
    lens.roll(Math.sin(this.jolt * 12) * this.jolt * JOLT_RADIANS * liveliness);
    // An upright screen is too narrow to zoom in and keep the face.
    const closeness = zoom * clamp(2 * aspect - 1, 0, 1);
    lens.focus(
      mix(settings.fieldOfView, CLOSE_UP_DEGREES, closeness) +
        (this.rush * RUSH_DEGREES + this.punch * PUNCH_DEGREES) * liveliness,
      aspect,
    );
  }
}

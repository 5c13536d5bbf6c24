import { hasBody } from '../sim/body.ts';
import { MAX_SEATS, NONE } from '../sim/seats.ts';
import type { World } from '../sim/world.ts';
import type { Figure } from './bodies/figure.ts';
import { Aimer } from './camera/aim.ts';
import { Crosshair } from './camera/crosshair.ts';
import { Director } from './camera/director.ts';
import { Flourish } from './camera/flourish.ts';
import type { Frame } from './frame.ts';
import { decay } from './math/easing.ts';
import { Vec3 } from './math/vec3.ts';
import type { ViewSettings } from './settings.ts';
import { CueQueue } from './timeline/cue-queue.ts';
import { copyWorld, Timeline } from './timeline/timeline.ts';

const LIGHT_HALF_LIFE_SECONDS = 0.1;

const eye = new Vec3();

/** The part of a `LevelView` that is needed here, without its renderer. */
interface Lighting {
  lightAt(position: Vec3, tint: Vec3): void;
}

/** What the view knows of one match, and where that puts the camera and the bodies. It needs no renderer. */
export class MatchPresenter {
  readonly timeline: Timeline;
  readonly confirmed: World;
  readonly director: Director;
  readonly aimer: Aimer;
  readonly cues = new CueQueue();
  readonly crosshair = new Crosshair();
  readonly flourish = new Flourish();
  /** Looking up the light is slow, so the seats take turns, one a frame. */
  private readonly lights = Array.from({ length: MAX_SEATS }, () => new Vec3(1, 1, 1));
  private litSeat = 0;

  constructor(world: World) {
    this.timeline = new Timeline(world);
    this.confirmed = copyWorld(world);
    this.director = new Director(this.timeline);
    this.aimer = new Aimer(this.timeline, this.director.shoulder, this.cues);
  }

  isOf(world: World): boolean {
    return world.level === this.confirmed.level && world.rules === this.confirmed.rules;
  }

  reset(world: World, confirmed: World): void {
    this.timeline.reset(world);
    this.confirmed.words.set(confirmed.words);
    this.director.closeUp.attackers.fill(NONE);
    this.cues.reset(world.game.tick, confirmed.game.tick);
  }

  recordPredicted(world: World): void {
    this.timeline.record(world);
    this.director.closeUp.record(world);
    this.cues.predicted(world);
  }

  recordConfirmed(world: World): void {
    this.confirmed.words.set(world.words);
    this.cues.confirmed(world);
  }

  /** `realSeconds` have passed since the last frame. */
  placeCamera(frame: Frame, settings: ViewSettings, realSeconds: number): void {
    const { timeline, director, crosshair } = this;
    timeline.sample(frame.fraction, realSeconds * frame.speed);
    director.update(frame, settings, realSeconds);
    const { subject, lens } = director;
    const shooter = subject?.player.seat ?? NONE;
    crosshair.findTarget(timeline, lens, shooter, subject ? subject.findEye(eye) : lens.position);
    if (subject?.isAlive) crosshair.findCover(timeline, shooter, eye);
  }

  poseFigures(figures: readonly Figure[], level: Lighting, seconds: number): void {
    const { current, bodies } = this.timeline;
    this.litSeat = (this.litSeat + 1) % MAX_SEATS;
    for (let seat = 0; seat < MAX_SEATS; seat++) {
      const { tint } = figures[seat];
      figures[seat].update(current, this.confirmed, bodies[seat], seconds);
      if (!hasBody(bodies[seat].player)) continue;
      if (seat === this.litSeat) level.lightAt(bodies[seat].position, this.lights[seat]);
      tint.mix(this.lights[seat], 1 - decay(seconds || 1, LIGHT_HALF_LIFE_SECONDS));
    }
  }
}

import { hasBody } from '../sim/body.ts';
import { MAX_SEATS, NONE } from '../sim/seats.ts';
import type { World } from '../sim/world.ts';
import type { Figure } from './bodies/figure.ts';
import type { Frame } from './frame.ts';
import { decay } from './math/easing.ts';
import { Vec3 } from './math/vec3.ts';
import type { ViewSettings } from './settings.ts';
import { CueQueue } from './timeline/cue-queue.ts';
import { copyWorld, Timeline } from './timeline/timeline.ts';
import { Viewpoint } from './viewpoint.ts';

const LIGHT_HALF_LIFE_SECONDS = 0.1;

/** The part of a `LevelView` that is needed here, without its renderer. */
interface Lighting {
  lightAt(position: Vec3, tint: Vec3): void;
}

/** What the view knows of one match, and where that puts the first camera and the bodies. It needs no renderer. */
export class MatchPresenter extends Viewpoint {
  readonly confirmed: World;
  private readonly viewpoints: Viewpoint[] = [this];
  /** Looking up the light is slow, so the seats take turns, one a frame. */
  private readonly lights = Array.from({ length: MAX_SEATS }, () => new Vec3(1, 1, 1));
  private litSeat = 0;

  constructor(world: World) {
    super(new Timeline(world), new CueQueue());
    this.confirmed = copyWorld(world);
  }

  /** Each pane of a split screen has its own. */
  viewpoint(pane: number): Viewpoint {
    while (this.viewpoints.length <= pane) this.viewpoints.push(new Viewpoint(this.timeline, this.cues));
    return this.viewpoints[pane];
  }

  isOf(world: World): boolean {
    return world.level === this.confirmed.level && world.rules === this.confirmed.rules;
  }

  reset(world: World, confirmed: World): void {
    this.timeline.reset(world);
    this.confirmed.words.set(confirmed.words);
    for (const { director } of this.viewpoints) director.closeUp.attackers.fill(NONE);
    this.cues.reset(world.game.tick, confirmed.game.tick);
  }

  recordPredicted(world: World): void {
    this.timeline.record(world);
    for (const { director } of this.viewpoints) director.closeUp.record(world);
    this.cues.predicted(world);
  }

  recordConfirmed(world: World): void {
    this.confirmed.words.set(world.words);
    this.cues.confirmed(world);
  }

  /** `realSeconds` have passed since the last frame. */
  placeCamera(frame: Frame, settings: ViewSettings, realSeconds: number): void {
    this.timeline.sample(frame.fraction, realSeconds * frame.speed);
    this.look(frame, settings, realSeconds);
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

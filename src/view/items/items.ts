import { Container3D } from 'pixi3d/pixi7';
import { isCocoaServed } from '../../sim/game/cocoa.ts';
import { UNIT } from '../../sim/math/fixed.ts';
import { findCarrier } from '../../sim/modes/fish/play.ts';
import { NONE } from '../../sim/seats.ts';
import type { World } from '../../sim/world.ts';
import type { Figure } from '../bodies/figure.ts';
import type { Director } from '../camera/director.ts';
import { COLORS, TEAM_COLORS } from '../effects/sprays.ts';
import { Look, type Sprites } from '../effects/sprites.ts';
import { Vec3 } from '../math/vec3.ts';
import type { Timeline } from '../timeline/timeline.ts';
import { createFishShape, createMugShape } from './models.ts';
import { Toy } from './toy.ts';

/** Both rest as high as a player's centre. */
const ABOVE_FLOOR = 23;
const MUG_REACH = 40;
const TAIL_JOINT = [-14, 0, 0] as const;
const UP = new Vec3(0, 0, 1);
const BEAM = new Vec3(0, 0, 900);

const place = new Vec3();
const point = new Vec3();

/** The mugs of cocoa and the fish. They move by `seconds`, which stands still under reduced motion. */
export class Items {
  readonly container = new Container3D();
  private readonly mugShape = createMugShape();
  private readonly mugs: Toy[] = [];
  private readonly fish = this.container.addChild(new Toy(createFishShape()));

  draw(
    timeline: Timeline,
    figures: readonly Figure[],
    director: Director,
    sprites: Sprites,
    seconds: number,
  ): void {
    const world = timeline.current;
    const places = (world.rules.cocoaWarmth > 0 && world.level.data.cocoa) || [];
    while (this.mugs.length < places.length) this.mugs.push(this.container.addChild(new Toy(this.mugShape)));
    for (let index = 0; index < this.mugs.length; index++) {
      this.mugs[index].visible = false;
      if (index >= places.length) continue;
      place.set(...places[index]).scale(1 / UNIT);
      if (director.lens.frustum.touchesCube(place, MUG_REACH)) this.drawMug(world, index, sprites, seconds);
    }
    this.fish.visible = world.fish.inPlay === 1;
    if (this.fish.visible) this.drawFish(timeline, figures, director, sprites, seconds);
  }

  destroy(): void {
    this.container.destroy(true);
    this.mugShape.destroy();
  }

  /** Its ring stays when it has been drunk, and fills from the middle until the next. */
  private drawMug(world: World, index: number, sprites: Sprites, seconds: number): void {
    const mug = this.mugs[index];
    const refilled = 1 - world.cocoa[index] / world.rules.cocoaRefillTicks;
    point.copy(place).z -= ABOVE_FLOOR;
    sprites.add(Look.Ripple, point, UP, 30, COLORS.cocoa, 1);
    sprites.add(Look.Blot, point, UP, 30 * refilled, COLORS.cocoa, 0.55);
    mug.visible = isCocoaServed(world, index);
    if (!mug.visible) return;
    mug.body
      .setPlace(place)
      .move(0, 0, 2 * Math.sin(seconds * 2.5))
      .yaw(seconds * 1.5)
      .pitch(0.2)
      .scale(1.15);
    for (let puff = 0; puff < 3; puff++) {
      const age = (seconds * 0.6 + puff / 3) % 1;
      point.set(3 * Math.sin(age * 6 + puff), 0, 18 + age * 26).add(place);
      sprites.add(Look.Puff, point, UP, 2.5 + age * 4, COLORS.snow, Math.sin(age * Math.PI) * 0.8);
    }
  }

  /** It flops about at the foot of a beam of light, or is held overhead. */
  private drawFish(
    { current, bodies }: Timeline,
    figures: readonly Figure[],
    director: Director,
    sprites: Sprites,
    seconds: number,
  ): void {
    const { fish } = this;
    const carrier = findCarrier(current);
    const flap = Math.sin(seconds * 13);
    if (carrier === NONE) {
      const leap = Math.abs(Math.sin(seconds * 3.2));
      place.setFixed(current.fish.position);
      fish.body
        .setPlace(place)
        .move(0, 0, leap * 18 - 8)
        .yaw(seconds)
        .pitch(leap * 0.5)
        .scale(1.15);
      place.z -= ABOVE_FLOOR;
      sprites.add(Look.Ripple, place, UP, 38, COLORS.warm, 1);
      sprites.add(Look.Tail, place, BEAM, 12, COLORS.warm, 0.45);
    } else {
      const { pose, feet } = figures[carrier];
      pose
        .findOverhead(fish.body)
        .yaw(1.2 + flap * 0.1)
        .scale(0.8);
      fish.visible = !(director.isFirstPerson && director.subject === bodies[carrier]);
      point.copy(feet).z += 1;
      sprites.add(Look.Ripple, point, UP, 34, TEAM_COLORS[bodies[carrier].player.team], 1);
    }
    fish.tail
      .copy(fish.body)
      .enter(TAIL_JOINT)
      .yaw(flap * 0.55)
      .leave(TAIL_JOINT);
  }
}

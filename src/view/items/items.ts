import { Container3D } from 'pixi3d/pixi7';
import { isCocoaServed } from '../../sim/game/cocoa.ts';
import { UNIT } from '../../sim/math/fixed.ts';
import type { World } from '../../sim/world.ts';
import type { Figure } from '../bodies/figure.ts';
import type { Director } from '../camera/director.ts';
import { COLORS } from '../effects/sprays.ts';
import { Look, type Sprites } from '../effects/sprites.ts';
import { Vec3 } from '../math/vec3.ts';
import { viewOf } from '../modes/index.ts';
import type { ModeView, Props } from '../modes/mode-view.ts';
import type { Timeline } from '../timeline/timeline.ts';
import { createMugShape } from './models.ts';
import { ABOVE_FLOOR, Toy } from './toy.ts';

const MUG_REACH = 40;
const UP = new Vec3(0, 0, 1);

const place = new Vec3();
const point = new Vec3();

/** The mugs of cocoa, and the mode's props. They move by `seconds`, which stands still under reduced motion. */
export class Items {
  readonly container = new Container3D();
  private readonly mugShape = createMugShape();
  private readonly mugs: Toy[] = [];
  private readonly props = new Map<ModeView, Props>();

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
    const view = viewOf(world);
    if (view.createProps && !this.props.has(view)) {
      const props = view.createProps();
      this.props.set(view, props);
      this.container.addChild(props.container);
    }
    for (const [owner, props] of this.props) props.container.visible = owner === view;
    this.props.get(view)?.draw(timeline, figures, director, sprites, seconds);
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
}

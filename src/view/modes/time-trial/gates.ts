import { Container3D } from 'pixi3d/pixi7';
import { toUnits, UNIT } from '../../../sim/math/fixed.ts';
import { GATE_REACH } from '../../../sim/modes/time-trial/index.ts';
import type { World } from '../../../sim/world.ts';
import { at, CREAM, MeshBuilder, QUARTER } from '../../bodies/mesh-builder.ts';
import { Look, type Sprites } from '../../effects/sprites.ts';
import type { Shape } from '../../gl/shape.ts';
import { Toy } from '../../items/toy.ts';
import { rgb } from '../../math/color.ts';
import { TAU } from '../../math/easing.ts';
import { Vec3 } from '../../math/vec3.ts';
import type { Timeline } from '../../timeline/timeline.ts';

/** A little within the reach, so that whatever looks like a pass is one. */
const RADIUS = toUnits(GATE_REACH) - 10;
/** No arena has this green, and the dark beads show it to eyes that cannot tell it. */
const LIME = 0x7dff1f;
const INK = 0x1d2455;
const GLOW = rgb(LIME);
const BEAM = new Vec3(0, 0, 700);
const TRAIL_SPACING = 56;
const FLASH_SECONDS = 0.25;

const [place, before, after, facing, point] = Array.from({ length: 5 }, () => new Vec3());
const UPRIGHT = new Vec3();

/** Sets `place` to a gate's centre, or to the start for -1. Returns false beyond the last. */
export function findGate({ level: { data } }: World, index: number, place: Vec3): boolean {
  const gate = index < 0 ? data.spawns[0].position : data.gates?.[index];
  if (gate) place.set(...gate).scale(1 / UNIT);
  return gate !== undefined;
}

/** A hoop that faces +X, with beads of a second colour. */
function createHoop(color: number, thickness: number, bead: number, beads: number): Shape {
  const builder = new MeshBuilder();
  const upright = () => at(0, 0, 0).pitch(QUARTER);
  const tube = (along: number) =>
    [RADIUS - Math.cos(along * TAU) * thickness, -Math.sin(along * TAU) * thickness] as const;
  builder.lathe(upright(), tube, { color, bone: 0, gloss: 0.8 }, 48, 8);
  const size = thickness * 1.25;
  for (let nth = 0; nth < beads; nth++)
    builder.ball(
      upright()
        .yaw((nth * TAU) / beads)
        .move(RADIUS, 0, 0),
      [size, size * 1.2, size],
      { color: bead, bone: 0 },
    );
  return builder.build();
}

/** The next gate, a trail to the one after it, and a flash where the last was passed. */
export class Gates {
  readonly container = new Container3D();
  private readonly next = this.container.addChild(new Toy(createHoop(LIME, 6.5, INK, 8)));
  private readonly later = this.container.addChild(new Toy(createHoop(LIME, 2.5, INK, 8)));
  private readonly finish = this.container.addChild(new Toy(createHoop(INK, 6.5, CREAM, 14)));
  private passed = 0;
  private passedAtSeconds = Number.NEGATIVE_INFINITY;

  draw(
    { current: world }: Timeline,
    _figures: unknown,
    _director: unknown,
    sprites: Sprites,
    seconds: number,
  ): void {
    const passed = world.trial.gatesPassed;
    const last = (world.level.data.gates?.length ?? 0) - 1;
    if (passed > this.passed) this.passedAtSeconds = seconds;
    this.passed = passed;
    const age = (seconds - this.passedAtSeconds) / FLASH_SECONDS;
    if (passed > 0 && age > 0 && age < 1 && locate(world, passed - 1))
      sprites.add(Look.Ripple, place, facing, RADIUS * (1 + age), GLOW, 0.6 * (1 - age));

    for (const toy of this.container.children) toy.visible = false;
    for (let index = passed; index <= passed + 1 && locate(world, index); index++) {
      const isNext = index === passed;
      const toy = index === last ? this.finish : isNext ? this.next : this.later;
      toy.visible = true;
      toy.body.setPlace(place).yaw(Math.atan2(facing.y, facing.x)).roll(seconds);
      if (isNext) sprites.add(Look.Tail, point.set(0, 0, RADIUS).add(place), BEAM, 12, GLOW, 0.6);
      drawTrail(sprites, isNext, seconds);
    }
  }
}

/** Finds a gate's `place`, the one `before` it, and its `facing`: halfway between the way in and the way out. */
function locate(world: World, index: number): boolean {
  if (!findGate(world, index, place)) return false;
  findGate(world, index - 1, before);
  facing.copy(place).subtract(before).normalize();
  if (findGate(world, index + 1, after)) facing.add(after.subtract(place).normalize());
  facing.z = 0;
  facing.normalize();
  return true;
}

/** Stars that drift from `before` to `place`. */
function drawTrail(sprites: Sprites, isNext: boolean, seconds: number): void {
  const length = before.distanceTo(place);
  for (let along = ((seconds * 2) % 1) * TRAIL_SPACING; along < length; along += TRAIL_SPACING) {
    point.copy(before).mix(place, along / length).z -= 26;
    sprites.add(Look.Star, point, UPRIGHT, 9, GLOW, isNext ? 1 : 0.6);
  }
}

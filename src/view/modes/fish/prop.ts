import { findCarrier } from '../../../sim/modes/fish/play.ts';
import { NONE } from '../../../sim/seats.ts';
import type { Figure } from '../../bodies/figure.ts';
import { at, GOLD, MeshBuilder, QUARTER } from '../../bodies/mesh-builder.ts';
import type { Director } from '../../camera/director.ts';
import { COLORS, TEAM_COLORS } from '../../effects/sprays.ts';
import { Look, type Sprites } from '../../effects/sprites.ts';
import type { Shape } from '../../gl/shape.ts';
import { ABOVE_FLOOR, Toy } from '../../items/toy.ts';
import { Vec3 } from '../../math/vec3.ts';
import type { Timeline } from '../../timeline/timeline.ts';

const TAIL_JOINT = [-14, 0, 0] as const;
const UP = new Vec3(0, 0, 1);
const BEAM = new Vec3(0, 0, 900);

const place = new Vec3();
const point = new Vec3();

/** It faces +X. Its tail fin is on the second bone. */
function createFishShape(): Shape {
  const builder = new MeshBuilder();
  const fin = { color: 0xff7a1f, bone: 0 };
  builder.ball(at(0, 0, 0).pitch(QUARTER), [11, 6.5, 19], { color: GOLD, bone: 0, gloss: 1 }, 0.3);
  builder.ball(at(0, 0, 10).pitch(-0.3), [8, 1, 5], fin);
  builder.ring(at(18.3, 0, -1).pitch(QUARTER), 2, 1.3, fin);
  for (const side of [1, -1]) {
    builder.ball(at(-21, 0, side * 5).pitch(-side * 0.7), [9, 1.4, 4.2], { ...fin, bone: 1 });
    builder.ball(at(1, side * 7, -4).yaw(-side * 0.6), [5, 0.8, 3], fin);
    builder.ball(at(11, side * 4.9, 3), [3.4, 2, 3.4], { color: 0xffffff, bone: 0 });
    builder.ball(at(11.6, side * 6.2, 3), [1.9, 1.1, 1.9], { color: 0x12142b, bone: 0 });
  }
  return builder.build();
}

export class FishProp {
  readonly container = new Toy(createFishShape());

  /** It flops about at the foot of a beam of light, or is held overhead. */
  draw(
    { current, bodies }: Timeline,
    figures: readonly Figure[],
    director: Director,
    sprites: Sprites,
    seconds: number,
  ): void {
    const fish = this.container;
    const carrier = findCarrier(current);
    fish.visible = current.fish.inPlay === 1;
    if (!fish.visible) return;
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

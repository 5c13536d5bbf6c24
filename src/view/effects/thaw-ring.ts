import type { World } from '../../sim/world.ts';
import { TAU } from '../math/easing.ts';
import { type Triple, Vec3 } from '../math/vec3.ts';
import { Probe } from '../probe.ts';
import { Look, type Sprites } from './sprites.ts';

const DASHES = 36;
/** Each dash looks for ground from this far above the block's feet to this far below. */
const GROUND_REACH = 60;
const HOVER = 3;

const below = new Vec3();
const dash = new Vec3();

/** A dashed circle on the ground, as far out as a teammate can thaw from. It fills in as the ice melts. */
export class ThawRing {
  private readonly corners = Array.from({ length: DASHES }, () => new Vec3());
  private readonly laidAt = new Vec3(Number.POSITIVE_INFINITY);
  private readonly probe = new Probe();

  draw(sprites: Sprites, world: World, feet: Vec3, progress: number, color: Triple, litColor: Triple): void {
    const { corners } = this;
    if (this.laidAt.distanceTo(feet) > 0.25) this.lay(world, feet);
    for (let index = 0; index < DASHES; index++) {
      const isLit = index < progress * DASHES;
      dash
        .copy(corners[(index + 1) % DASHES])
        .subtract(corners[index])
        .scale(isLit ? 1.1 : 0.6);
      sprites.add(Look.Dash, corners[index], dash, isLit ? 1.9 : 1.1, isLit ? litColor : color, 1);
    }
  }

  private lay(world: World, feet: Vec3): void {
    const radius = world.rules.thawRadius;
    this.laidAt.copy(feet);
    for (let index = 0; index < DASHES; index++) {
      const bearing = (-index * TAU) / DASHES;
      const corner = this.corners[index].set(
        Math.cos(bearing) * radius,
        Math.sin(bearing) * radius,
        GROUND_REACH,
      );
      below.copy(corner.add(feet)).z -= GROUND_REACH * 2;
      const share = this.probe.slide(world, corner, below);
      corner.z = (share === 0 || share === 1 ? feet.z : corner.z) + HOVER;
    }
  }
}

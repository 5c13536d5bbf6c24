import type { World } from '../../sim/world.ts';
import { TAU } from '../math/easing.ts';
import { type Triple, Vec3 } from '../math/vec3.ts';
import { Probe } from '../probe.ts';
import { COLORS } from './sprays.ts';
import { Look, type Sprites } from './sprites.ts';

const BEADS = 36;
/** A bead looks for ground from this far above the block's feet to this far below. */
const GROUND_REACH = 60;
const HOVER = 4;
const UNTURNED = new Vec3();

const below = new Vec3();

/** A circle of beads on the ground, as far out as a teammate can thaw from. They light up as the ice melts. */
export class ThawRing {
  private readonly beads = Array.from({ length: BEADS }, () => new Vec3());
  private readonly laidAt = new Vec3(Number.POSITIVE_INFINITY);
  private readonly probe = new Probe();

  draw(sprites: Sprites, world: World, feet: Vec3, progress: number, color: Triple): void {
    if (this.laidAt.distanceTo(feet) > 0.25) this.lay(world, feet);
    for (let index = 0; index < BEADS; index++) {
      const isLit = index < progress * BEADS;
      sprites.add(Look.Ball, this.beads[index], UNTURNED, isLit ? 4.2 : 2.4, isLit ? COLORS.warm : color, 1);
    }
  }

  private lay(world: World, feet: Vec3): void {
    const radius = world.rules.thawRadius;
    this.laidAt.copy(feet);
    for (let index = 0; index < BEADS; index++) {
      const bearing = (-index * TAU) / BEADS;
      const bead = this.beads[index].set(
        Math.cos(bearing) * radius,
        Math.sin(bearing) * radius,
        GROUND_REACH,
      );
      below.copy(bead.add(feet)).z -= GROUND_REACH * 2;
      const share = this.probe.slide(world, bead, below);
      bead.z = (share === 0 || share === 1 ? feet.z : bead.z) + HOVER;
    }
  }
}

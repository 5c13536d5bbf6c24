import { mix, TAU } from '../math/easing.ts';
import { type Triple, Vec3 } from '../math/vec3.ts';
import { Look, type Sprites } from './sprites.ts';

export const MAX_PARTICLES = 640;

/** How a kind of particle looks and moves. */
export interface Spray {
  look: Look;
  count: number;
  seconds: number;
  /** Its radius when born and when gone. */
  size: readonly [number, number];
  /** The most that it starts from the centre, and the fastest that it flies from there. */
  spread?: number;
  speed?: number;
  /** Added upward speed. */
  lift?: number;
  gravity?: number;
  /** The share of its speed lost in a second, as an exponent. */
  drag?: number;
  alpha?: number;
}

/** It copies what it needs from its spray: sprays differ in shape, and reading them on every frame is slow. */
class Particle {
  look: Look = Look.Puff;
  color: Triple = [1, 1, 1];
  readonly position = new Vec3();
  readonly velocity = new Vec3();
  readonly axis = new Vec3();
  age = 0;
  lifeSeconds = 0;
  firstSize = 0;
  lastSize = 0;
  alpha = 0;
  gravity = 0;
  drag = 0;
  spin = 0;
}

const direction = new Vec3();

/** A fixed pool. When it is full the oldest makes way. */
export class Particles {
  /** Thins every spray, for reduced motion. */
  density = 1;
  private readonly pool = Array.from({ length: MAX_PARTICLES }, () => new Particle());
  private next = 0;

  /** `axis` is for streaks and flat looks, which stay where they are put. */
  emit(spray: Spray, position: Vec3, color: Triple, axis?: Vec3): void {
    const { spread = 0, speed = 0, lift = 0, gravity = 0, drag = 0, alpha = 1 } = spray;
    const variety = spray.count > 1 || spread > 0 ? 0.35 : 0;
    for (let left = Math.ceil(spray.count * this.density); left > 0; left--) {
      const particle = this.pool[this.next++ % MAX_PARTICLES];
      direction.set(Math.random() - 0.5, Math.random() - 0.5, Math.random() - 0.5).normalize();
      const vigour = 0.4 + Math.random() * 0.6;
      const scale = 1 + (Math.random() * 2 - 1) * variety;
      particle.look = spray.look;
      particle.firstSize = spray.size[0] * scale;
      particle.lastSize = spray.size[1] * scale;
      particle.alpha = alpha;
      particle.gravity = gravity;
      particle.drag = drag;
      particle.color = color;
      particle.position.copy(position).addScaled(direction, spread * vigour);
      particle.velocity.copy(direction).scale(speed * vigour).z += lift;
      particle.age = 0;
      particle.lifeSeconds = spray.seconds * (1 - Math.random() * variety);

      particle.spin = axis ? 0 : (Math.random() - 0.5) * 14;
      if (axis) particle.axis.copy(axis);
      else particle.axis.set(Math.random() * TAU, 0, 0);
    }
  }

  draw(sprites: Sprites, seconds: number): void {
    for (let index = 0; index < MAX_PARTICLES; index++) {
      const particle = this.pool[(this.next + index) % MAX_PARTICLES];
      if (particle.age >= particle.lifeSeconds) continue;
      const { position, velocity, axis, firstSize, lastSize } = particle;
      const share = particle.age / particle.lifeSeconds;
      const growth = lastSize > firstSize ? 1 - (1 - share) ** 3 : share * share;
      const size = mix(firstSize, lastSize, growth);
      sprites.add(
        particle.look,
        position,
        axis,
        size,
        particle.color,
        particle.alpha * Math.min(1, 2 - share * 2),
      );
      // Moved after it is drawn, so that even the slowest frame shows it once.
      particle.age += seconds;
      velocity.scale(1 / (1 + particle.drag * seconds)).z -= particle.gravity * seconds;
      position.addScaled(velocity, seconds);
      axis.x += particle.spin * seconds;
    }
  }

  clear(): void {
    for (const particle of this.pool) particle.lifeSeconds = 0;
  }
}

import { TICKS_PER_SECOND } from '../../sim/math/fixed.ts';
import type { Snowball, World } from '../../sim/world.ts';
import { Vec3 } from '../math/vec3.ts';
import { Correction } from './correction.ts';
import { LONGEST_SHIFT_TICKS } from './cue-queue.ts';

/** Half a second of flight. A snowball flies straight, so its glide stays near its path. */
const LONGEST_GLIDE = 450;

const later = new Vec3();

/** One slot's snowball as it is drawn: between two ticks, with rollback corrections smoothed out. */
export class DrawnSnowball {
  /** The slot on the newest tick. */
  readonly ball: Snowball;
  readonly position = new Vec3();
  isFlying = false;
  /** How far it is drawn to have flown, in ticks. Less than its age, while it catches up. */
  flownTicks = 0;
  private readonly before: Snowball;
  private readonly lifeTicks: number;
  private readonly correction = new Correction(LONGEST_GLIDE);
  private throwTick = 0;

  constructor(previous: World, current: World, slot: number) {
    this.before = previous.snowballs[slot];
    this.ball = current.snowballs[slot];
    this.lifeTicks = current.rules.snowballLifeTicks;
  }

  /** One of the two ticks of the last frame was simulated again. */
  revise(end: number, weight: number): void {
    if (this.isFlying && this.ball.ticksLeft > 0) this.correction.revise(end, this.ball, weight);
  }

  /** `newTicks` have been simulated for the first time since the last frame. */
  sample(tick: number, newTicks: number, fraction: number, seconds: number): void {
    const { ball, correction, position } = this;
    const ageTicks = this.lifeTicks - ball.ticksLeft;
    const isNew = !this.isFlying || tick - ageTicks - this.throwTick > LONGEST_SHIFT_TICKS;
    this.isFlying = ball.ticksLeft > 0;
    if (!this.isFlying) return;
    this.throwTick = tick - ageTicks;
    later.setFixed(ball.velocity).scale(1 / TICKS_PER_SECOND);
    if (isNew) {
      correction.clear();
      // A throw that only a rollback revealed starts from the thrower too, and then catches up.
      if (ageTicks > newTicks) correction.offset.addScaled(later, newTicks - ageTicks);
    }
    correction.fade(isNew ? 0 : seconds);
    const lagTicks = -correction.offset.dot(later) / later.dot(later);
    this.flownTicks = ageTicks + fraction - lagTicks;
    const from = this.before.ticksLeft === ball.ticksLeft + 1 ? this.before : ball;
    correction.remember(0, from);
    correction.remember(1, ball);
    position.setFixed(from.position).mix(later.setFixed(ball.position), fraction).add(correction.offset);
  }

  clear(): void {
    this.isFlying = false;
  }
}

import type { Player } from '../body.ts';
import { type Command, FULL_MOVE } from '../command.ts';
import { cosine, sine } from '../math/angle.ts';
import {
  type Angle,
  clamp,
  type Fixed,
  magnitude,
  mulDiv,
  perTick,
  scale,
  TICKS_PER_SECOND,
  WHOLE,
} from '../math/fixed.ts';
import type { Vector } from '../math/vector.ts';
import type { World } from '../world.ts';

/** Extra bits for the length of two small axes. */
const AXIS_DETAIL = 1 << 16;

/**
 * Sets `direction` to where the move axes point, level with the horizon, and returns the speed asked
 * for. The larger axis decides it, so diagonals are no faster.
 */
export function readMoveDirection(direction: Vector, command: Command, yaw: Angle, topSpeed: Fixed): Fixed {
  const forward = clamp(command.forward, -FULL_MOVE, FULL_MOVE);
  const right = clamp(command.right, -FULL_MOVE, FULL_MOVE);
  if (forward === 0 && right === 0) {
    direction.clear();
    return 0;
  }
  const size = magnitude(forward * AXIS_DETAIL, right * AXIS_DETAIL, 0);
  const ahead = mulDiv(forward * AXIS_DETAIL, WHOLE, size);
  const aside = mulDiv(right * AXIS_DETAIL, WHOLE, size);
  const east = cosine(yaw);
  const north = sine(yaw);
  direction.set(scale(east, ahead) + scale(north, aside), scale(north, ahead) - scale(east, aside), 0);
  return mulDiv(topSpeed, Math.max(Math.abs(forward), Math.abs(right)), FULL_MOVE);
}

/** Only the speed along `direction` is capped. Turning that away from the velocity is strafe jumping. */
export function accelerate(velocity: Vector, direction: Vector, targetSpeed: Fixed, rate: number): void {
  const missing = targetSpeed - velocity.along(direction);
  if (missing > 0)
    velocity.addScaled(direction, Math.min(missing, mulDiv(targetSpeed, rate, TICKS_PER_SECOND)));
}

/** Takes `percent` of the speed away each second; below `stopSpeed`, as if it were that, so it ends. */
export function brake(velocity: Vector, percent: number, stopSpeed: Fixed): void {
  const speed = velocity.length();
  const loss = mulDiv(Math.max(speed, stopSpeed), percent, 100 * TICKS_PER_SECOND);
  if (loss >= speed) velocity.clear();
  else velocity.resize(speed - loss, speed);
}

/** The part of gravity that the ground does not hold up. It is exactly nothing on the flat. */
export function pullDownhill(world: World, { velocity, groundNormal }: Player): void {
  const pull = perTick(world.gravity);
  velocity.z -= pull;
  velocity.addScaled(groundNormal, scale(pull, groundNormal.z));
}

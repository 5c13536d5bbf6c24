import { type Command, FULL_MOVE } from '../command.ts';
import { cosine, sine } from '../math/angle.ts';
import { type Angle, clamp, mulDiv, scale, units } from '../math/fixed.ts';
import { Vector } from '../math/vector.ts';

/** Sets the move axes of a player who faces `yaw` to go along (x, y) at full speed, or to stop for (0, 0). */
export function setMoveAxes(command: Command, yaw: Angle, x: number, y: number): void {
  const east = cosine(yaw);
  const north = sine(yaw);
  const forward = scale(x, east) + scale(y, north);
  const right = scale(x, north) - scale(y, east);
  const larger = Math.max(1, Math.abs(forward), Math.abs(right));
  command.forward = mulDiv(forward, FULL_MOVE, larger);
  command.right = mulDiv(right, FULL_MOVE, larger);
}

/** A body steers for a point this far along its line. */
const PURSUIT = units(40);

const along = new Vector();

/**
 * Sets `heading` to the way that keeps a body on the line from `from` to `to`. The scout and the bots both
 * steer by it, so a bot goes where the scout went even when it joins the line from one side.
 */
export function pursue(from: Vector, to: Vector, position: Vector, heading: Vector): Vector {
  const length = along.set(to.x - from.x, to.y - from.y, 0).normalize();
  const progress = heading.set(position.x - from.x, position.y - from.y, 0).along(along);
  return heading.resize(-1, 1).addScaled(along, clamp(progress + PURSUIT, 0, length));
}

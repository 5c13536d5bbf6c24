import { type Command, FULL_MOVE } from '../command.ts';
import { cosine, sine } from '../math/angle.ts';
import { type Angle, mulDiv, scale } from '../math/fixed.ts';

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

// The commands of the demonstration's two players, who face each other and run from side to side.

import { findEye, type Player } from '../../sim/body.ts';
import { Button, type Command, FULL_MOVE } from '../../sim/command.ts';
import { QUARTER_TURN, wrapAngle } from '../../sim/math/angle.ts';
import { toUnits } from '../../sim/math/fixed.ts';
import { randomBelow } from '../../sim/math/hash.ts';
import { Vector } from '../../sim/math/vector.ts';
import { toAngle } from '../../view/math/easing.ts';
import { Vec3 } from '../../view/math/vec3.ts';
import { LANE } from './court.ts';

/** How far from the middle a lap turns. */
const LAP = 120;
/** A feint is made this near to the middle, where the camera sees it best. */
const FEINT = 12;
const DODGE_TICKS = { least: 10, spread: 15 };
const LANE_WIDTH = 24;

const yawOf = ({ team }: Player) => team * 2 * QUARTER_TURN;

/** `way` is 1 for the camera's right, and -1 for its left. A player who has left their lane goes back to it. */
export function run(player: Player, command: Command, way: number): void {
  const facing = player.team === 0 ? 1 : -1;
  const behind = -LANE - facing * toUnits(player.position.x);
  command.yaw = wrapAngle(yawOf(player) - player.yawOffset);
  command.right = facing * way * FULL_MOVE;
  command.forward = Math.abs(behind) > LANE_WIDTH ? Math.sign(behind) * FULL_MOVE : 0;
}

/** Fires with perfect aim at a target as it is shown, so that only the network can make the beam miss. */
export function fire(shooter: Player, target: Player, command: Command, claims: boolean): void {
  const line = new Vec3()
    .setFixed(target.position)
    .subtract(new Vec3().setFixed(findEye(shooter, new Vector())));
  command.buttons = Button.Beam;
  command.aimYawOffset = wrapAngle(toAngle(Math.atan2(line.y, line.x)) - yawOf(shooter));
  command.aimPitchOffset = toAngle(Math.atan2(line.z, Math.hypot(line.x, line.y)));
  if (!claims) return;
  command.claimSeat = target.seat;
  command.claimDistance = Math.floor(line.length());
}

/** The scripted opponent. */
export class Runner {
  /** A feint is one sudden turn in the middle of a lap. */
  style: 'laps' | 'feint' | 'dodge' = 'laps';
  /** The tick of the feint, once it has been made. */
  feintTick: number | undefined;
  private way = 1;
  private turnedAt = 0;
  private dodgeTicks = 0;
  private readonly dice = { random: 1 };

  play(player: Player, command: Command, tick: number): void {
    const ahead = -this.way * toUnits(player.position.y);
    const runTicks = tick - this.turnedAt;
    const feints =
      this.style === 'feint' && this.feintTick === undefined && Math.abs(ahead) < FEINT && runTicks > 20;
    if (feints) this.feintTick = tick;
    if (feints || ahead > LAP || (this.style === 'dodge' && runTicks > this.dodgeTicks)) {
      this.way = -this.way;
      this.turnedAt = tick;
      this.dodgeTicks = DODGE_TICKS.least + randomBelow(this.dice, DODGE_TICKS.spread);
    }
    run(player, command, this.way);
  }
}

import { type Player, Status } from '../body.ts';
import { Button, type Command } from '../command.ts';
import { QUARTER_TURN, wrapAngle } from '../math/angle.ts';
import { type Angle, clamp } from '../math/fixed.ts';
import { Phase, type World } from '../world.ts';

/** Cuts a pitch to the 16 bits that are sent and stored, then stops it at straight up or down. */
function limitPitch(pitch: number): Angle {
  return clamp(wrapAngle(pitch), -QUARTER_TURN, QUARTER_TURN);
}

/** Takes a command's angles and buttons into the state. Movement reads its axes directly. */
export function readCommand(world: World, player: Player, command: Command): void {
  const buttons = world.game.phase === Phase.Countdown ? 0 : command.buttons & (Button.Bot - 1);
  player.bot = command.buttons & Button.Bot ? 1 : 0;
  player.pressed = buttons & ~player.buttons;
  player.buttons = buttons;
  player.harms = 0;
  player.viewYaw = wrapAngle(wrapAngle(command.yaw) + player.yawOffset);
  player.viewPitch = limitPitch(command.pitch);
  if (player.status !== Status.Alive) return;
  player.yaw = player.viewYaw;
  player.pitch = player.viewPitch;
  player.aimYaw = wrapAngle(player.yaw + wrapAngle(command.aimYawOffset));
  player.aimPitch = clamp(player.pitch + wrapAngle(command.aimPitchOffset), -QUARTER_TURN, QUARTER_TURN);
}

/** Turns a player's view without their mouse moving. */
export function turnView(player: Player, yaw: Angle): void {
  player.yawOffset = wrapAngle(player.yawOffset + yaw - player.viewYaw);
  player.viewYaw = wrapAngle(yaw);
  player.yaw = player.viewYaw;
  player.aimYaw = player.viewYaw;
}

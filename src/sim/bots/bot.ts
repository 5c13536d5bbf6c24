import { Status } from '../body.ts';
import { Button, type Command, FULL_MOVE } from '../command.ts';
import { angleOf, wrapAngle } from '../math/angle.ts';
import type { World } from '../world.ts';
import type { Navigation } from './navigation/navigation.ts';

export class Bot {
  constructor(
    _navigation: Navigation,
    private readonly seat: number,
    _seed: number,
    private readonly words: Int32Array,
  ) {}

  leave(): void {
    this.words.fill(0);
  }

  play(world: World, command: Command): void {
    const me = world.players[this.seat];
    command.buttons = Button.Bot;
    command.forward =
      command.right =
      command.yaw =
      command.pitch =
      command.aimYawOffset =
      command.aimPitchOffset =
        0;
    for (let seat = 1 - (this.seat & 1); seat < 8; seat += 2) {
      const foe = world.players[seat];
      if (foe.status !== Status.Alive) continue;
      const yaw = angleOf(foe.position.x - me.position.x, foe.position.y - me.position.y);
      command.yaw = wrapAngle(yaw - me.yawOffset);
      command.forward = FULL_MOVE;
      command.right = (world.game.tick + this.seat * 50) & 128 ? FULL_MOVE : -FULL_MOVE;
      command.buttons |= Button.Snowball;
    }
  }
}

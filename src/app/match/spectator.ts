import type { World } from '../../sim/world.ts';
import type { Frame } from '../../view/frame.ts';
import type { GameView } from '../../view/game-view.ts';
import type { Action } from '../input/bindings.ts';
import type { InputState } from '../input/input-state.ts';

/** Steers the camera of someone without a seat, by the same buttons as a ghost's. */
export class Spectator {
  private isFlying = false;
  private followed = 0;

  constructor(
    private readonly shell: { controls: InputState; view: GameView },
    private readonly frame: Frame,
  ) {}

  press(action: Action, world: World): void {
    if (action === 'beam') {
      if (!this.isFlying) this.followed = (this.followed + 1) % (world.rules.teamSize * 2);
      this.isFlying = false;
    } else if (action === 'snowball' && !this.isFlying) {
      Object.assign(this.shell.controls, this.shell.view.cameraAngles);
      this.isFlying = true;
    }
  }

  update(): void {
    const { frame } = this;
    frame.camera = this.isFlying ? 'fly' : 'follow';
    frame.seat = this.followed;
    this.shell.controls.takeFlight(frame.fly);
  }
}

import type { World } from '../../sim/world.ts';
import type { Frame } from '../../view/frame.ts';
import type { Action } from '../input/bindings.ts';
import type { Shell } from '../shell.ts';
import { el, setText } from '../ui/dom.ts';

/** Steers the camera of someone without a seat, by the same buttons as a ghost's. */
export class Spectator {
  readonly element = el('p', { className: 'bar', hidden: true });
  private isFlying = false;
  private followed = 0;

  constructor(
    private readonly shell: Shell,
    private readonly frame: Frame,
  ) {}

  press(action: Action, world: World): void {
    if (this.element.hidden) return;
    if (action === 'beam') {
      if (!this.isFlying) this.followed = (this.followed + 1) % (world.rules.teamSize * 2);
      this.isFlying = false;
    } else if (action === 'snowball' && !this.isFlying) {
      Object.assign(this.shell.controls, this.shell.view.cameraAngles);
      this.isFlying = true;
    }
  }

  update(isWatching: boolean): void {
    const { frame } = this;
    const { controls } = this.shell;
    this.element.toggleAttribute('hidden', !isWatching);
    if (!isWatching) return;
    const words = `Watching · ${controls.label('beam')}: follow the next player · ${controls.label('snowball')}: fly`;
    setText(this.element, words);
    frame.camera = this.isFlying ? 'fly' : 'follow';
    frame.seat = this.followed;
    controls.takeFlight(frame.fly);
  }
}

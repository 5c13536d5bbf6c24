import { viewOf } from '../modes/index.ts';
import type { HudPart, ModeView } from '../modes/mode-view.ts';
import type { HudFrame } from './hud-frame.ts';
import { Widget } from './widget.ts';

/** Holds the part of the HUD that the mode being played brings. */
export class ModeSlot {
  readonly widget = new Widget('hud-layer');
  private view: ModeView | undefined;
  private part: HudPart | undefined;

  update(hud: HudFrame): void {
    const view = viewOf(hud.confirmed);
    if (view !== this.view) {
      this.view = view;
      this.part = view.createHud?.();
      this.widget.element.replaceChildren(this.part?.widget.element ?? '');
    }
    this.part?.update(hud);
  }
}

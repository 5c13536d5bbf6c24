import type { Container3D } from 'pixi3d/pixi7';
import type { World } from '../../sim/world.ts';
import type { Figure } from '../bodies/figure.ts';
import type { Director } from '../camera/director.ts';
import type { Sprites } from '../effects/sprites.ts';
import type { HudFrame } from '../hud/hud-frame.ts';
import type { Widget } from '../hud/widget.ts';
import type { Cue } from '../timeline/cue-queue.ts';
import type { Timeline } from '../timeline/timeline.ts';

/** What a mode sets out in the level. It moves by `seconds`, which stands still under reduced motion. */
export interface Props {
  readonly container: Container3D;
  draw(
    timeline: Timeline,
    figures: readonly Figure[],
    director: Director,
    sprites: Sprites,
    seconds: number,
  ): void;
}

export interface HudPart {
  readonly widget: Widget;
  update(hud: HudFrame): void;
}

/** How a mode is shown. Whatever it leaves out is as in freeze tag. */
export interface ModeView {
  /** Said as a round starts, and as it ends. */
  goal?(world: World): string;
  result?(world: World): string;
  /** Shown to whoever carries the objective. */
  readonly carrying?: string;
  /** A title and its detail, for one of the mode's events. */
  remark?(hud: HudFrame, cue: Cue): [string, string] | undefined;
  /** What follows a player's name in the feed, for one of the mode's events. */
  news?(cue: Cue): (Node | string)[] | undefined;
  /** `distance` is from the camera. */
  opacityOf?(seat: number, distance: number): number;
  createHud?(): HudPart;
  createProps?(): Props;
}

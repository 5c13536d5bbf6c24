import { modeOf } from '../../sim/modes/index.ts';
import type { World } from '../../sim/world.ts';
import { fishView } from './fish/index.ts';
import type { ModeView } from './mode-view.ts';

/** By a mode's name. One that is loaded on demand adds itself. */
export const MODE_VIEWS: Record<string, ModeView> = { fish: fishView };

const PLAIN: ModeView = {};

export function viewOf({ rules }: World): ModeView {
  return MODE_VIEWS[modeOf(rules).name] ?? PLAIN;
}

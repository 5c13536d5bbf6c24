import { teamsInGrace } from '../../sim/game/grace.ts';
import { TICKS_PER_SECOND } from '../../sim/math/fixed.ts';
import { Phase } from '../../sim/world.ts';
import { TEAMS } from '../teams.ts';
import type { HudFrame } from './hud-frame.ts';
import { Widget } from './widget.ts';

/** `teams` has a bit for each. */
export function whoDropped(teams: number): string {
  return teams === 3 ? 'Both sides dropped out' : `${TEAMS[teams >> 1].name}’s only player dropped out`;
}

/** Under the score: why a round that ended now would not count, and for how long. */
export class GraceNote {
  readonly widget = new Widget('hud-grace');

  update({ confirmed }: HudFrame): void {
    const { graceTicks, phase } = confirmed.game;
    const teams = teamsInGrace(confirmed);
    if (!this.widget.show(teams !== 0 && phase === Phase.Play)) return;
    const seconds = Math.ceil(Math.max(graceTicks[0], graceTicks[1]) / TICKS_PER_SECOND);
    this.widget.setText(`${whoDropped(teams)}: no points for ${seconds} s`);
  }
}

import { findCarrier, fishPoints } from '../../sim/modes/fish/play.ts';
import { TEAMS } from '../teams.ts';
import type { HudFrame } from './hud-frame.ts';
import { icon, teamClass, Widget } from './widget.ts';

/** Under the score: the seconds for which each team has held the fish, as bars that race to the middle. */
export class FishRace {
  private readonly numbers = TEAMS.map(() => new Widget('hud-number'));
  private readonly lanes = TEAMS.map(
    (_, team) => new Widget(`hud-lane ${teamClass(team)}`, this.numbers[team], new Widget('hud-meter')),
  );
  readonly widget = new Widget('hud-race', this.lanes[0], icon('fish'), this.lanes[1]);

  update({ confirmed }: HudFrame): void {
    if (!this.widget.show(confirmed.fish.inPlay === 1)) return;
    const goal = confirmed.rules.fishGoalSeconds;
    const holders = confirmed.players[findCarrier(confirmed)]?.team;
    for (let team = 0; team < TEAMS.length; team++) {
      const points = fishPoints(confirmed, team);
      this.numbers[team].setText(`${points}/${goal}`);
      this.lanes[team].setAmount(points / goal).setMode(team === holders ? 'scoring' : 'waiting');
    }
  }
}

import { findCarrier, fishPoints } from '../../../sim/modes/fish/play.ts';
import { NONE } from '../../../sim/seats.ts';
import { Phase } from '../../../sim/world.ts';
import type { HudFrame } from '../../hud/hud-frame.ts';
import { Waypoint } from '../../hud/pin.ts';
import { icon, teamClass, Widget } from '../../hud/widget.ts';
import { TEAMS } from '../../teams.ts';

/** Marks the fish, and shows under the score how long each team has held it, as bars that race to the middle. */
export class FishHud {
  private readonly waypoint = new Waypoint('fish');
  private readonly numbers = TEAMS.map(() => new Widget('hud-number'));
  private readonly lanes = TEAMS.map(
    (_, team) => new Widget(`hud-lane ${teamClass(team)}`, this.numbers[team], new Widget('hud-meter')),
  );
  private readonly race = new Widget('hud-race', this.lanes[0], icon('fish'), this.lanes[1]);
  readonly widget = new Widget('hud-layer', this.waypoint.pin.widget, this.race);

  update(hud: HudFrame): void {
    const { confirmed } = hud;
    this.mark(hud);
    if (!this.race.show(confirmed.fish.inPlay === 1)) return;
    const goal = confirmed.rules.fishGoalSeconds;
    const holders = confirmed.players[findCarrier(confirmed)]?.team;
    for (let team = 0; team < TEAMS.length; team++) {
      const points = fishPoints(confirmed, team);
      this.numbers[team].setText(`${points}/${goal}`);
      this.lanes[team].setAmount(points / goal).setMode(team === holders ? 'scoring' : 'waiting');
    }
  }

  private mark(hud: HudFrame): void {
    const { director, timeline } = hud;
    const { point } = this.waypoint;
    const { fish, game } = timeline.current;
    const carrier = timeline.bodies[findCarrier(timeline.current)];
    if (!fish.inPlay || game.phase > Phase.Play || (carrier && carrier === director.subject))
      this.waypoint.show(hud, false);
    else if (carrier) {
      point.copy(carrier.position);
      const order = director.isFriend(carrier) ? 'Protect' : 'Freeze!';
      const words = director.viewer === NONE ? 'Fish' : order;
      // Clear of the carrier's name and warmth, however far off they are.
      const height = 72 + 0.07 * director.lens.position.distanceTo(point);
      this.waypoint.show(hud, words, teamClass(carrier.player.team), height);
    } else {
      point.setFixed(fish.position);
      this.waypoint.show(hud, 'Grab it!', 'fish', 40);
    }
  }
}

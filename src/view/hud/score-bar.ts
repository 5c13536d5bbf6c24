import { Status } from '../../sim/body.ts';
import { TICKS_PER_SECOND } from '../../sim/math/fixed.ts';
import { MAX_SEATS, startingTeam } from '../../sim/seats.ts';
import { Phase, type World } from '../../sim/world.ts';
import { TEAMS } from '../teams.ts';
import type { HudFrame } from './hud-frame.ts';
import { badge, icon, teamClass, Widget } from './widget.ts';

const HURRY_SECONDS = 20;

/** The top of the screen: each team's points and who is still free, either side of the clock. */
export class ScoreBar {
  private readonly points = TEAMS.map(() => new Widget('hud-points'));
  private readonly pips = Array.from(
    { length: MAX_SEATS },
    (_, seat) => new Widget('hud-pip', badge(startingTeam(seat)), icon('flake')),
  );
  private readonly time = new Widget('hud-time');
  private readonly caption = new Widget('hud-caption');
  readonly widget = new Widget(
    'hud-score',
    this.side(0),
    new Widget('hud-clock', this.time, this.caption),
    this.side(1),
  );
  private shownSeconds = -1;
  private shownPhase = -1;

  update({ confirmed, timeline }: HudFrame): void {
    for (let team = 0; team < TEAMS.length; team++)
      this.points[team].setText(String(confirmed.game.scores[team]));
    for (let seat = 0; seat < MAX_SEATS; seat++) {
      const { status } = timeline.current.players[seat];
      if (this.pips[seat].show(status !== Status.Absent))
        this.pips[seat].setMode(status === Status.Frozen ? 'frozen' : 'free');
    }
    this.updateClock(confirmed);
  }

  clear(): void {
    this.shownPhase = -1;
  }

  private updateClock({ game, rules }: World): void {
    const ticks = game.phase === Phase.Countdown ? rules.roundTicks : game.ticksLeft;
    const seconds = Math.ceil(ticks / TICKS_PER_SECOND);
    if (seconds === this.shownSeconds && game.phase === this.shownPhase) return;
    this.shownSeconds = seconds;
    this.shownPhase = game.phase;
    const isOver = game.phase > Phase.Play;
    this.time.setText(isOver ? '–' : `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`);
    this.time.setMode(game.phase === Phase.Play && seconds <= HURRY_SECONDS ? 'hurry' : 'calm');
    this.caption.setText(game.phase === Phase.Warmup ? 'Warm-up' : `First to ${rules.scoreLimit}`);
  }

  private side(team: number): Widget {
    const pips = new Widget('hud-pips', ...this.pips.filter((_, seat) => startingTeam(seat) === team));
    return new Widget(`hud-side ${teamClass(team)}`, pips, this.points[team]);
  }
}

import { type Player, Status } from '../../sim/body.ts';
import { MAX_SEATS, NONE, startingTeam } from '../../sim/seats.ts';
import { Phase } from '../../sim/world.ts';
import { seatName } from '../frame.ts';
import { TEAMS } from '../teams.ts';
import { type HudFrame, isYou } from './hud-frame.ts';
import { badge, icon, teamClass, Widget } from './widget.ts';

const COLUMNS = [
  ['freezes', 'Freezes'],
  ['thaws', 'Thaws'],
  ['timesFrozen', 'Frozen'],
] as const;

class Row {
  private readonly name = new Widget('hud-name');
  private readonly bot = new Widget('hud-tag', 'bot');
  private readonly frozen = new Widget('', icon('flake'));
  private readonly cells = COLUMNS.map(() => new Widget(''));
  readonly widget = new Widget(
    'hud-row',
    new Widget('hud-who', this.name, this.bot, this.frozen),
    ...this.cells,
  );

  update(hud: HudFrame, player: Player): void {
    if (!this.widget.show(player.status !== Status.Absent)) return;
    this.widget.setMode(isYou(hud, player.seat) ? 'yours' : 'theirs');
    this.name.setText(seatName(hud.frame, player.seat));
    this.bot.show(player.bot === 1);
    this.frozen.show(player.status === Status.Frozen && hud.confirmed.game.phase !== Phase.MatchEnd);
    for (let column = 0; column < COLUMNS.length; column++)
      this.cells[column].setText(String(player[COLUMNS[column][0]]));
    const order = String(-player.freezes - player.thaws);
    if (this.widget.element.style.order !== order) this.widget.element.style.order = order;
  }
}

/** Everyone's freezes and thaws. At the end of a match in a replay it also names the winner. */
export class Scoreboard {
  private readonly rows = Array.from({ length: MAX_SEATS }, () => new Row());
  private readonly points = TEAMS.map(() => new Widget('hud-points'));
  private readonly title = new Widget('hud-title');
  readonly widget = new Widget(
    'hud-board',
    this.title,
    new Widget('hud-tables', this.table(0), this.table(1)),
  );

  /** Returns whether it is up. */
  update(hud: HudFrame): boolean {
    const { game, players } = hud.confirmed;
    const isSummary = game.phase === Phase.MatchEnd;
    if (!this.widget.show(isSummary || hud.frame.showScoreboard || isHeldInIce(hud))) return false;
    this.widget.setMode(isSummary ? 'summary' : hud.frame.showScoreboard ? 'scores' : 'held');
    for (let team = 0; team < TEAMS.length; team++) this.points[team].setText(String(game.scores[team]));
    for (let seat = 0; seat < MAX_SEATS; seat++) this.rows[seat].update(hud, players[seat]);
    if (this.title.show(isSummary))
      this.title.setMode(teamClass(game.winner)).setText(`${TEAMS[game.winner].name} wins!`);
    return true;
  }

  private table(team: number): Widget {
    const heading = new Widget('hud-heading', badge(team), TEAMS[team].name, this.points[team]);
    const labels = new Widget(
      'hud-row hud-labels',
      new Widget(''),
      ...COLUMNS.map(([, label]) => new Widget('', label)),
    );
    const rows = this.rows.filter((_, seat) => startingTeam(seat) === team).map((row) => row.widget);
    return new Widget(`hud-table ${teamClass(team)}`, heading, labels, new Widget('hud-rows', ...rows));
  }
}

function isHeldInIce({ director: { viewer }, timeline: { bodies, current }, confirmed }: HudFrame): boolean {
  if (viewer === NONE || confirmed.game.phase !== Phase.Play) return false;
  return bodies[viewer].isFrozen && bodies[viewer].player.statusTicks < current.rules.frozenHoldTicks;
}

import { type Player, Status } from '../../sim/body.ts';
import { TICKS_PER_SECOND } from '../../sim/math/fixed.ts';
import { NONE, startingTeam, WORLD_SEATS } from '../../sim/seats.ts';
import { Phase, type World } from '../../sim/world.ts';
import { seatName } from '../frame.ts';
import { TEAMS } from '../teams.ts';
import { type HudFrame, isYou } from './hud-frame.ts';
import { badge, icon, teamClass, Widget } from './widget.ts';

const COLUMNS = [
  ['freezes', 'Freezes'],
  ['thaws', 'Thaws'],
  ['timesFrozen', 'Frozen'],
] as const;

const AWARDS = [
  { field: 'freezes', title: 'Coldest shot', icon: 'flake' },
  { field: 'thaws', title: 'Warmest heart', icon: 'flame' },
] as const;

class Row {
  private readonly name = new Widget('hud-name');
  private readonly bot = new Widget('hud-tag', 'bot');
  private readonly ready = new Widget('hud-tag hud-ready', 'ready');
  private readonly frozen = new Widget('', icon('flake'));
  private readonly cells = COLUMNS.map(() => new Widget(''));
  readonly widget = new Widget(
    'hud-row',
    new Widget('hud-who', this.name, this.bot, this.ready, this.frozen),
    ...this.cells,
  );

  update(hud: HudFrame, player: Player): void {
    if (!this.widget.show(player.status !== Status.Absent)) return;
    this.widget.setMode(isYou(hud, player.seat) ? 'yours' : 'theirs');
    this.name.setText(seatName(hud.frame, player.seat));
    this.bot.show(player.bot === 1);
    this.ready.show(player.wantsRematch === 1);
    this.frozen.show(player.status === Status.Frozen && hud.confirmed.game.phase !== Phase.MatchEnd);
    for (let column = 0; column < COLUMNS.length; column++)
      this.cells[column].setText(String(player[COLUMNS[column][0]]));
    const order = String(-player.freezes - player.thaws);
    if (this.widget.element.style.order !== order) this.widget.element.style.order = order;
  }
}

/** Everyone's freezes and thaws. At the end of a match it grows into the summary, and offers a rematch. */
export class Scoreboard {
  private readonly rows = Array.from({ length: WORLD_SEATS }, () => new Row());
  private readonly points = TEAMS.map(() => new Widget('hud-points'));
  private readonly title = new Widget('hud-title');
  private readonly winners = AWARDS.map(() => new Widget('hud-name'));
  private readonly awards = AWARDS.map(
    (award, index) => new Widget('hud-award', icon(award.icon), award.title, this.winners[index]),
  );
  private readonly key = new Widget('hud-key');
  private readonly offer = new Widget('');
  readonly rematch = new Widget('hud-rematch', this.key, this.offer);
  private readonly footer = new Widget('hud-footer', new Widget('hud-awards', ...this.awards), this.rematch);
  readonly widget = new Widget(
    'hud-board',
    this.title,
    new Widget('hud-tables', this.table(0), this.table(1)),
    this.footer,
  );

  /** Returns whether it is up. */
  update(hud: HudFrame): boolean {
    const { game, players } = hud.confirmed;
    const isSummary = game.phase === Phase.MatchEnd;
    if (!this.widget.show(isSummary || hud.frame.showScoreboard || isHeldInIce(hud))) return false;
    this.widget.setMode(isSummary ? 'summary' : 'scores');
    for (let team = 0; team < TEAMS.length; team++) this.points[team].setText(String(game.scores[team]));
    for (let seat = 0; seat < WORLD_SEATS; seat++) this.rows[seat].update(hud, players[seat]);
    this.title.show(isSummary);
    if (this.footer.show(isSummary)) this.summarise(hud);
    return true;
  }

  private summarise(hud: HudFrame): void {
    const { game, players, rules } = hud.confirmed;
    const { seat } = hud.frame;
    const isPlaying = isYou(hud, seat);
    const hasWon = isPlaying && players[seat].team === game.winner;
    this.title
      .setMode(teamClass(game.winner))
      .setText(hasWon ? 'You win!' : `${TEAMS[game.winner].name} wins!`);
    for (const [index, { field }] of AWARDS.entries()) {
      const best = bestAt(hud.confirmed, field);
      if (this.awards[index].show(best !== NONE)) this.winners[index].setText(seatName(hud.frame, best));
    }
    const isReady = isPlaying && players[seat].wantsRematch === 1;
    const isOpen = rules.rematchTicks - game.ticksLeft >= rules.rematchPauseTicks;
    const mayAsk = this.key.setText(hud.keys.jump).show(isPlaying && isOpen && !isReady);
    const words = mayAsk ? 'Rematch now, or in' : isReady ? 'Ready! Waiting for the others:' : 'Rematch in';
    this.rematch.setMode(mayAsk ? 'open' : 'waiting');
    this.offer.setText(`${words} ${Math.ceil(game.ticksLeft / TICKS_PER_SECOND)} s`);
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

/** The seat with most, if it has any and nobody has as many. */
function bestAt({ players }: World, field: 'freezes' | 'thaws'): number {
  const most = Math.max(...players.map((player) => player[field]));
  const best = players.filter((player) => player[field] === most);
  return best.length === 1 ? best[0].seat : NONE;
}

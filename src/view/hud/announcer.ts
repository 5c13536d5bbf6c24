import { EventKind } from '../../sim/events.ts';
import { countFree } from '../../sim/game/teams.ts';
import { TICKS_PER_SECOND } from '../../sim/math/fixed.ts';
import { NONE } from '../../sim/seats.ts';
import { seatName } from '../frame.ts';
import { TEAMS } from '../teams.ts';
import type { Cue } from '../timeline/cue-queue.ts';
import { Banner } from './banner.ts';
import { type HudFrame, isYou } from './hud-frame.ts';
import { teamClass, Widget } from './widget.ts';

const TOAST_SECONDS = 1.8;

/** Round banners for everyone, and a smaller word for what the player did themselves. */
export class Announcer {
  readonly banner = new Banner('hud-banner');
  private readonly toast = new Banner('hud-toast');
  readonly widget = new Widget('hud-layer', this.banner.widget, this.toast.widget);

  play(hud: HudFrame, cue: Cue): void {
    const { game, rules } = hud.confirmed;
    if (cue.kind === EventKind.Countdown) {
      const isMatchPoint = game.scores.includes(rules.scoreLimit - 1);
      const round = `Round ${hud.timeline.current.game.round}`;
      this.banner.say(String(cue.value), isMatchPoint ? `${round} · Match point` : round, 1.2, 'hud-huge');
    } else if (cue.kind === EventKind.RoundStart) {
      const { viewer } = hud.director;
      const goal =
        viewer === NONE ? '' : `Freeze all of ${TEAMS[1 - hud.confirmed.players[viewer].team].name}`;
      this.banner.say('Go!', goal, 1.1, 'hud-huge hud-sunny');
    } else if (cue.kind === EventKind.RoundEnd) this.announceRound(hud, cue.value);
    else if (cue.kind === EventKind.MatchEnd) this.clear();
    else if (cue.confirmed) this.credit(hud, cue);
  }

  update({ seconds }: HudFrame): void {
    this.banner.update(seconds);
    this.toast.update(seconds);
  }

  clear(): void {
    this.banner.clear();
    this.toast.clear();
  }

  private announceRound({ confirmed }: HudFrame, winner: number): void {
    const seconds = confirmed.rules.roundEndTicks / TICKS_PER_SECOND;
    const isWipeOut = countFree(confirmed, 0) === 0 || countFree(confirmed, 1) === 0;
    if (winner === NONE) {
      this.banner.say(
        'Draw!',
        isWipeOut ? 'Everyone is frozen' : 'Time is up, with as many free on each side',
        seconds,
      );
      return;
    }
    const why = isWipeOut
      ? `All of ${TEAMS[1 - winner].name} is frozen`
      : 'Time is up, and more of them are free';
    this.banner.say(`${TEAMS[winner].name} wins the round!`, why, seconds, teamClass(winner));
  }

  private credit(hud: HudFrame, { kind, seat, other, value }: Cue): void {
    const isYourDoing = isYou(hud, hud.frame.seat) && (value & (1 << hud.frame.seat)) !== 0;
    if (kind === EventKind.Freeze && isYourDoing)
      this.toast.say('You froze', seatName(hud.frame, seat), TOAST_SECONDS);
    if (kind === EventKind.Freeze && isYou(hud, seat) && other !== NONE) {
      this.toast.say('Frozen by', seatName(hud.frame, other), TOAST_SECONDS * 2);
    }
    if (kind !== EventKind.Thaw) return;
    if (isYourDoing) this.toast.say('You thawed', seatName(hud.frame, seat), TOAST_SECONDS, 'hud-sunny');
    if (isYou(hud, seat) && other !== NONE)
      this.toast.say('Thawed by', seatName(hud.frame, other), TOAST_SECONDS, 'hud-sunny');
  }
}

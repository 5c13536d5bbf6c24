import { EventKind } from '../../sim/events.ts';
import { countFree } from '../../sim/game/teams.ts';
import { TICKS_PER_SECOND } from '../../sim/math/fixed.ts';
import { modeOf } from '../../sim/modes/index.ts';
import { NONE } from '../../sim/seats.ts';
import type { World } from '../../sim/world.ts';
import { seatName } from '../frame.ts';
import { isLastPenguin } from '../last-penguin.ts';
import { viewOf } from '../modes/index.ts';
import { TEAMS } from '../teams.ts';
import type { Cue } from '../timeline/cue-queue.ts';
import { Banner } from './banner.ts';
import { whoDropped } from './grace-note.ts';
import { type HudFrame, isYou } from './hud-frame.ts';
import { EMOTE_WORDS } from './markers.ts';
import { teamClass, Widget } from './widget.ts';

const TOAST_SECONDS = 1.8;

function goalOf({ confirmed, director: { viewer } }: HudFrame): string {
  return viewer === NONE ? '' : `Freeze all of ${TEAMS[1 - confirmed.players[viewer].team].name}`;
}

function reasonFor(world: World, winner: number): string {
  const isWipeOut = countFree(world, 0) === 0 || countFree(world, 1) === 0;
  if (winner === NONE) return isWipeOut ? 'Everyone is frozen' : 'Time is up, with as many free on each side';
  return isWipeOut ? `All of ${TEAMS[1 - winner].name} is frozen` : 'Time is up, and more of them are free';
}

/** Round banners for everyone, and a smaller word for what the player did themselves. */
export class Announcer {
  readonly banner = new Banner('hud-banner');
  private readonly toast = new Banner('hud-toast');
  readonly widget = new Widget('hud-layer', this.banner.widget, this.toast.widget);

  play(hud: HudFrame, cue: Cue): void {
    const { game, rules } = hud.confirmed;
    if (cue.kind === EventKind.Countdown) {
      const isMatchPoint = game.scores.includes(rules.scoreLimit - 1);
      const round = `${modeOf(rules).title} · Round ${hud.timeline.current.game.round}`;
      this.banner.say(String(cue.value), isMatchPoint ? `${round} · Match point` : round, 1.2, 'hud-huge');
    } else if (cue.kind === EventKind.RoundStart) {
      this.banner.say(
        'Go!',
        viewOf(hud.confirmed).goal?.(hud.confirmed) ?? goalOf(hud),
        1.6,
        'hud-huge hud-sunny',
      );
    } else if (cue.kind === EventKind.RoundEnd) this.announceRound(hud, cue.value);
    else if (cue.kind === EventKind.MatchEnd) this.clear();
    else if (cue.confirmed) this.credit(hud, cue);
    else this.remark(hud, cue);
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
    const why = viewOf(confirmed).result?.(confirmed) ?? reasonFor(confirmed, winner);
    const { voidedFor } = confirmed.game;
    if (voidedFor) this.banner.say('No point this round', whoDropped(voidedFor), seconds);
    else if (winner === NONE) this.banner.say('Draw!', why, seconds);
    else this.banner.say(`${TEAMS[winner].name} wins the round!`, why, seconds, teamClass(winner));
  }

  /** What is worth saying at once, though a rollback may take it back. */
  private remark(hud: HudFrame, cue: Cue): void {
    const { kind, seat, other, value } = cue;
    const say = (title: string, detail = '') => this.toast.say(title, detail, TOAST_SECONDS, 'hud-sunny');
    const isYours = isYou(hud, seat);
    if (kind === EventKind.Cocoa && isYours) say('Cocoa!', `+${value}`);
    if (kind === EventKind.SlideThaw && isYou(hud, other))
      say('You cracked the ice of', seatName(hud.frame, seat));
    if (kind === EventKind.Emote && isYours && hud.director.isFirstPerson) say(EMOTE_WORDS[value]);
    const words = viewOf(hud.confirmed).remark?.(hud, cue);
    if (words) say(...words);
  }

  private credit(hud: HudFrame, { kind, seat, other, value }: Cue): void {
    const isYourDoing = isYou(hud, hud.frame.seat) && (value & (1 << hud.frame.seat)) !== 0;
    if (kind === EventKind.Freeze && isYourDoing)
      this.toast.say('You froze', seatName(hud.frame, seat), TOAST_SECONDS);
    if (kind === EventKind.Freeze && isYou(hud, seat) && other !== NONE) {
      this.toast.say('Frozen by', seatName(hud.frame, other), TOAST_SECONDS * 2);
    }
    if (kind === EventKind.Freeze && hud.director.subject?.isAlive && isYou(hud, hud.frame.seat)) {
      const { team } = hud.confirmed.players[seat];
      if (team === hud.confirmed.players[hud.frame.seat].team && isLastPenguin(hud.confirmed, team))
        this.toast.say('Last penguin!', 'Thaw your team', TOAST_SECONDS * 1.5, 'hud-sunny');
    }
    if (kind !== EventKind.Thaw) return;
    if (isYourDoing) this.toast.say('You thawed', seatName(hud.frame, seat), TOAST_SECONDS, 'hud-sunny');
    if (isYou(hud, seat) && other !== NONE)
      this.toast.say('Thawed by', seatName(hud.frame, other), TOAST_SECONDS, 'hud-sunny');
  }
}

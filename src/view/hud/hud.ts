import './hud.css';
import './aiming.css';
import './scores.css';
import { EventKind } from '../../sim/events.ts';
import { NONE } from '../../sim/seats.ts';
import { Phase } from '../../sim/world.ts';
import { type Pane, WHOLE_SCREEN } from '../frame.ts';
import { TEAMS } from '../teams.ts';
import type { Cue } from '../timeline/cue-queue.ts';
import { Announcer } from './announcer.ts';
import { Feed } from './feed.ts';
import { Footsteps } from './footsteps.ts';
import { Frost } from './frost.ts';
import { GraceNote } from './grace-note.ts';
import type { HudFrame } from './hud-frame.ts';
import { Markers } from './markers.ts';
import { ModeSlot } from './mode-slot.ts';
import { Reticle } from './reticle.ts';
import { ScoreBar } from './score-bar.ts';
import { Scoreboard } from './scoreboard.ts';
import { Vitals } from './vitals.ts';
import { Waypoints } from './waypoints.ts';
import { Widget } from './widget.ts';

/** Everything written over the picture. It is plain DOM, so it stays sharp when the resolution drops. */
export class Hud {
  private readonly frost = new Frost();
  private readonly markers = new Markers();
  private readonly reticle = new Reticle();
  private readonly scoreBar = new ScoreBar();
  private readonly feed = new Feed();
  private readonly vitals = new Vitals();
  private readonly announcer = new Announcer();
  private readonly scoreboard = new Scoreboard();
  private readonly parts = [
    this.frost,
    this.markers,
    new Waypoints(),
    new ModeSlot(),
    new Footsteps(),
    this.reticle,
    this.scoreBar,
    new GraceNote(),
    this.feed,
    this.vitals,
    this.announcer,
  ];
  private readonly inPlay = new Widget('hud-layer', ...this.parts.map((part) => part.widget));
  readonly widget = new Widget('hud', this.inPlay, this.scoreboard.widget);
  private inset = '';

  constructor() {
    for (const [team, { color }] of TEAMS.entries()) {
      this.widget.element.style.setProperty(`--team${team}`, `#${color.toString(16).padStart(6, '0')}`);
    }
    this.widget.show(false);
  }

  play(hud: HudFrame, cue: Cue): void {
    this.reticle.play(cue, hud.director.subject?.player.seat ?? NONE);
    this.markers.play(cue);
    this.announcer.play(hud, cue);
    if (cue.confirmed && cue.kind !== EventKind.RoundEnd && cue.kind !== EventKind.MatchEnd)
      this.feed.add(hud, cue);
  }

  update(hud: HudFrame, reducedMotion: boolean): void {
    this.widget.setMode(reducedMotion ? 'still' : 'lively');
    this.fit(hud.frame.pane);
    const isSpare = hud.frame.pane?.isSpare;
    if (!isSpare) for (const part of this.parts) part.update(hud);
    this.announcer.banner.widget.show(!this.scoreboard.update(hud));
    this.inPlay.show(!isSpare && hud.confirmed.game.phase !== Phase.MatchEnd);
  }

  clear(): void {
    for (const part of [this.markers, this.reticle, this.scoreBar, this.feed, this.announcer]) part.clear();
  }

  private fit(pane: Pane | undefined): void {
    const { box, hudScale: scale } = pane ?? { box: WHOLE_SCREEN, hudScale: 1 };
    const shares = [box.left, box.top, box.width / scale, box.height / scale];
    this.widget.element.classList.toggle('hud-spare', pane?.isSpare === true);
    if (shares.join() === this.inset) return;
    this.inset = shares.join();
    const [left, top, width, height] = shares.map((share) => `${share * 100}%`);
    Object.assign(this.widget.element.style, { left, top, width, height, scale: scale === 1 ? '' : scale });
  }
}

import { describeRole, Strip } from '../../api/devtools.ts';
import type { MatchView, Room } from '../../api/net.ts';
import { element, freshPen, setText } from '../../dom.ts';
import type { Level } from '../../level/level.ts';
import type { Match } from '../../sim/match.ts';
import { degrees } from '../../sim/math/angle.ts';
import { TICK_MS } from '../../sim/math/fixed.ts';
import { createFrame } from '../../view/frame.ts';
import { GameView } from '../../view/game-view.ts';
import { Vec3 } from '../../view/math/vec3.ts';
import type { ViewSettings } from '../../view/settings.ts';
import { type Demo, NAMES, Peer, SEATS } from './demo.ts';
import { Marks } from './marks.ts';

/** Both screens look from the same place, so that any difference between them is the network's. */
const CAMERA = { position: new Vec3(-370, 0, 250), pitch: degrees(-32), halfWidth: 0.52, halfHeight: 0.3 };
const REAL = '#58c4f6';
const TRAIL_MS = 600;
const TICK_PX = 5;
/** In map units: about a penguin's width. */
const OUTLINE_GAP = 30;

/** One peer's screen, with what explains it: the marks over it, and the strip under it. */
export class Pane {
  readonly element: HTMLElement;
  private readonly stage = element('div', 'picture');
  private readonly marks = element('canvas', 'marks');
  private readonly role = element('span', 'role');
  private readonly notice = element('p', 'flag');
  private readonly ticks = element('div', 'ticks');
  private readonly view = new GameView(this.stage);
  private readonly frame = createFrame();
  private room: Room<Match> | undefined;
  private strip: Strip<Match> | undefined;
  private waits = false;
  private isStale = true;

  constructor(
    private readonly demo: Demo,
    private readonly peer: number,
    private readonly settings: ViewSettings,
  ) {
    const title = peer === Peer.You ? 'Your screen' : 'Pip’s screen (scripted)';
    const header = element('header', '', element('b', '', title), this.role);
    this.stage.append(this.marks, this.notice);
    this.element = element('section', 'pane', header, this.stage, this.ticks);
    this.element.setAttribute('aria-label', title);
    Object.assign(this.frame, { camera: 'fly', pitch: CAMERA.pitch });
    this.follow(demo.roomOf(peer));
  }

  load(level: Level): Promise<void> {
    return this.view.setLevel(level);
  }

  draw(nowMs: number): void {
    const { demo, peer, view, frame } = this;
    const room = demo.roomOf(peer);
    const { match } = room;
    const isUp = peer === Peer.You || demo.isPipUp;
    const waits = demo.waits && peer === Peer.You;
    if (room !== this.room) this.follow(room);
    this.isStale ||= waits !== this.waits;
    this.waits = waits;
    this.element.classList.toggle('down', !isUp || !match);
    setText(this.role, isUp ? describeRole(room).replace('follows You', 'follows you') : 'crashed');
    this.strip?.draw();
    if (match && waits) demo.catchUp((world) => this.isStale || view.predicted(world));
    setText(this.notice, this.noticeFor(isUp, match));
    const pen = freshPen(this.marks);
    if (!match) return;
    if (this.isStale) view.reset((waits ? demo.waiting : match.predicted).world, match.confirmed.world);
    this.isStale = false;

    const { isPaused, speed } = demo.lab;
    const { clientWidth: width, clientHeight: height } = this.marks;
    const volume = peer === Peer.You ? this.settings.volume : 0;
    view.settings = { ...this.settings, volume, musicVolume: 0, fieldOfView: fieldOfViewFor(width / height) };
    // While it is paused, a corrected penguin still glides to where it belongs.
    Object.assign(frame, {
      nowMs,
      speed: isPaused ? 1 : speed,
      fraction: waits || isPaused ? 1 : match.fraction,
    });
    const { lens } = view;
    lens?.position.copy(CAMERA.position);
    view.draw(frame);
    if (pen && lens && isUp) this.explain(new Marks(pen, lens, width, height), match);
  }

  close(): void {
    this.view.destroy();
  }

  private noticeFor(isUp: boolean, match: MatchView<Match> | null): string {
    if (!isUp) return 'Crashed';
    if (!match) return 'Loading…';
    if (!this.waits) return this.demo.lab.isPaused ? `Paused on tick ${match.tick}` : '';
    const lateMs = (match.tick - this.demo.waiting.world.game.tick) * TICK_MS;
    return `Shown ${Math.round(lateMs / 50) * 50} ms late`;
  }

  /** The tour starts afresh, with new rooms, once Pip has been lost. */
  private follow(room: Room<Match>): void {
    const { view } = this;
    this.room = room;
    this.isStale = true;
    this.strip = new Strip(room, TICK_PX, this.demo.histories[this.peer]);
    this.ticks.replaceChildren(this.strip.canvas);
    room.on('predicted', ({ world }) => this.isStale || this.waits || view.predicted(world));
    room.on('confirmed', ({ world }) => this.isStale || view.confirmed(world));
    room.on('snapshot', () => {
      this.isStale = true;
    });
  }

  private explain(marks: Marks, match: MatchView<Match>): void {
    const { demo, peer, waits } = this;
    const isAtMoment = peer === Peer.You && demo.isAtItsMoment;
    const correction = demo.corrections[peer].last;
    const opacity = correction ? 1 - (demo.lab.clock.nowMs - correction.atMs) / TRAIL_MS : 0;
    // A trail would give the rollback away before the tour has come to it.
    const isExplained = demo.step !== 'guess' && (demo.step !== 'wrong' || (demo.hasArrived && !isAtMoment));
    if (correction && opacity > 0 && isExplained && !waits) marks.trail(correction, opacity);
    const isCorrected = isAtMoment && demo.step === 'rollback';
    const isWrong = isAtMoment && demo.step === 'wrong';

    for (const [owner, seat] of SEATS.entries()) {
      const body = this.view.bodyAt(seat);
      if (!body) continue;
      const kind = waits ? 'known' : demo.histories[peer].kindAt(match.tick - 1, seat);
      const isGuessed = kind === 'guessed' || kind === 'filled';
      const [colour] = Strip.KINDS[isGuessed ? kind : 'known'];
      const confirmed = new Vec3().setFixed(match.confirmed.world.players[seat].position);
      // The outline fades where it would hide its own penguin, or draw the eye from what the caption is about.
      const apart = Math.min(1, confirmed.distanceTo(body.position) / OUTLINE_GAP);
      const strength = waits ? 0 : demo.isAtItsMoment ? apart / 4 : apart;
      marks.outline(confirmed, Strip.KINDS.confirmed[0], strength);
      marks.arrow(body.position, body.velocity, colour);
      // Pip's name is over the head and yours under the feet, so that neither covers the other penguin.
      const [nameRow, otherRow] = owner === Peer.Pip ? [0, -1] : [-1, 0];
      if (strength === 1) marks.label(confirmed, 'confirmed', Strip.KINDS.confirmed[0], otherRow);
      const name = body.player.bot ? 'a bot' : NAMES[owner];
      const note = isCorrected ? 'corrected' : kind;
      marks.label(body.position, isGuessed ? `${name}, ${note}` : name, colour, nameRow);
    }

    if (isCorrected && correction)
      marks.label(correction.guessed[correction.guessed.length - 1], 'thrown away', Strip.KINDS.wrong[0], -1);
    const real = isWrong && demo.roomOf(Peer.Pip).match?.predicted.world.players[SEATS[Peer.Pip]];
    if (!real) return;
    const place = new Vec3().setFixed(real.position);
    marks.outline(place, REAL);
    marks.label(place, 'really here', REAL, -1);
  }
}

/** The narrowest that takes in the court, whatever the picture's shape. */
function fieldOfViewFor(aspect: number): number {
  const halfHeight = Math.max(CAMERA.halfHeight, CAMERA.halfWidth / aspect);
  return (Math.atan((halfHeight * 4) / 3) * 360) / Math.PI;
}

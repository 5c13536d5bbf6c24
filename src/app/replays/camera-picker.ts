import type { Playback } from '../../replay/playback.ts';
import { teamOf, WORLD_SEATS } from '../../sim/seats.ts';
import { createFrame, seatName } from '../../view/frame.ts';
import { TEAMS } from '../../view/teams.ts';
import type { Action } from '../input/bindings.ts';
import { createTouchLayer } from '../input/touch.ts';
import type { Shell } from '../shell.ts';
import { button, el, setText } from '../ui/dom.ts';

const FLY = 'fly';

function flyingTouchLayer({ controls }: Shell): HTMLElement {
  const layer = createTouchLayer(controls);
  layer.querySelector('.jump')?.replaceChildren('Up');
  layer.querySelector('.slide')?.replaceChildren('Down');
  return layer;
}

/** Chooses whose camera to look through, or flies a free one, and writes that into the frame. */
export class CameraPicker {
  readonly frame = createFrame();
  readonly elements: HTMLElement[];
  /** What flying needs on the screen: a reminder of the keys, or a stick and buttons. */
  readonly overlay: HTMLElement;
  private readonly shell: Shell;
  private readonly playback: Playback;
  private readonly seats: HTMLOptionElement[];
  private readonly select: HTMLSelectElement;
  private showsScores = false;

  constructor(shell: Shell, playback: Playback) {
    this.shell = shell;
    this.playback = playback;
    const { rules, recordedBy } = playback.replay.header;
    const seatCount = Math.min(WORLD_SEATS, 2 * rules.teamSize);
    this.seats = Array.from({ length: seatCount }, (_, seat) => el('option', { value: `${seat}` }));
    this.select = el(
      'select',
      { className: 'camera', 'aria-label': 'Camera', title: 'Camera (1 to 8, and F to fly)' },
      ...TEAMS.map(({ name }, team) =>
        el('optgroup', { label: name }, ...this.seats.filter((_, seat) => teamOf(seat) === team)),
      ),
      el('option', { value: FLY }, 'Fly free'),
    );
    this.select.onchange = () =>
      this.select.value === FLY ? this.toggleFlying() : this.follow(Number(this.select.value));
    const scores = button(
      'Scores',
      () => {
        this.showsScores = !this.showsScores;
        scores.setAttribute('aria-pressed', `${this.showsScores}`);
      },
      'small',
    );
    this.elements = [this.select, scores];
    this.overlay = el(
      'div',
      { className: 'flying', hidden: true },
      flyingTouchLayer(shell),
      this.keyReminder(),
    );
    this.follow(0);
    this.follow(recordedBy ?? playback.names.findIndex((name) => name !== null));
  }

  follow(seat: number): void {
    if (!this.seats[seat]) return;
    this.frame.seat = seat;
    this.setFlying(false);
  }

  toggleFlying(): void {
    this.setFlying(this.frame.camera !== FLY);
  }

  update(): void {
    const { frame } = this;
    const { controls } = this.shell;
    frame.names = this.playback.names.map((name) => name ?? undefined);
    for (const [seat, option] of this.seats.entries())
      setText(option, `${seat + 1} · ${seatName(frame, seat)}`);
    frame.showScoreboard = this.showsScores || controls.isHeld('scores');
    frame.yaw = controls.yaw;
    frame.pitch = controls.pitch;
    controls.takeFlight(frame.fly);
  }

  private setFlying(isFlying: boolean): void {
    const { controls, view } = this.shell;
    if (isFlying) {
      controls.yaw = view.cameraAngles.yaw;
      controls.pitch = view.cameraAngles.pitch;
    }
    controls.enabled = isFlying;
    this.frame.camera = isFlying ? FLY : 'follow';
    this.select.value = isFlying ? FLY : `${this.frame.seat}`;
    this.overlay.hidden = !isFlying;
  }

  private keyReminder(): HTMLElement {
    const keys = (...actions: Action[]) =>
      actions.map((action) => el('kbd', {}, this.shell.controls.label(action)));
    return el(
      'p',
      'bar reminder',
      'Click to look · ',
      ...keys('forward', 'left', 'back', 'right'),
      ' move · ',
      ...keys('jump'),
      ' up · ',
      ...keys('slide'),
      ' down',
    );
  }
}

import type { Level } from '../../level/level.ts';
import type { MatchView } from '../../net/types.ts';
import type { Match } from '../../sim/match.ts';
import type { Rules } from '../../sim/rules.ts';
import { WORLD_SEATS } from '../../sim/seats.ts';
import { createFrame } from '../../view/frame.ts';
import type { Action } from '../input/bindings.ts';
import { createTouchLayer } from '../input/touch.ts';
import type { Session } from '../play/session.ts';
import { recordMatch } from '../replays/recording.ts';
import type { Screen } from '../screen.ts';
import { button, el } from '../ui/dom.ts';
import { Diagnostics } from './diagnostics.ts';
import { Hints } from './hints.ts';
import { pauseMenu } from './pause.ts';
import { Spectator } from './spectator.ts';

/** Everything that lies over the 3D view during a match, and the frames that draw it. */
export class MatchScreen implements Screen {
  readonly element: HTMLElement;
  private readonly showing = new AbortController();
  private readonly stops: (() => void)[];
  private readonly frame = createFrame();
  private readonly hints: Hints;
  private readonly diagnostics: Diagnostics;
  private readonly spectator: Spectator;
  private readonly saveReplay: () => void;
  private readonly capturePrompt = el('p', 'capture bar', 'Click to aim with the mouse');
  private menu: Screen | undefined;

  constructor(
    private readonly session: Session,
    private readonly match: MatchView<Match>,
    played: { level: Level; rules: Rules; seed: number },
  ) {
    const { room, shell, chat, invitation } = session;
    const { view, controls } = shell;
    const recording = recordMatch(room, played);
    const resetView = () => view.reset(match.predicted.world, match.confirmed.world);
    this.saveReplay = () => recording.download();
    this.hints = new Hints(controls);
    this.diagnostics = new Diagnostics(room, view);
    this.spectator = new Spectator(shell, this.frame);
    this.stops = [
      room.on('predicted', ({ world }) => view.predicted(world)),
      room.on('confirmed', ({ world }) => view.confirmed(world)),
      room.on('snapshot', resetView),
      room.on('change', () => this.readNames()),
    ];
    resetView();
    this.readNames();
    const corner = el(
      'div',
      'corner',
      button('Menu', () => this.back(), 'small'),
      invitation && button('Chat', () => this.openChat(), 'small'),
    );
    this.element = el(
      'div',
      'match',
      createTouchLayer(controls),
      el('div', 'prompts', this.capturePrompt, this.hints.element, this.spectator.element),
      corner,
      invitation && chat.element,
      this.diagnostics.element,
    );
  }

  /** Takes over the controls, once the screen is showing. */
  open(): void {
    const { shell, chat } = this.session;
    const { controls } = shell;
    const { signal } = this.showing;
    document.querySelector<HTMLDialogElement>('dialog[open]')?.close();
    controls.yaw = controls.pitch = 0;
    controls.onPress = (action) => this.press(action);
    controls.mouse.onEscape = () => this.pause();
    chat.onSent = () => chat.input.blur();
    document.addEventListener(
      'visibilitychange',
      () => document.hidden && !this.session.invitation && this.pause(),
      { signal },
    );
    this.resume();
  }

  draw(elapsedMs: number, nowMs: number): void {
    const { frame, match } = this;
    const { room, shell, isPaused } = this.session;
    const { controls, view } = shell;
    room.update();
    if (this.showing.signal.aborted) return;
    const seat = room.me?.seat ?? null;
    Object.assign(frame, {
      nowMs,
      fraction: match.fraction,
      speed: isPaused ? 0 : 1,
      yaw: controls.yaw,
      pitch: controls.pitch,
    });
    frame.showScoreboard = controls.isHeld('scores');
    this.spectator.update(seat === null);
    if (seat !== null) Object.assign(frame, { seat, camera: match.seat === null ? 'follow' : 'play' });
    view.keyLabels = {
      jump: controls.label('jump'),
      beam: controls.label('beam'),
      snowball: controls.label('snowball'),
      tag: controls.label('tag'),
    };
    view.draw(frame);
    const isMouseFree = controls.enabled && controls.device === 'keyboard' && !controls.mouse.isLocked;
    this.capturePrompt.toggleAttribute('hidden', !isMouseFree);
    this.hints.update(match.predicted.world, match.seat, elapsedMs);
    this.diagnostics.update(elapsedMs);
  }

  back(): void {
    const { input } = this.session.chat;
    if (document.activeElement === input) input.blur();
    else if (this.menu) this.resume();
    else this.pause();
  }

  close(): void {
    const { shell, chat } = this.session;
    this.showing.abort();
    for (const stop of this.stops) stop();
    this.menu?.close?.();
    this.session.isPaused = false;
    shell.controls.onPress = shell.controls.mouse.onEscape = chat.onSent = () => {};
  }

  private readNames(): void {
    const present = this.session.room.members.filter((member) => member.present);
    this.frame.names = Array.from(
      { length: WORLD_SEATS },
      (_, seat) => present.find((member) => member.seat === seat)?.name,
    );
  }

  private press(action: Action): void {
    const { settings } = this.session.shell;
    if (action === 'shoulder') settings.change({ leftShoulder: !settings.current.leftShoulder });
    else if (action === 'firstPerson') settings.change({ firstPerson: !settings.current.firstPerson });
    else if (action === 'diagnostics') this.diagnostics.flip();
    else if (action === 'chat') this.openChat();
    else this.spectator.press(action, this.match.predicted.world);
  }

  private openChat(): void {
    if (!this.session.invitation) return;
    this.session.shell.controls.releaseAll();
    this.session.chat.input.focus();
  }

  private pause(): void {
    if (this.menu) return;
    const { controls } = this.session.shell;
    controls.enabled = false;
    this.session.isPaused = true;
    this.menu = pauseMenu(this.session, {
      resume: () => this.resume(),
      saveReplay: this.saveReplay,
      respawn: () => {
        this.resume();
        controls.press('Menu', 'respawn');
        controls.release('Menu');
      },
      flipDiagnostics: () => this.diagnostics.flip(),
    });
    this.diagnostics.element.before(this.menu.element);
    this.menu.element.querySelector('button')?.focus();
  }

  private resume(): void {
    const { controls } = this.session.shell;
    this.menu?.close?.();
    this.menu?.element.remove();
    this.menu = undefined;
    this.session.isPaused = false;
    (document.activeElement as HTMLElement | null)?.blur();
    controls.enabled = true;
    controls.capture();
  }
}

import { signal } from '@preact/signals';
import { render } from 'preact';
import type { GameView } from '../view/game-view.ts';
import { Address } from './address.ts';
import { Backdrop } from './backdrop.ts';
import { Controls } from './input/controls.ts';
import type { Screen } from './screen.ts';
import type { SettingsStore } from './settings/store.ts';
import { carryFocus } from './ui/focus.ts';

/** After a longer gap the tab was hidden or stuck, and nothing should move by all of it. */
const LONGEST_FRAME_MS = 250;

interface Parts {
  stage: HTMLElement;
  screens: HTMLElement;
  view: GameView;
  settings: SettingsStore;
  titleScreen(shell: Shell): Screen;
}

/** What outlives every screen: the 3D view, the settings, the input devices and the frame loop. */
export class Shell {
  readonly view: GameView;
  readonly settings: SettingsStore;
  /** Polled before each frame is drawn. Each new screen starts with them disabled. */
  readonly controls: Controls;
  readonly backdrop: Backdrop;
  readonly address = new Address(() => this.back(this.screen?.browserBack ? 'browserBack' : 'back'));
  readonly isSettingsOpen = signal(false);
  private screen: Screen | undefined;
  private isAtTitle = true;
  private lastFrameMs = 0;

  constructor(private readonly parts: Parts) {
    this.view = parts.view;
    this.settings = parts.settings;
    this.controls = new Controls(parts.stage, this.settings);
    this.controls.onBack = () => this.back('back');
    this.controls.onGamepadButton = () => this.view.wakeSound();
    this.backdrop = new Backdrop(this.view, this.settings.current.arena);
    this.settings.watch((settings) => {
      this.view.settings = { ...settings };
      document.documentElement.classList.toggle('reduced-motion', settings.reducedMotion);
    });
    this.isSettingsOpen.subscribe(() => this.catchBack());
    requestAnimationFrame(this.frame);
  }

  show(screen: Screen): void {
    this.replace(screen);
    this.isAtTitle = false;
    this.catchBack();
  }

  showTitle(): void {
    this.replace(this.parts.titleScreen(this));
    this.isAtTitle = true;
    this.catchBack();
  }

  readonly openSettings = (): void => {
    this.isSettingsOpen.value = true;
  };

  private catchBack(): void {
    this.address.catchBack(!this.isAtTitle || this.isSettingsOpen.peek());
  }

  private replace(screen: Screen): void {
    const { screens } = this.parts;
    this.screen?.close?.();
    this.screen = screen;
    this.controls.enabled = false;
    this.backdrop.isShowing = !screen.draw;
    carryFocus(screens, () => {
      // Each screen starts afresh, even if it is made of the same components as the last.
      render(null, screens);
      render(screen.content, screens);
    });
  }

  private back(way: 'back' | 'browserBack'): void {
    const dialog = this.parts.screens.querySelector<HTMLDialogElement>('dialog[open]');
    if (this.isSettingsOpen.value) this.isSettingsOpen.value = false;
    else if (dialog) dialog.close();
    else this.screen?.[way]?.();
  }

  private readonly frame = (nowMs: number): void => {
    requestAnimationFrame(this.frame);
    const elapsedMs = Math.min(nowMs - this.lastFrameMs, LONGEST_FRAME_MS);
    this.lastFrameMs = nowMs;
    this.controls.poll(elapsedMs);
    if (this.screen?.draw) this.screen.draw(elapsedMs, nowMs);
    else this.backdrop.draw(elapsedMs, nowMs);
    this.parts.stage.classList.toggle('blank', this.backdrop.isLoading);
  };
}

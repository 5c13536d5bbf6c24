import { signal } from '@preact/signals';
import type { Playhead } from './playhead.ts';
import type { Prescan } from './prescan.ts';
import { verdictText } from './verdict-text.ts';

/** What the viewer's controls show, read once a frame. Each is a signal, so only what has changed is redrawn. */
export class Readout {
  readonly tick = signal(0);
  /** The tick that has been simulated, which follows `tick` after a seek. */
  readonly shownTick = signal(0);
  readonly isPlaying = signal(true);
  readonly speed = signal(1);
  readonly prescannedTick = signal(0);
  readonly markCount = signal(0);
  readonly mismatchTick = signal<number | null>(null);
  readonly verdict = signal('');
  readonly tone = signal('');

  constructor(
    private readonly playhead: Playhead,
    private readonly prescan: Prescan,
  ) {
    this.read();
  }

  read(): void {
    const { playhead, prescan } = this;
    const { verdict } = prescan.verifier;
    const { tone, text } = verdictText(verdict, prescan.isDone);
    this.tick.value = playhead.tick;
    this.shownTick.value = playhead.shownTick;
    this.isPlaying.value = playhead.isPlaying;
    this.speed.value = playhead.speed;
    this.prescannedTick.value = prescan.tick;
    this.markCount.value = prescan.marks.length;
    this.mismatchTick.value = verdict.firstMismatchTick;
    this.verdict.value = text;
    this.tone.value = tone;
  }
}

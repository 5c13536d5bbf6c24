import { clockTime } from '../../replay/clock-time.ts';
import { el, fill, setText } from '../ui/dom.ts';
import { icon } from './icons.ts';
import { type Playhead, SPEEDS } from './playhead.ts';

function iconButton(name: Parameters<typeof icon>[0], label: string, key: string, onclick: () => void) {
  const title = `${label} (${key})`;
  return el(
    'button',
    { type: 'button', className: 'button small icon', 'aria-label': label, title, onclick },
    icon(name),
  );
}

/** Play, pause, step, speed and the time. */
export class TransportBar {
  readonly elements: HTMLElement[];
  private readonly playhead: Playhead;
  private readonly playButton: HTMLButtonElement;
  private readonly speed: HTMLSelectElement;
  private readonly time = el('strong');
  private readonly tick = el('span', 'tick');
  private showsPause = false;

  constructor(playhead: Playhead, lastTick: number) {
    this.playhead = playhead;
    this.playButton = iconButton('play', 'Play', 'P', () => playhead.togglePlay());
    this.playButton.classList.add('primary');
    this.playButton.title = 'Play or pause (P)';
    this.speed = el(
      'select',
      { 'aria-label': 'Speed', title: 'Speed (- and =)' },
      ...SPEEDS.map((speed) => el('option', { value: `${speed}` }, `${speed}×`)),
    );
    this.speed.onchange = () => {
      playhead.speed = Number(this.speed.value);
    };
    this.elements = [
      iconButton('back', 'Back one tick', ',', () => playhead.nudge(-1)),
      this.playButton,
      iconButton('forward', 'Forward one tick', '.', () => playhead.nudge(1)),
      this.speed,
      el('div', 'time grow', el('span', {}, this.time, ` / ${clockTime(lastTick)}`), this.tick),
    ];
    this.showSpeed();
  }

  showSpeed(): void {
    this.speed.value = `${this.playhead.speed}`;
  }

  update(): void {
    const { tick, isPlaying } = this.playhead;
    setText(this.time, clockTime(tick));
    setText(this.tick, `tick ${tick}`);
    if (this.showsPause === isPlaying) return;
    this.showsPause = isPlaying;
    fill(this.playButton, icon(isPlaying ? 'pause' : 'play'));
    this.playButton.setAttribute('aria-label', isPlaying ? 'Pause' : 'Play');
  }
}

import { clockTime } from '../../replay/clock-time.ts';
import type { Playback } from '../../replay/playback.ts';
import { el } from '../ui/dom.ts';
import type { Playhead } from './playhead.ts';
import type { Mark, Survey } from './survey.ts';

/** The track has about this many pixels, so marks of one kind that are any closer are drawn once. */
const MARK_PLACES = 1000;

/** The timeline: a native slider over a track that shows freezes, rounds, gaps and the first bad checksum. */
export class Scrubber {
  readonly element: HTMLElement;
  private readonly playback: Playback;
  private readonly survey: Survey;
  private readonly playhead: Playhead;
  private readonly slider: HTMLInputElement;
  private readonly track = el('div', { className: 'track', 'aria-hidden': 'true' });
  private readonly drawn = new Set<string>();
  private marksSeen = 0;

  constructor(playback: Playback, survey: Survey, playhead: Playhead) {
    this.playback = playback;
    this.survey = survey;
    this.playhead = playhead;
    this.slider = el('input', {
      type: 'range',
      min: `${playback.firstTick}`,
      max: `${playback.lastTick}`,
      'aria-label': 'Timeline',
      oninput: () => playhead.seek(this.slider.valueAsNumber),
    });
    this.element = el('div', 'scrubber', this.track, this.slider);
    for (const [index, { firstTick }] of playback.timeline.entries()) {
      const gapFrom = playback.timeline[index - 1]?.lastTick ?? firstTick;
      if (gapFrom < firstTick) this.draw('gap', gapFrom, firstTick);
    }
  }

  update(mismatchTick: number | null): void {
    const { tick } = this.playhead;
    if (this.slider.valueAsNumber !== tick) {
      this.slider.valueAsNumber = tick;
      this.slider.setAttribute('aria-valuetext', clockTime(tick));
    }
    this.track.style.setProperty('--played', `${this.percentAt(tick)}%`);
    this.track.style.setProperty('--surveyed', `${this.percentAt(this.survey.tick)}%`);
    for (const { marks } = this.survey; this.marksSeen < marks.length; this.marksSeen++) {
      const { kind, team, tick }: Mark = marks[this.marksSeen];
      this.draw(`${kind} team${team}`, tick);
    }
    if (mismatchTick !== null) this.draw('mismatch', mismatchTick, this.playback.lastTick);
  }

  private percentAt(tick: number): number {
    const { firstTick, lastTick } = this.playback;
    return (100 * (tick - firstTick)) / Math.max(1, lastTick - firstTick);
  }

  private draw(look: string, tick: number, untilTick?: number): void {
    const key = `${look} ${Math.round((this.percentAt(tick) * MARK_PLACES) / 100)}`;
    if (this.drawn.has(key)) return;
    this.drawn.add(key);
    const mark = el('span', `mark ${look}`);
    mark.style.left = `${this.percentAt(tick)}%`;
    if (untilTick !== undefined) mark.style.width = `${this.percentAt(untilTick) - this.percentAt(tick)}%`;
    this.track.append(mark);
  }
}

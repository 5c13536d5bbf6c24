import type { Playback } from '../../replay/freeze-tag/playback.ts';
import { clamp, TICKS_PER_SECOND } from '../../sim/math/fixed.ts';
import type { World } from '../../sim/world.ts';
import type { Prescan } from './prescan.ts';

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];

/** The part of `GameView` that is told about ticks. */
export interface TickListener {
  reset(world: World): void;
  predicted(world: World): void;
  confirmed(world: World): void;
}

/** Moves a playback as the viewer's controls ask, and keeps the view told. It touches no DOM. */
export class Playhead {
  speed = 1;
  isPlaying = true;
  /** How far the picture is from the tick before to this one. */
  fraction = 1;
  /** A seek waits for the next frame, and for the prescan to come that far, so that it never holds up the page. */
  private wantedTick?: number;

  constructor(
    private readonly playback: Playback,
    private readonly prescan: Pick<Prescan, 'tick'>,
    private readonly view: TickListener,
  ) {}

  get tick(): number {
    return this.wantedTick ?? this.playback.tick;
  }

  get shownTick(): number {
    return this.playback.tick;
  }

  get isMoving(): boolean {
    return this.isPlaying && this.wantedTick === undefined;
  }

  togglePlay(): void {
    this.isPlaying = !this.isPlaying;
    if (this.isPlaying && this.tick === this.playback.lastTick) this.seek(this.playback.firstTick);
  }

  changeSpeed(steps: number): void {
    this.speed = SPEEDS[clamp(SPEEDS.indexOf(this.speed) + steps, 0, SPEEDS.length - 1)];
  }

  seek(tick: number): void {
    const { firstTick, lastTick, timeline } = this.playback;
    const target = clamp(Math.round(tick), firstTick, lastTick);
    // Going back into a gap in the recording leads to the tick before it, not the one after.
    const before = timeline.findLast((segment) => segment.firstTick <= target) ?? timeline[0];
    this.wantedTick =
      target < this.tick ? Math.max(before.firstTick, Math.min(target, before.lastTick - 1)) : target;
  }

  /** Pauses, one tick away. */
  nudge(direction: 1 | -1): void {
    this.isPlaying = false;
    this.fraction = 1;
    if (direction === 1 && this.wantedTick === undefined) this.step();
    else this.seek(this.tick + direction);
  }

  advance(elapsedMs: number): void {
    if (this.wantedTick !== undefined) this.jump(this.wantedTick);
    else if (this.isPlaying) this.play(elapsedMs);
  }

  private jump(tick: number): void {
    if (tick > this.prescan.tick) return;
    this.wantedTick = undefined;
    this.fraction = 1;
    this.playback.seek(tick);
    this.view.reset(this.playback.world);
  }

  private play(elapsedMs: number): void {
    this.fraction += (elapsedMs * this.speed * TICKS_PER_SECOND) / 1000;
    while (this.fraction > 1 && this.step()) this.fraction--;
    if (this.fraction <= 1) return;
    this.fraction = 1;
    this.isPlaying = false;
  }

  private step(): boolean {
    const { playback, view } = this;
    const { segment, world } = playback;
    if (!playback.step()) return false;
    if (playback.segment === segment) {
      view.predicted(world);
      view.confirmed(world);
    } else {
      view.reset(world);
    }
    return true;
  }
}

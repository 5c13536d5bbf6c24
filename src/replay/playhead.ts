import type { FieldValue } from '../net/state/fields.ts';
import { clamp } from '../sim/math/fixed.ts';
import type { Log, Segment } from './format.ts';
import { CommandReader, countTicks, namesAt, timelineOf } from './timeline.ts';

/** A seek simulates up to this many ticks from the last copy of the state before its target. */
const TICKS_PER_KEYFRAME = 120;
/** In a long replay, or of a large state, the copies are spread wider. */
const MAX_KEYFRAMES = 3600;
const KEYFRAME_BYTES = 64 * 1024 * 1024;

/** @internal What a playhead needs of the game that it resimulates. */
export interface Deck {
  readonly seats: number;
  /** The state at the start of a segment. It is asked for while the deck is still at tick 0. */
  startOf(segment: Segment): Uint8Array;
  save(): Uint8Array;
  /** Also forgets the last step's commands and events, if `isSeek`. */
  load(state: Uint8Array, isSeek: boolean): void;
  step(row: Int32Array, segment: Segment, tick: number): void;
  checksum(): number;
  fields(): Record<string, FieldValue>;
}

/** Resimulates a log of any game, forwards by steps and to anywhere by seeking. */
export class Playhead {
  /** @internal The segments that count. There may be a gap between two, while the peer was away. */
  readonly timeline: readonly Segment[];
  readonly firstTick: number;
  readonly lastTick: number;
  /** @internal Called for each state that a step passes through: the one it simulates, and a snapshot that replaces it. */
  onWorld?: () => void;
  /** @internal */
  readonly deck: Deck;
  /** @internal */
  readonly log: Log<unknown>;
  /** @internal For each segment, copies of the state at even steps from its start, as far as it has been played. */
  protected keyframes: Uint8Array[][];
  private keyframeBytes = 0;
  private readonly reader = new CommandReader();
  private readonly ticksPerKeyframe: number;
  private segmentIndex = 0;
  private position = 0;

  /** @internal */
  constructor(log: Log<unknown>, deck: Deck) {
    this.log = log;
    this.deck = deck;
    this.timeline = timelineOf(log);
    this.firstTick = this.timeline[0].firstTick;
    this.lastTick = this.timeline[this.timeline.length - 1].lastTick;
    this.keyframes = this.timeline.map((segment) => [deck.startOf(segment)]);
    const affordable = Math.min(MAX_KEYFRAMES, KEYFRAME_BYTES / 2 / this.keyframes[0][0].length);
    this.ticksPerKeyframe = Math.max(TICKS_PER_KEYFRAME, Math.ceil(countTicks(this.timeline) / affordable));
    this.restore(0, 0);
  }

  get tick(): number {
    return this.position;
  }

  /** @internal */
  get segment(): Segment {
    return this.timeline[this.segmentIndex];
  }

  /** Who has each seat now. `null` is a bot, or nobody. */
  get names(): (string | null)[] {
    return namesAt(this.segment, this.tick, this.deck.seats);
  }

  /** @internal Every seat's words for the step from this tick, if the log has one. */
  get nextRow(): Int32Array | undefined {
    return this.tick < this.segment.lastTick ? this.reader.rowAt(this.segment, this.tick) : undefined;
  }

  /** The state at `tick`, by the names of its fields. */
  fields(): Record<string, FieldValue> {
    return this.deck.fields();
  }

  /** Goes to the next recorded tick. False at the end. */
  step(): boolean {
    if (this.tick === this.lastTick) return false;
    if (this.tick < this.segment.lastTick) {
      this.simulate();
      this.onWorld?.();
    }
    if (this.tick === this.segment.lastTick && this.segmentIndex + 1 < this.timeline.length) {
      this.restore(this.segmentIndex + 1, 0);
      this.onWorld?.();
    }
    return true;
  }

  /** Goes to this tick, or to the first recorded one after it. Quick in any part that has been played once. */
  seek(tick: number): void {
    const target = clamp(Math.floor(tick), this.firstTick, this.lastTick);
    const index =
      target === this.lastTick
        ? this.timeline.length - 1
        : this.timeline.findIndex((segment) => target < segment.lastTick);
    const { firstTick } = this.timeline[index];
    // The keyframe before the target and never on it, so that `commands` and `events` are the last step's.
    const wanted = Math.floor((target - 1 - firstTick) / this.ticksPerKeyframe);
    const keyframe = clamp(wanted, 0, this.keyframes[index].length - 1);
    const isOnTheWay =
      index === this.segmentIndex &&
      this.tick <= target &&
      this.tick >= firstTick + keyframe * this.ticksPerKeyframe;
    if (!isOnTheWay) this.restore(index, keyframe, true);
    while (this.tick < target) this.simulate();
  }

  private restore(segmentIndex: number, keyframe: number, isSeek = false): void {
    this.segmentIndex = segmentIndex;
    this.position = this.segment.firstTick + keyframe * this.ticksPerKeyframe;
    this.deck.load(this.keyframes[segmentIndex][keyframe], isSeek);
  }

  private simulate(): void {
    const { segment } = this;
    this.deck.step(this.reader.rowAt(segment, this.tick), segment, this.tick);
    this.position++;
    const keyframes = this.keyframes[this.segmentIndex];
    const isDue = this.tick === segment.firstTick + keyframes.length * this.ticksPerKeyframe;
    if (!isDue || this.keyframeBytes > KEYFRAME_BYTES) return;
    const state = this.deck.save();
    this.keyframeBytes += state.length;
    keyframes.push(state);
  }
}

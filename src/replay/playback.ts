import { UnpackedExtras } from '../net/extras.ts';
import type { Action, AnySimulation, Classes, Player, StepContext } from '../net/game.ts';
import type { FieldValue } from '../net/state/fields.ts';
import { Kinds } from '../net/state/kinds.ts';
import { bytesOf, checksumOf, fieldsOf, loadBytes, saveState } from '../net/state/saved-state.ts';
import { clamp } from '../sim/math/fixed.ts';
import type { Log, Segment, Snapshot } from './format.ts';
import { CommandReader, countTicks, ExtrasReader, namesAt, timelineOf } from './timeline.ts';

/** A seek simulates up to this many ticks from the last copy of the state before its target. */
const TICKS_PER_KEYFRAME = 120;
/** In a long replay, or of a large state, the copies are spread wider. */
const MAX_KEYFRAMES = 3600;
const KEYFRAME_BYTES = 64 * 1024 * 1024;

/** @internal What a playback needs of the game that it resimulates. */
export interface PlayedGame {
  /** At tick 0. */
  readonly simulation: AnySimulation;
  readonly seats: number;
  readonly classes?: Classes;
  /** Puts the simulation in a segment's first state. Throws a `ReplayError` if it is none of this game's. */
  loadSnapshot(snapshot: Snapshot, tick: number): void;
  step(row: Int32Array, context: StepContext, segment: Segment): void;
  /** Forgets whatever the last step put out beside the state, before a jump. */
  clearOutput?(): void;
}

/** Resimulates a log of any game, forwards by steps and to anywhere by seeking. */
export class LogPlayback {
  /** @internal The segments that count. There may be a gap between two, while the peer was away. */
  readonly timeline: readonly Segment[];
  readonly firstTick: number;
  readonly lastTick: number;
  /** @internal Called for each state that a step passes through: the one it simulates, and a snapshot that replaces it. */
  onWorld?: () => void;
  /** @internal For each segment, copies of the state at even steps from its start, as far as it has been played. */
  protected keyframes: Uint8Array[][];
  private keyframeBytes = 0;
  private readonly commandReader = new CommandReader();
  private readonly extrasReader: ExtrasReader;
  private readonly context: UnpackedExtras;
  private readonly ticksPerKeyframe: number;
  private segmentIndex = 0;
  private position = 0;

  /** @internal */
  constructor(
    /** @internal */
    readonly log: Log,
    /** @internal */
    readonly game: PlayedGame,
  ) {
    this.extrasReader = new ExtrasReader(log.header.seated);
    this.context = new UnpackedExtras(game.seats, new Kinds(game.classes));
    this.timeline = timelineOf(log);
    this.firstTick = this.timeline[0].firstTick;
    this.lastTick = this.timeline[this.timeline.length - 1].lastTick;
    const start = this.save();
    this.keyframes = this.timeline.map(({ snapshot, firstTick }) => {
      if (!snapshot) return [start];
      game.loadSnapshot(snapshot, firstTick);
      return [this.save()];
    });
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
    return namesAt(this.segment, this.tick, this.game.seats);
  }

  /** By seat, who holds it for the step from `tick`, also while they are away. */
  get players(): readonly (Player | null)[] {
    return this.context.of(this.extrasReader.at(this.segment, this.tick)).players;
  }

  /** The actions that run before the step from `tick`. */
  get actions(): readonly Action[] {
    return this.context.of(this.extrasReader.at(this.segment, this.tick)).actions;
  }

  /** @internal Every seat's words for the step from this tick, if the log has one. */
  get nextRow(): Int32Array | undefined {
    return this.tick < this.segment.lastTick ? this.commandReader.rowAt(this.segment, this.tick) : undefined;
  }

  /** The state at `tick`, by the names of its fields. */
  fields(): Record<string, FieldValue> {
    return fieldsOf(this.game.simulation);
  }

  /** @internal */
  checksum(): number {
    return checksumOf(this.game.simulation);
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
    const index = this.segmentIndexAt(target);
    const { firstTick } = this.timeline[index];
    // The keyframe before the target and never on it, so that `commands` and `events` are the last step's.
    const wanted = Math.floor((target - 1 - firstTick) / this.ticksPerKeyframe);
    const keyframe = clamp(wanted, 0, this.keyframes[index].length - 1);
    const isOnTheWay =
      index === this.segmentIndex &&
      this.tick <= target &&
      this.tick >= firstTick + keyframe * this.ticksPerKeyframe;
    if (!isOnTheWay) {
      this.restore(index, keyframe);
      this.game.clearOutput?.();
    }
    while (this.tick < target) this.simulate();
  }

  /** @internal Takes the tick and the state of a playback that is known to agree with this one. */
  copyFrom(other: LogPlayback): void {
    this.segmentIndex = this.segmentIndexAt(other.tick);
    this.position = other.tick;
    loadBytes(this.game.simulation, other.save());
  }

  /** @internal Of the segment that holds this tick, or else of the first after it. */
  segmentIndexAt(tick: number): number {
    const { timeline } = this;
    return tick === this.lastTick
      ? timeline.length - 1
      : timeline.findIndex(({ lastTick }) => tick < lastTick);
  }

  private save(): Uint8Array {
    return bytesOf(saveState(this.game.simulation));
  }

  private restore(segmentIndex: number, keyframe: number): void {
    this.segmentIndex = segmentIndex;
    this.position = this.segment.firstTick + keyframe * this.ticksPerKeyframe;
    loadBytes(this.game.simulation, this.keyframes[segmentIndex][keyframe]);
  }

  private simulate(): void {
    const { segment, tick } = this;
    const context = this.context.of(this.extrasReader.at(segment, tick));
    this.game.step(this.commandReader.rowAt(segment, tick), context, segment);
    this.position++;
    const keyframes = this.keyframes[this.segmentIndex];
    const isDue = this.tick === segment.firstTick + keyframes.length * this.ticksPerKeyframe;
    if (!isDue || this.keyframeBytes > KEYFRAME_BYTES) return;
    const state = this.save();
    this.keyframeBytes += state.length;
    keyframes.push(state);
  }
}

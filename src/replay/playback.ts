import type { CompiledLevel } from '../sim/collision/compile.ts';
import { type Command, createCommands } from '../sim/command.ts';
import { clamp } from '../sim/math/fixed.ts';
import { createWorld, step } from '../sim/step.ts';
import { simulationVersion } from '../sim/versions.ts';
import type { World } from '../sim/world.ts';
import { blameFile, located } from './blame.ts';
import { ROW_WORDS } from './block.ts';
import { findLevel } from './find-level.ts';
import { type Replay, ReplayError, type Segment } from './format.ts';
import { CommandReader, countTicks, namesAt, timelineOf } from './timeline.ts';

/** A seek simulates up to this many ticks from the last copy of the world before its target. */
const TICKS_PER_KEYFRAME = 120;
/** Beyond two hours the copies are spread wider, so that they stay within about 15 MB. */
const MAX_KEYFRAMES = 3600;

function startingWords(world: World, { snapshot, firstTick }: Segment): Int32Array {
  const words = world.words.slice();
  if (!snapshot) return words;
  return located(`the segment at tick ${firstTick}`, () => {
    blameFile(() => world.layout.load(words, snapshot));
    if ((snapshot['game.tick'] ?? 0) === firstTick) return words;
    throw new ReplayError('invalid', 'its snapshot has another "game.tick"');
  });
}

/** Resimulates a replay, forwards by steps and to anywhere by seeking. */
export class Playback {
  readonly replay: Replay;
  /** The world at `tick`. Its `events` are those of the last step. */
  readonly world: World;
  /** What each seat did on the last step. */
  readonly commands: readonly Command[];
  /** @internal The segments that count. There may be a gap between two, while the peer was away. */
  readonly timeline: readonly Segment[];
  readonly firstTick: number;
  readonly lastTick: number;
  /** @internal Called for each world that a step passes through: the one it simulates, and a snapshot that replaces it. */
  onWorld?: () => void;
  private readonly commandWords = new Int32Array(ROW_WORDS);
  private readonly reader = new CommandReader();
  private readonly ticksPerKeyframe: number;
  /** For each segment, copies of the world at even steps from its start, as far as it has been played. */
  private keyframes: Int32Array[][];
  private segmentIndex = 0;
  private position = 0;

  /** `map` is needed for a replay of an imported map. Throws a `ReplayError` if the replay cannot be played. */
  constructor(replay: Replay, map?: CompiledLevel) {
    const { simulation, rules, seed } = replay.header;
    this.replay = replay;
    this.world = createWorld(
      findLevel(replay.header, map),
      rules,
      seed,
      undefined,
      simulationVersion(simulation),
    );
    this.commands = createCommands(this.commandWords);
    this.timeline = timelineOf(replay);
    this.firstTick = this.timeline[0].firstTick;
    this.lastTick = this.timeline[this.timeline.length - 1].lastTick;
    this.ticksPerKeyframe = Math.max(
      TICKS_PER_KEYFRAME,
      Math.ceil(countTicks(this.timeline) / MAX_KEYFRAMES),
    );
    this.keyframes = this.timeline.map((segment) => [startingWords(this.world, segment)]);
    this.restore(0, 0);
  }

  get tick(): number {
    return this.position;
  }

  /** @internal */
  get segment(): Segment {
    return this.timeline[this.segmentIndex];
  }

  /** Who has each seat now. `null` is a bot. */
  get names(): (string | null)[] {
    return namesAt(this.segment, this.tick);
  }

  /** @internal Another playhead on the same replay. What either has played makes the other's seeks quick. */
  fork(): Playback {
    const { header } = this.replay;
    const { level } = this.world;
    const other = new Playback(
      { ...this.replay, header: { ...header, level: { name: header.level.name } } },
      level,
    );
    other.keyframes = this.keyframes;
    return other;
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
    if (!isOnTheWay) {
      this.restore(index, keyframe);
      this.world.events.clear();
      this.commandWords.fill(0);
    }
    while (this.tick < target) this.simulate();
  }

  private restore(segmentIndex: number, keyframe: number): void {
    this.segmentIndex = segmentIndex;
    this.position = this.segment.firstTick + keyframe * this.ticksPerKeyframe;
    this.world.words.set(this.keyframes[segmentIndex][keyframe]);
  }

  private simulate(): void {
    const { segment, world } = this;
    this.commandWords.set(this.reader.rowAt(segment, this.tick));
    try {
      step(world, this.commands);
    } catch (error) {
      // Any commands are safe to simulate, but a made-up state can name a seat that is not there.
      if (!segment.snapshot) throw error;
      throw new ReplayError(
        'invalid',
        `the snapshot at tick ${segment.firstTick} is not a state that the game can be in`,
      );
    }
    this.position++;
    const keyframes = this.keyframes[this.segmentIndex];
    if (this.tick === segment.firstTick + keyframes.length * this.ticksPerKeyframe)
      keyframes.push(world.words.slice());
  }
}

import { BlockWriter } from './block.ts';
import type { ReplayBuilder } from './builder.ts';
import type { Line } from './codec.ts';
import { type Block, REPLAY_LIMITS, ReplayError } from './format.ts';

/** Turns sparse lines into a command for every seat on every tick: a field holds until it is set again. */
export class LogFiller {
  /** Each warning, with the first place that gave it. */
  readonly warnings = new Map<string, string>();
  /** How many ticks have been filled, in all segments. */
  ticks = 0;
  /** The size of the blocks that have been packed. */
  bytes = 0;
  private readonly words: Int32Array;
  private readonly block: BlockWriter;
  private tick = 0;
  private linesInTick = 0;
  private hasUnplayedCommands = false;

  constructor(private readonly builder: ReplayBuilder) {
    this.words = new Int32Array(builder.layout.rowWords);
    this.block = new BlockWriter(builder.layout);
  }

  add(line: Line, place: string): void {
    if (this.builder.hasEnded) throw new ReplayError('invalid', 'it comes after the line with "end"');
    if (line.segment) {
      this.closeSegment();
      this.words.fill(0);
      this.tick = line.tick;
    }
    if (line.tick < this.tick) {
      throw new ReplayError(
        'invalid',
        `tick ${line.tick} comes after tick ${this.tick}, but ticks must not go down`,
      );
    }
    this.linesInTick = line.tick > this.tick ? 1 : this.linesInTick + 1;
    if (this.linesInTick > REPLAY_LIMITS.linesPerTick) {
      const limit = `${REPLAY_LIMITS.linesPerTick} lines`;
      throw new ReplayError('too-large', `tick ${line.tick} has more than the limit of ${limit}`);
    }
    this.holdUntil(line.tick);
    this.builder.addLine(line);
    if (line.actions) this.hasUnplayedCommands = true;
    const { codec, header } = this.builder;
    for (const seat in line.commands) {
      const warning = codec.applyChange(header, this.words, Number(seat), line.commands[seat]);
      if (warning && !this.warnings.has(warning)) this.warnings.set(warning, place);
      this.hasUnplayedCommands = true;
    }
  }

  closeSegment(): void {
    if (this.hasUnplayedCommands) this.holdUntil(this.tick + 1);
    if (this.block.tickCount > 0) this.addBlock();
  }

  private holdUntil(tick: number): void {
    this.builder.checkRoomFor(this.block.tickCount + tick - this.tick);
    const from = this.tick;
    this.ticks += tick - from;
    if (tick > from) this.hasUnplayedCommands = false;
    while (this.tick < tick) {
      this.block.add(this.words);
      this.tick += 1 + this.block.repeat(tick - this.tick - 1);
      if (!this.block.isFull) continue;
      const block = this.addBlock();
      if (block.firstTick >= from) this.repeat(block, tick);
    }
  }

  private addBlock(): Block {
    const block = this.block.take(this.tick);
    this.builder.addBlock(block);
    this.bytes += block.packed.length;
    return block;
  }

  /** A long hold is the same block over and over, which need be packed only once. */
  private repeat(block: Block, untilTick: number): void {
    for (; this.tick + block.tickCount <= untilTick; this.tick += block.tickCount) {
      this.builder.addBlock({ ...block, firstTick: this.tick });
    }
  }
}

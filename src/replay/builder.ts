import {
  type Block,
  REPLAY_LIMITS,
  type Replay,
  ReplayError,
  type ReplayHeader,
  type Segment,
} from './format.ts';
import type { Line } from './schema.ts';
import { type FormatVersion, formatVersion } from './versions.ts';

/** Assembles a replay from what either form holds, within the limits. */
export class ReplayBuilder {
  hasEnded = false;
  readonly format: FormatVersion;
  private readonly header: ReplayHeader;
  private readonly segments: Segment[] = [];
  private tickCount = 0;

  constructor(header: ReplayHeader) {
    this.header = header;
    this.format = formatVersion(header.version);
    this.startSegment('start', 0);
    this.addLine({ tick: 0, names: header.names });
  }

  get segment(): Segment {
    return this.segments[this.segments.length - 1];
  }

  /** Throws unless this many more ticks fit. */
  checkRoomFor(ticks: number): void {
    if (this.tickCount + ticks <= REPLAY_LIMITS.ticks) return;
    throw new ReplayError(
      'too-large',
      `it is longer than the limit of ${REPLAY_LIMITS.ticks} ticks (24 hours)`,
    );
  }

  addBlock(block: Block): void {
    this.checkRoomFor(block.tickCount);
    this.tickCount += block.tickCount;
    this.segment.blocks.push(block);
    this.segment.lastTick += block.tickCount;
  }

  /** All of a line but its commands. */
  addLine({ tick, segment, snapshot, names, checksum, end }: Line): void {
    if (segment) this.startSegment(segment, tick, snapshot);
    const { seatChanges, checksums } = this.segment;
    if (names) seatChanges.set(tick, { ...seatChanges.get(tick), ...names });
    if (checksum !== undefined) {
      if ((checksums.get(tick) ?? checksum) !== checksum) {
        throw new ReplayError('invalid', `tick ${tick} already has another checksum`);
      }
      checksums.set(tick, checksum);
    }
    if (end) this.hasEnded = true;
  }

  finish(needsEnd: boolean): Replay {
    // A peer that joined late never saw the start.
    if (this.segments.length > 1 && this.segments[0].lastTick === 0) this.segments.shift();
    return { header: this.header, segments: this.segments, cut: needsEnd && !this.hasEnded };
  }

  private startSegment(reason: Segment['reason'], tick: number, snapshot?: Segment['snapshot']): void {
    if (this.segments.length === REPLAY_LIMITS.segments) {
      throw new ReplayError('too-large', `it has more than the limit of ${REPLAY_LIMITS.segments} segments`);
    }
    const span = { firstTick: tick, lastTick: tick };
    this.segments.push({
      reason,
      snapshot,
      ...span,
      blocks: [],
      checksums: new Map(),
      seatChanges: new Map(),
    });
  }
}

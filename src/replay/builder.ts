import type { Dialect, Line } from './dialect.ts';
import {
  type Block,
  type ExtrasChange,
  type Log,
  REPLAY_LIMITS,
  ReplayError,
  type Segment,
} from './format.ts';

/** Assembles a replay from what either form holds, within the limits. */
export class ReplayBuilder<Header = unknown> {
  hasEnded = false;
  readonly dialect: Dialect<Header>;
  private readonly segments: Segment[] = [];
  private tickCount = 0;

  constructor(dialect: Dialect<Header>) {
    this.dialect = dialect;
    this.startSegment('start', 0);
    this.addLine({ tick: 0, names: dialect.names });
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
  addLine({ tick, segment, snapshot, state, names, checksum, extras, end }: Line): void {
    if (segment) this.startSegment(segment, tick, { snapshot, state });
    const { seatChanges, checksums } = this.segment;
    if (names) seatChanges.set(tick, { ...seatChanges.get(tick), ...names });
    if (checksum !== undefined) {
      if ((checksums.get(tick) ?? checksum) !== checksum) {
        throw new ReplayError('invalid', `tick ${tick} already has another checksum`);
      }
      checksums.set(tick, checksum);
    }
    if (extras) this.addExtras(tick, extras);
    if (end) this.hasEnded = true;
  }

  finish(needsEnd: boolean): Log<Header> {
    // A peer that joined late never saw the start.
    if (this.segments.length > 1 && this.segments[0].lastTick === 0) this.segments.shift();
    return { header: this.dialect.header, segments: this.segments, cut: needsEnd && !this.hasEnded };
  }

  private addExtras(tick: number, { actions = [], players }: ExtrasChange): void {
    this.segment.extras ??= new Map();
    const known = this.segment.extras.get(tick) ?? {};
    this.segment.extras.set(tick, known);
    if (actions.length > 0) known.actions ??= [];
    for (const action of actions) known.actions?.push(action);
    if (players) known.players = { ...known.players, ...players };
  }

  private startSegment(
    reason: Segment['reason'],
    tick: number,
    start: Pick<Segment, 'snapshot' | 'state'> = {},
  ): void {
    if (this.segments.length === REPLAY_LIMITS.segments) {
      throw new ReplayError('too-large', `it has more than the limit of ${REPLAY_LIMITS.segments} segments`);
    }
    const span = { firstTick: tick, lastTick: tick };
    this.segments.push({
      reason,
      ...start,
      ...span,
      blocks: [],
      checksums: new Map(),
      seatChanges: new Map(),
    });
  }
}

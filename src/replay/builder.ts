import type { Codec, Line } from './codec.ts';
import {
  type Block,
  type ExtrasChange,
  type Log,
  type LogHeader,
  REPLAY_LIMITS,
  ReplayError,
  type RowLayout,
  type Segment,
  type Snapshot,
} from './format.ts';
import { checkFormat } from './schema.ts';

/** The codec for a file that starts with this header. */
export type ChooseCodec<Header extends LogHeader> = (json: Record<string, unknown>) => Codec<Header>;

/** Assembles a replay from what either form holds, within the limits. */
export class ReplayBuilder<Header extends LogHeader = LogHeader> {
  hasEnded = false;
  readonly codec: Codec<Header>;
  readonly header: Header;
  /** Whether a text log says that it is cut short unless it has an end mark. */
  readonly needsEnd: boolean;
  readonly layout: RowLayout;
  readonly parseLine: (json: unknown) => Line;
  private readonly segments: Segment[] = [];
  private tickCount = 0;

  constructor(json: unknown, chooseCodec: ChooseCodec<Header>) {
    checkFormat(json);
    this.codec = chooseCodec(json);
    this.header = this.codec.parseHeader(json);
    this.needsEnd = json.needsEnd === true;
    this.layout = this.codec.layoutOf(this.header);
    this.parseLine = this.codec.lineParser(this.header);
    this.startSegment('start', 0);
    this.addLine({ tick: 0, names: this.header.names });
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
  addLine({ tick, segment, snapshot, names, checksum, actions, players, end }: Line): void {
    if (segment) this.startSegment(segment, tick, snapshot);
    const { seatChanges, checksums } = this.segment;
    if (names) seatChanges.set(tick, { ...seatChanges.get(tick), ...names });
    if (checksum !== undefined) {
      if ((checksums.get(tick) ?? checksum) !== checksum) {
        throw new ReplayError('invalid', `tick ${tick} already has another checksum`);
      }
      checksums.set(tick, checksum);
    }
    if (actions || players) this.addExtras(tick, { actions, players });
    if (end) this.hasEnded = true;
  }

  finish(needsEnd: boolean): Log<Header> {
    // A peer that joined late never saw the start.
    if (this.segments.length > 1 && this.segments[0].lastTick === 0) this.segments.shift();
    return { header: this.header, segments: this.segments, cut: needsEnd && !this.hasEnded };
  }

  private addExtras(tick: number, { actions = [], players }: ExtrasChange): void {
    const known = this.segment.extras.get(tick) ?? {};
    this.segment.extras.set(tick, known);
    if (actions.length > 0) known.actions ??= [];
    for (const action of actions) known.actions?.push(action);
    if (players) known.players = { ...known.players, ...players };
  }

  private startSegment(reason: Segment['reason'], tick: number, snapshot?: Snapshot): void {
    if (this.segments.length === REPLAY_LIMITS.segments) {
      throw new ReplayError('too-large', `it has more than the limit of ${REPLAY_LIMITS.segments} segments`);
    }
    const byTick = { checksums: new Map(), seatChanges: new Map(), extras: new Map() };
    this.segments.push({ reason, snapshot, firstTick: tick, lastTick: tick, blocks: [], ...byTick });
  }
}

// Questions about a replay that need no simulation.

import { type Extras, NO_ACTIONS, NO_EXTRAS, type PackedPlayers } from '../net/extras.ts';
import { unpackBlock } from './block.ts';
import type { Block, ExtrasChange, Log, Segment } from './format.ts';

/** The segments that count, in order of tick, each stopping where a later one supersedes it. */
export function timelineOf({ segments }: Log): Segment[] {
  const timeline: Segment[] = [];
  let supersededFrom = Infinity;
  for (const segment of [...segments].reverse()) {
    if (segment.firstTick >= supersededFrom) continue;
    timeline.unshift({ ...segment, lastTick: Math.min(segment.lastTick, supersededFrom) });
    supersededFrom = segment.firstTick;
  }
  return timeline;
}

export function countTicks(segments: readonly Segment[]): number {
  return segments.reduce((sum, { firstTick, lastTick }) => sum + lastTick - firstTick, 0);
}

export function countRepairs({ segments }: Log): number {
  return segments.filter(({ reason }) => reason === 'repair').length;
}

/** Who has each seat at this tick. `null` is a bot. */
export function namesAt({ seatChanges }: Segment, tick: number, seats: number): (string | null)[] {
  const names = new Array<string | null>(seats).fill(null);
  for (const [changedAt, changes] of seatChanges) {
    if (changedAt > tick) break;
    Object.assign(names, changes);
  }
  return names;
}

/** Everyone who had a seat at some time, once each. */
export function peopleOf({ segments }: Log): string[] {
  const changes = segments.flatMap(({ seatChanges }) => [...seatChanges.values()]);
  return [...new Set(changes.flatMap((names) => Object.values(names)))].filter((name) => name !== null);
}

/** Looks up the commands of any tick, unpacking one block at a time. */
export class CommandReader {
  private blocks: readonly Block[] = [];
  private block?: Block;
  private rows: Int32Array = new Int32Array();

  /** Every seat's words, for a tick from the segment's first up to but not including its last. */
  rowAt({ blocks }: Segment, tick: number): Int32Array {
    let { block } = this;
    if (
      !block ||
      blocks !== this.blocks ||
      tick < block.firstTick ||
      tick >= block.firstTick + block.tickCount
    ) {
      this.blocks = blocks;
      this.block = block = blockAt(blocks, tick);
      this.rows = unpackBlock(block);
    }
    const at = (tick - block.firstTick) * block.layout.rowWords;
    return this.rows.subarray(at, at + block.layout.rowWords);
  }
}

/** Looks up the actions and the players of any tick. It is quickest going forwards. */
export class ExtrasReader {
  private segment?: Segment;
  private tick = 0;
  /** The players at `tick`, with no actions. */
  private quiet = NO_EXTRAS;

  constructor(private readonly seated: PackedPlayers = []) {}

  at(segment: Segment, tick: number): Extras {
    const change = segment.extras.get(tick);
    if (segment !== this.segment || tick < this.tick || tick > this.tick + 1) {
      this.quiet = { actions: NO_ACTIONS, players: segment.reason === 'start' ? this.seated : [] };
      for (const [changedAt, earlier] of segment.extras) if (changedAt <= tick) this.seat(earlier);
    } else if (change && tick > this.tick) this.seat(change);
    this.segment = segment;
    this.tick = tick;
    return change?.actions ? { actions: change.actions, players: this.quiet.players } : this.quiet;
  }

  private seat({ players }: ExtrasChange): void {
    if (players)
      this.quiet = { actions: NO_ACTIONS, players: Object.assign([...this.quiet.players], players) };
  }
}

function blockAt(blocks: readonly Block[], tick: number): Block {
  let low = 0;
  for (let high = blocks.length - 1; low < high; ) {
    const middle = (low + high + 1) >> 1;
    if (blocks[middle].firstTick <= tick) low = middle;
    else high = middle - 1;
  }
  return blocks[low];
}

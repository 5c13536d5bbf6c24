// Questions about a replay that need no simulation.

import { rowWordsOf, unpackBlock } from './block.ts';
import type { Block, Log, Segment } from './format.ts';

/** The segments that count, in order of tick, each stopping where a later one supersedes it. */
export function timelineOf({ segments }: Log<unknown>): Segment[] {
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

export function countRepairs({ segments }: Log<unknown>): number {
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
export function peopleOf({ segments }: Log<unknown>): string[] {
  const changes = segments.flatMap(({ seatChanges }) => [...seatChanges.values()]);
  return [...new Set(changes.flatMap((names) => Object.values(names)))].filter((name) => name !== null);
}

/** Looks up the commands of any tick, unpacking one block at a time. */
export class CommandReader {
  private block?: Block;
  private rows: Int32Array = new Int32Array();

  /** Every seat's words, for a tick from the segment's first up to but not including its last. */
  rowAt({ blocks }: Segment, tick: number): Int32Array {
    const block = blockAt(blocks, tick);
    if (block !== this.block) this.rows = unpackBlock(block);
    this.block = block;
    const width = rowWordsOf(block.format);
    const at = (tick - block.firstTick) * width;
    return this.rows.subarray(at, at + width);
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

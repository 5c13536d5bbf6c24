// Packs commands by column: one field of one seat through time. Keys rarely change and a mouse moves a
// little on every tick, so a column is runs of ticks without change and runs of small differences.

import { BitReader, BitWriter, numberBits } from './bits.ts';
import { type Block, ReplayError, type RowLayout } from './format.ts';

/** Three seconds, which is the most that a crash can lose. Shorter blocks repeat more first values. */
const TICKS_PER_BLOCK = 180;
const ORDER_BITS = 4;

/** Interleaves the signs (0, -1, 1, -2...), so that small differences are small numbers. */
const zigzag = (value: number) => ((value << 1) ^ (value >> 31)) >>> 0;
const unzigzag = (value: number) => (value >>> 1) ^ -(value & 1);

/** Scratch, since a new typed array for each column would cost more than packing it. */
const moves = new Uint32Array(TICKS_PER_BLOCK);
const speeds = new Int32Array(TICKS_PER_BLOCK);
const accelerations = new Int32Array(TICKS_PER_BLOCK);

function differences(values: Int32Array, into: Int32Array): Int32Array {
  for (let tick = 0; tick < values.length; tick++)
    into[tick] = values[tick] - (tick > 0 ? values[tick - 1] : 0);
  return into.subarray(0, values.length);
}

/** The order of number in which these changes take the fewest bits. */
function bestOrder(changes: Int32Array) {
  let count = 0;
  for (let at = 0; at < changes.length; at++) if (changes[at] !== 0) moves[count++] = zigzag(changes[at]) - 1;
  let best = { changes, order: 0, bits: Infinity };
  for (let order = 0; order < 1 << ORDER_BITS; order++) {
    let bits = 0;
    for (let at = 0; at < count; at++) bits += numberBits(moves[at], order);
    // The cost falls to one low point, give or take a few bits, and then only rises.
    if (bits >= best.bits + count) break;
    if (bits < best.bits) best = { changes, order, bits };
  }
  return best;
}

function packColumn(bits: BitWriter, values: Int32Array): void {
  const plain = bestOrder(differences(values, speeds));
  // A smooth turn changes its speed by less than it changes its angle.
  const smooth = bestOrder(differences(plain.changes, accelerations));
  const isSmooth = smooth.bits < plain.bits;
  const { changes, order } = isSmooth ? smooth : plain;
  bits.write(Number(isSmooth), 1);
  bits.write(order, ORDER_BITS);
  for (let tick = 0; tick < changes.length; ) {
    const stillFrom = tick;
    while (tick < changes.length && changes[tick] === 0) tick++;
    bits.writeNumber(tick - stillFrom);
    if (tick === changes.length) return;
    const movingFrom = tick;
    while (tick < changes.length && changes[tick] !== 0) tick++;
    bits.writeNumber(tick - movingFrom - 1);
    for (let at = movingFrom; at < tick; at++) bits.writeNumber(zigzag(changes[at]) - 1, order);
  }
}

/** What `packColumn` writes for one value on every tick, with no work for each. */
function packConstant(bits: BitWriter, value: number, tickCount: number): void {
  const { order } = bestOrder(Int32Array.of(value));
  bits.write(0, 1);
  bits.write(order, ORDER_BITS);
  bits.writeNumber(value === 0 ? tickCount : 0);
  if (value === 0) return;
  bits.writeNumber(0);
  bits.writeNumber(zigzag(value) - 1, order);
  if (tickCount > 1) bits.writeNumber(tickCount - 1);
}

function addUp(changes: Int32Array): void {
  for (let tick = 1; tick < changes.length; tick++) changes[tick] += changes[tick - 1];
}

/** Writes the changes that are not 0, and returns whether they are those of a smooth column. */
function readChanges(bits: BitReader, values: Int32Array): boolean {
  const isSmooth = bits.read(1) === 1;
  const order = bits.read(ORDER_BITS);
  let tick = bits.readNumber();
  while (tick < values.length) {
    const end = tick + bits.readNumber() + 1;
    for (; tick < Math.min(end, values.length); tick++) values[tick] = unzigzag(bits.readNumber(order) + 1);
    tick = end < values.length ? end + bits.readNumber() : end;
  }
  if (tick > values.length) throw new ReplayError('invalid', 'its commands run past their last tick');
  return isSmooth;
}

function unpackColumn(bits: BitReader, values: Int32Array): void {
  const isSmooth = readChanges(bits, values.fill(0));
  addUp(values);
  if (isSmooth) addUp(values);
}

/** A row for each tick. What the block's layout lacks is 0. */
export function unpackBlock({ tickCount, packed, layout }: Block): Int32Array {
  const width = layout.rowWords;
  const rows = new Int32Array(tickCount * width);
  const bits = new BitReader(packed);
  const values = new Int32Array(tickCount);
  for (const column of layout.columns) {
    if (layout.skipsEmptyColumns && bits.read(1) === 0) continue;
    unpackColumn(bits, values);
    for (let tick = 0; tick < tickCount; tick++) rows[tick * width + column] = values[tick];
  }
  return rows;
}

/** Throws where `unpackBlock` would, in a time that follows the block's bytes and not its ticks. */
export function checkBlock({ tickCount, packed, layout }: Block): void {
  const bits = new BitReader(packed);
  const values = new Int32Array(tickCount);
  for (let left = layout.columns.length; left > 0; left--) {
    if (!layout.skipsEmptyColumns || bits.read(1) === 1) readChanges(bits, values);
  }
}

/** Gathers ticks until they are taken as a block. */
export class BlockWriter {
  tickCount = 0;
  private readonly rows: Int32Array;
  /** Where each row starts that is not a mere repeat of the one before. */
  private starts: number[] = [];

  constructor(private readonly layout: RowLayout) {
    this.rows = new Int32Array(TICKS_PER_BLOCK * layout.rowWords);
  }

  get isFull(): boolean {
    return this.tickCount === TICKS_PER_BLOCK;
  }

  add(row: Int32Array): void {
    const at = this.tickCount++ * this.layout.rowWords;
    this.starts.push(at);
    this.rows.set(row, at);
  }

  /** Repeats the last row for up to this many ticks, and returns how many fitted. */
  repeat(ticks: number): number {
    const width = this.layout.rowWords;
    const count = Math.min(ticks, TICKS_PER_BLOCK - this.tickCount);
    const from = (this.tickCount - 1) * width;
    this.tickCount += count;
    for (let length = width; length <= count * width; length *= 2)
      this.rows.copyWithin(from + length, from, from + length);
    return count;
  }

  /** The gathered ticks, which lead up to the world at `lastTick`. */
  take(lastTick: number): Block {
    const { rows, tickCount, layout, starts } = this;
    const width = layout.rowWords;
    const bits = new BitWriter();
    const values = new Int32Array(tickCount);
    for (const column of layout.columns) {
      const first = rows[column];
      const isConstant = starts.every((at) => rows[at + column] === first);
      const isSkipped = layout.skipsEmptyColumns && isConstant && first === 0;
      if (layout.skipsEmptyColumns) bits.write(Number(!isSkipped), 1);
      if (isSkipped) continue;
      if (isConstant) packConstant(bits, first, tickCount);
      else {
        for (let tick = 0; tick < tickCount; tick++) values[tick] = rows[tick * width + column];
        packColumn(bits, values);
      }
    }
    this.tickCount = 0;
    this.starts = [];
    return { firstTick: lastTick - tickCount, tickCount, packed: bits.finish(), layout };
  }
}

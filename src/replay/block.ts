// Packs commands by column: one field of one seat through time. Keys rarely change and a mouse moves a
// little on every tick, so a column is runs of ticks without change and runs of small differences.

import { COMMAND_FIELDS, COMMAND_WORDS, type Command } from '../sim/command.ts';
import { MAX_SEATS } from '../sim/seats.ts';
import { BitReader, BitWriter, numberBits } from './bits.ts';
import { type Block, ReplayError } from './format.ts';

/** The words of every seat's command for one tick. */
export const ROW_WORDS = COMMAND_WORDS * MAX_SEATS;
/** Three seconds, which is the most that a crash can lose. Shorter blocks repeat more first values. */
const TICKS_PER_BLOCK = 180;
const ORDER_BITS = 4;

/** Interleaves the signs (0, -1, 1, -2...), so that small differences are small numbers. */
const zigzag = (value: number) => ((value << 1) ^ (value >> 31)) >>> 0;
const unzigzag = (value: number) => (value >>> 1) ^ -(value & 1);

function cheapestOrder(changes: Uint32Array): number {
  let cheapest = { order: 0, bits: Infinity };
  for (let order = 0; order < 1 << ORDER_BITS && cheapest.bits > 0; order++) {
    let bits = 0;
    for (const change of changes) if (change !== 0) bits += numberBits(change - 1, order);
    if (bits < cheapest.bits) cheapest = { order, bits };
  }
  return cheapest.order;
}

function packColumn(bits: BitWriter, changes: Uint32Array): void {
  const order = cheapestOrder(changes);
  bits.write(order, ORDER_BITS);
  for (let tick = 0; tick < changes.length; ) {
    const stillFrom = tick;
    while (tick < changes.length && changes[tick] === 0) tick++;
    bits.writeNumber(tick - stillFrom);
    if (tick === changes.length) return;
    const movingFrom = tick;
    while (tick < changes.length && changes[tick] !== 0) tick++;
    bits.writeNumber(tick - movingFrom - 1);
    for (let at = movingFrom; at < tick; at++) bits.writeNumber(changes[at] - 1, order);
  }
}

function unpackColumn(bits: BitReader, rows: Int32Array, column: number): void {
  const order = bits.read(ORDER_BITS);
  let at = column;
  let value = 0;
  const endOfRun = (ticks: number) => {
    const end = at + ticks * ROW_WORDS;
    if (end > rows.length + column) throw new ReplayError('invalid', 'its commands run past their last tick');
    return end;
  };
  while (at < rows.length) {
    for (const end = endOfRun(bits.readNumber()); at < end; at += ROW_WORDS) rows[at] = value;
    if (at >= rows.length) return;
    for (const end = endOfRun(bits.readNumber() + 1); at < end; at += ROW_WORDS) {
      value = (value + unzigzag(bits.readNumber(order) + 1)) | 0;
      rows[at] = value;
    }
  }
}

/** A row of `ROW_WORDS` for each tick. */
export function unpackBlock({ tickCount, packed }: Block): Int32Array {
  const rows = new Int32Array(tickCount * ROW_WORDS);
  const bits = new BitReader(packed);
  for (let column = 0; column < ROW_WORDS; column++) unpackColumn(bits, rows, column);
  return rows;
}

/** Gathers ticks until they are taken as a block. */
export class BlockWriter {
  tickCount = 0;
  private readonly rows = new Int32Array(TICKS_PER_BLOCK * ROW_WORDS);

  get isFull(): boolean {
    return this.tickCount === TICKS_PER_BLOCK;
  }

  /** Every seat's command, as views or as the words behind them. */
  add(commands: readonly Command[] | Int32Array): void {
    let at = this.tickCount++ * ROW_WORDS;
    if (commands instanceof Int32Array) {
      this.rows.set(commands, at);
      return;
    }
    for (let seat = 0; seat < MAX_SEATS; seat++) {
      for (const { name } of COMMAND_FIELDS) this.rows[at++] = commands[seat][name];
    }
  }

  /** The gathered ticks, which lead up to the world at `lastTick`. */
  take(lastTick: number): Block {
    const { rows, tickCount } = this;
    const bits = new BitWriter();
    const changes = new Uint32Array(tickCount);
    for (let column = 0; column < ROW_WORDS; column++) {
      for (let tick = 0, before = 0; tick < tickCount; tick++) {
        const value = rows[tick * ROW_WORDS + column];
        changes[tick] = zigzag((value - before) | 0);
        before = value;
      }
      packColumn(bits, changes);
    }
    this.tickCount = 0;
    return { firstTick: lastTick - tickCount, tickCount, packed: bits.finish() };
  }
}

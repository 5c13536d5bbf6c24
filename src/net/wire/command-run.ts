// A run is a queue's commands for consecutive ticks, each as its difference from the one before.
// It is written one field at a time, so a field that never changes costs one bit for the whole run,
// and one that always changes costs no flags.

import type { CommandField } from '../game.ts';
import type { InputQueue } from '../rollback/input-queue.ts';
import { signed } from '../signed.ts';
import type { BitReader, BitWriter } from './bits.ts';

/** 1.6 s of commands: a peer catches up over any round trip shorter than that. */
export const MAX_RUN_TICKS = 96;
const WIDTH_BITS = 4;

const column = new Int32Array(MAX_RUN_TICKS);

/** The queue must hold the command before `from` too. */
export function writeRun(writer: BitWriter, queue: InputQueue, from: number, count: number): void {
  for (let field = 0; field < queue.fields.length; field++) {
    const { bits } = queue.fields[field];
    let changes = 0;
    let magnitudes = 0;
    let previous = queue.word(from - 1, field);
    for (let at = 0; at < count; at++) {
      const word = queue.word(from + at, field);
      const delta = signed(word - previous, bits);
      previous = word;
      column[at] = delta;
      magnitudes |= delta ^ (delta >> 31);
      if (delta !== 0) changes++;
    }
    writer.write(changes > 0 ? 1 : 0, 1);
    if (changes > 0) writeColumn(writer, count, changes, 33 - Math.clz32(magnitudes));
  }
}

function writeColumn(writer: BitWriter, count: number, changes: number, width: number): void {
  const sparse = count + changes * width < count * width;
  writer.write(width - 1, WIDTH_BITS);
  writer.write(sparse ? 1 : 0, 1);
  for (let at = 0; at < count; at++) {
    if (sparse) writer.write(column[at] === 0 ? 0 : 1, 1);
    if (!sparse || column[at] !== 0) writer.write(column[at], width);
  }
}

/** Fills `deltas` with `count` rows, of one difference for each field. */
export function readRun(
  reader: BitReader,
  fields: readonly CommandField[],
  count: number,
  deltas: Int32Array,
): void {
  for (let field = 0; field < fields.length; field++) {
    const changed = reader.read(1) === 1;
    const width = changed ? reader.read(WIDTH_BITS) + 1 : 0;
    const sparse = changed && reader.read(1) === 1;
    for (let at = 0; at < count; at++) {
      const present = sparse ? reader.read(1) === 1 : changed;
      deltas[at * fields.length + field] = present ? signed(reader.read(width), width) : 0;
    }
  }
}

// Exponential-Golomb numbers, most significant bit first. They can pass 32 bits with their offset,
// so they are built by arithmetic rather than by shifts.

import { ReplayError } from './format.ts';

const WORD = 0x1_0000_0000;

function bitLength(value: number): number {
  return value >= WORD ? 33 : 32 - Math.clz32(value);
}

/** How many bits `writeNumber` takes. */
export function numberBits(value: number, order: number): number {
  return 2 * bitLength(value + (1 << order)) - order - 1;
}

export class BitWriter {
  private readonly bytes: number[] = [];
  private length = 0;

  write(value: number, bits: number): void {
    for (let place = bits - 1; place >= 0; place--, this.length++) {
      if (this.length % 8 === 0) this.bytes.push(0);
      const bit = place < 32 ? (value >>> place) & 1 : Number(value >= WORD);
      this.bytes[this.length >> 3] |= bit << (7 - (this.length & 7));
    }
  }

  /** An unsigned 32-bit number. Those below 2 to the `order` are the shortest. */
  writeNumber(value: number, order = 0): void {
    const offset = value + (1 << order);
    this.write(0, bitLength(offset) - order - 1);
    this.write(offset, bitLength(offset));
  }

  finish(): Uint8Array {
    return Uint8Array.from(this.bytes);
  }
}

export class BitReader {
  private readonly bytes: Uint8Array;
  private at = 0;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  /** The next bits, appended to those of `value`. */
  read(bits: number, value = 0): number {
    const end = this.at + bits;
    if (end > this.bytes.length * 8) throw new ReplayError('invalid', 'its commands stop short');
    for (; this.at < end; this.at++)
      value = value * 2 + ((this.bytes[this.at >> 3] >> (7 - (this.at & 7))) & 1);
    return value;
  }

  readNumber(order = 0): number {
    let bits = order;
    while (bits <= 32 && this.read(1) === 0) bits++;
    const value = this.read(bits, 1) - (1 << order);
    if (value >= WORD) throw new ReplayError('invalid', 'its commands hold a number of more than 32 bits');
    return value;
  }
}

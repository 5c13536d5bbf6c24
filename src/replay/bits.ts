// Exponential-Golomb numbers, most significant bit first. They can pass 32 bits with their offset,
// so they are built by arithmetic rather than by shifts.

import { ReplayError } from './format.ts';

const WORD = 0x1_0000_0000;

function bitLength(value: number): number {
  return value >= WORD ? 33 : 32 - Math.clz32(value);
}

const bitOf = (value: number, place: number) =>
  place < 32 ? (value >>> place) & 1 : Number(place === 32 && value >= WORD);

/** How many bits `writeNumber` takes. */
export function numberBits(value: number, order: number): number {
  return 2 * bitLength(value + (1 << order)) - order - 1;
}

export class BitWriter {
  private readonly bytes: number[] = [];
  /** Its low bits are those that do not fill a byte yet. */
  private waiting = 0;
  private waitingBits = 0;

  /** At most 24 bits, of a value that fits in them. */
  write(value: number, bits: number): void {
    this.waiting = (this.waiting << bits) | value;
    for (this.waitingBits += bits; this.waitingBits >= 8; this.waitingBits -= 8)
      this.bytes.push((this.waiting >>> (this.waitingBits - 8)) & 0xff);
  }

  /** An unsigned 32-bit number. Those below 2 to the `order` are the shortest. */
  writeNumber(value: number, order = 0): void {
    const offset = value + (1 << order);
    const bits = numberBits(value, order);
    if (bits <= 24) this.write(offset, bits);
    else for (let place = bits - 1; place >= 0; place--) this.write(bitOf(offset, place), 1);
  }

  finish(): Uint8Array {
    this.write(0, -this.waitingBits & 7);
    return new Uint8Array(this.bytes);
  }
}

export class BitReader {
  private at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  /** The next bits, appended to those of `value`. */
  read(bits: number, value = 0): number {
    const end = this.at + bits;
    if (end > this.bytes.length * 8) throw new ReplayError('invalid', 'its commands stop short');
    for (; this.at < end; this.at++)
      value = value * 2 + ((this.bytes[this.at >> 3] >> (7 - (this.at & 7))) & 1);
    return value;
  }

  readNumber(order = 0): number {
    const { bytes, at } = this;
    const first = at >> 3;
    // Nearly every number lies in the next 25 bits, which four bytes are sure to hold.
    if (first + 4 <= bytes.length) {
      const next =
        ((bytes[first] << 24) | (bytes[first + 1] << 16) | (bytes[first + 2] << 8) | bytes[first + 3]) <<
        (at & 7);
      const length = 2 * Math.clz32(next) + order + 1;
      if (length <= 25) {
        this.at += length;
        return (next >>> (32 - length)) - (1 << order);
      }
    }
    let bits = order;
    while (bits <= 32 && this.read(1) === 0) bits++;
    const value = this.read(bits, 1) - (1 << order);
    if (value >= WORD) throw new ReplayError('invalid', 'its commands hold a number of more than 32 bits');
    return value;
  }
}

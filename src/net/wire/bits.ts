export class MalformedMessage extends Error {}

/** Writes values of up to 16 bits, lowest bit first, into a buffer that it reuses. */
export class BitWriter {
  private readonly bytes: Uint8Array;
  private pending = 0;
  private pendingBits = 0;
  byteLength = 0;

  constructor(capacityBytes: number) {
    this.bytes = new Uint8Array(capacityBytes);
  }

  write(value: number, bits: number): void {
    this.pending |= (value & ((1 << bits) - 1)) << this.pendingBits;
    for (this.pendingBits += bits; this.pendingBits >= 8; this.pendingBits -= 8) {
      this.bytes[this.byteLength++] = this.pending;
      this.pending >>>= 8;
    }
  }

  /** Pads to a whole byte and starts afresh. The result is good until the next `write`. */
  finish(): Uint8Array {
    this.write(0, -this.pendingBits & 7);
    const written = this.bytes.subarray(0, this.byteLength);
    this.byteLength = 0;
    return written;
  }
}

export class BitReader {
  private position = 0;
  private pending = 0;
  private pendingBits = 0;

  constructor(private readonly bytes: Uint8Array) {}

  read(bits: number): number {
    for (; this.pendingBits < bits; this.pendingBits += 8) {
      if (this.position === this.bytes.length) throw new MalformedMessage('the bits end too soon');
      this.pending |= this.bytes[this.position++] << this.pendingBits;
    }
    const value = this.pending & ((1 << bits) - 1);
    this.pending >>>= bits;
    this.pendingBits -= bits;
    return value;
  }
}

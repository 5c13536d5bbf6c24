/** A seeded generator: a counter, scrambled by MurmurHash3's finaliser. */
export class Random {
  private counter: number;

  constructor(seed: number) {
    this.counter = scramble(seed);
  }

  /** In [0, 1). */
  readonly next = (): number => {
    this.counter = (this.counter + 0x9e37_79b9) | 0;
    return (scramble(this.counter) >>> 0) / 0x1_0000_0000;
  };

  between(min: number, max: number): number {
    return min + this.next() * (max - min);
  }

  /** Both ends included. */
  integer(min: number, max: number): number {
    return Math.floor(this.between(min, max + 1));
  }

  chance(percent: number): boolean {
    return percent > 0 && this.next() * 100 < percent;
  }

  pick<T>(items: readonly T[]): T | undefined {
    return items[this.integer(0, items.length - 1)];
  }

  /** A generator of its own, so that how often one part draws changes nothing for another. */
  fork(): Random {
    return new Random(this.integer(0, 0xffff_ffff));
  }
}

export function scramble(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85eb_ca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2_ae35);
  return bits ^ (bits >>> 16);
}

import { fractionOf, nextCounter, scramble } from '../net/state/hash.ts';

/** A seeded generator: a counter, scrambled by MurmurHash3's finaliser. */
export class Random {
  counter: number;

  constructor(seed: number) {
    this.counter = scramble(seed);
  }

  /** In [0, 1). */
  readonly next = (): number => {
    this.counter = nextCounter(this.counter);
    return fractionOf(this.counter);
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

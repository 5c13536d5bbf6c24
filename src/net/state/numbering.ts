import type { Kind } from './kinds.ts';

/** Entries keep alive what has left the state. There may be this many, and they may come from this many bytes of saves. */
const SPARE_ENTRIES = 1000;
const SPARE_BYTES = 64 * 1024 * 1024;
const NO_KEYS: readonly Entry[] = [];

/** What is known of one string or container. It lasts from one save to the next. */
export class Entry {
  /** The last save that met it. Its number, its hash and its visit are of that save. */
  pass = 0;
  number = 0;
  hash = 0;
  visit = -1;
  kind: Kind | undefined = undefined;
  className: Entry | undefined = undefined;
  /** What an object was like. */
  keys = NO_KEYS;
  hadOnlyNumbers = false;
  /** Of a key: which line copies it. */
  site = -1;

  constructor(readonly value: unknown) {}
}

/**
 * Numbers the strings and containers of a state in the order in which they first appear. A state mostly holds the
 * same values in the same order as when it was last saved, so the next one is guessed, and seldom looked up.
 */
export class Numbering {
  /** Counts the saves. */
  pass = 0;
  /** By number. Those from `count` on are left from earlier saves. */
  readonly numbered: Entry[] = [];
  count = 0;
  /** Of all its saves together. */
  savedBytes = 0;
  private readonly entries = new Map<unknown, Entry>();
  private visits: Entry[] = [];
  private visitCount = 0;
  private lastVisits: Entry[] = [];
  private guessed = 0;

  /** Whether so much has left the state that a new numbering would be better. */
  get isWasteful(): boolean {
    const spare = this.entries.size - this.count;
    return spare > 3 * this.count + SPARE_ENTRIES || (spare > 0 && this.savedBytes > SPARE_BYTES);
  }

  begin(): void {
    [this.lastVisits, this.visits] = [this.visits, this.lastVisits];
    this.pass++;
    this.count = this.visitCount = this.guessed = 0;
  }

  /** The entry of the next value that the save meets. */
  visit(value: unknown): Entry {
    let entry = this.guessed < this.lastVisits.length ? this.lastVisits[this.guessed++] : undefined;
    if (entry === undefined || entry.value !== value) {
      entry = this.entryOf(value);
      // What followed a container last time will follow it again, wherever it has moved to.
      if (entry.pass === this.pass - 1 && entry.kind !== undefined) this.guessed = entry.visit + 1;
    }
    if (entry.pass !== this.pass) entry.visit = this.visitCount;
    this.visits[this.visitCount++] = entry;
    return entry;
  }

  has(value: unknown): boolean {
    return this.entries.has(value);
  }

  entryOf(value: unknown): Entry {
    let entry = this.entries.get(value);
    if (entry === undefined) {
      entry = new Entry(value);
      this.entries.set(value, entry);
    }
    return entry;
  }

  giveNumber(entry: Entry): void {
    entry.pass = this.pass;
    entry.number = this.count;
    this.numbered[this.count++] = entry;
  }
}

import type { PackedAction } from '../extras.ts';

/** For each seat: 4 s of a player who acts on every tick, and minutes of a person. */
export const KEPT_RECEIPTS = 256;
export const RECEIPT_WORDS = 3;

/** The last of a seat's actions that ran on one confirmed tick. */
export interface Receipt {
  readonly id: number;
  readonly tick: number;
}

/** Which actions have run. It travels with a snapshot, so a player who missed some ticks still learns of them. */
export class Receipts {
  private bySeat: Receipt[][] = [];

  /** Oldest first. */
  of(seat: number): readonly Receipt[] {
    return this.bySeat[seat] ?? [];
  }

  note(tick: number, actions: readonly PackedAction[]): void {
    for (const [at, { seat, id = 0 }] of actions.entries()) {
      // A repair confirms some ticks a second time.
      const isKnown = (this.of(seat).at(-1)?.tick ?? -1) >= tick;
      if (!isKnown && actions[at + 1]?.seat !== seat) this.add(seat, { id, tick });
    }
  }

  /** All those of the seats in a mask, and the last of every other. */
  toWords(seats: number): number[] {
    return this.bySeat.flatMap((receipts, seat) =>
      receipts.slice(seats & (1 << seat) ? 0 : -1).flatMap(({ id, tick }) => [seat, id, tick]),
    );
  }

  load(words: readonly number[], seatCount: number): void {
    this.bySeat = [];
    for (let at = 0; at + RECEIPT_WORDS <= words.length; at += RECEIPT_WORDS)
      if (words[at] >= 0 && words[at] < seatCount)
        this.add(words[at], { id: words[at + 1], tick: words[at + 2] });
  }

  private add(seat: number, receipt: Receipt): void {
    this.bySeat[seat] ??= [];
    if (this.bySeat[seat].push(receipt) > KEPT_RECEIPTS) this.bySeat[seat].shift();
  }
}

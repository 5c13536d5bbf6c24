/** A row of words for each of the last `capacity` ticks, in memory that is allocated once. */
export class TickRing {
  private readonly words: Int32Array;
  private readonly rows: (Int32Array | undefined)[];
  private readonly width: number;

  constructor(capacity: number, width: number) {
    this.words = new Int32Array(capacity * width);
    this.rows = new Array(capacity).fill(undefined);
    this.width = width;
  }

  at(tick: number): Int32Array {
    const row = tick % this.rows.length;
    this.rows[row] ??= this.words.subarray(row * this.width, (row + 1) * this.width);
    return this.rows[row];
  }
}

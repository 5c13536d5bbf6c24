/** A row of words for each of the last `capacity` ticks, in memory that is allocated once. */
export class TickRing {
  private readonly words: Int32Array;
  private readonly rows: (Int32Array | undefined)[];

  constructor(
    capacity: number,
    private readonly width: number,
  ) {
    this.words = new Int32Array(capacity * width);
    this.rows = new Array(capacity).fill(undefined);
  }

  at(tick: number): Int32Array {
    const row = tick % this.rows.length;
    this.rows[row] ??= this.words.subarray(row * this.width, (row + 1) * this.width);
    return this.rows[row];
  }
}

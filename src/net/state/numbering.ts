/**
 * Numbers the strings and containers of a state in the order in which they first appear. A state mostly holds the
 * same objects as when it was last saved, so a numbering is kept: until the first change, nothing is looked up.
 */
export class Numbering {
  private readonly values: unknown[] = [];
  private readonly numbers = new Map<unknown, number>();

  /** The number of `value` if it is among the first `count`. Otherwise it is given the number `count`. */
  numberOf(value: unknown, count: number): number {
    const { values, numbers } = this;
    if (count < values.length && values[count] === value) return count;
    const known = numbers.get(value);
    if (known !== undefined && known < count) return known;
    if (count < values.length) this.forgetFrom(count);
    values.push(value);
    numbers.set(value, count);
    return count;
  }

  private forgetFrom(count: number): void {
    const { values, numbers } = this;
    values.length = count;
    numbers.clear();
    for (let number = 0; number < count; number++) numbers.set(values[number], number);
  }
}

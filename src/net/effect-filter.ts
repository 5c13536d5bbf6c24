// A rollback runs ticks again, and they emit their effects again, often a little moved in place or time.
// Each effect of the new run is paired with one that the old run played, and only those left over are new.

interface Entry<Effect> {
  readonly effect: Effect;
  readonly tick: number;
  readonly keys: readonly unknown[];
}

/** Lets each effect through once, however often rollbacks run its tick. */
export class EffectFilter<Effect> {
  /** Played, and part of the present prediction. */
  private standing: Entry<Effect>[] = [];
  /** Played, and then rolled back. */
  private undone: Entry<Effect>[] = [];
  private waiting: Entry<Effect>[] = [];
  private lastTick = 0;

  /**
   * Two effects are the same if they are at most `maxShiftTicks` apart, and one of `keyMakers` gives both the same
   * key. The strictest comes first.
   */
  constructor(
    private readonly maxShiftTicks: number,
    private readonly keyMakers: readonly ((effect: Effect) => unknown)[],
  ) {}

  /** Takes the effects of a predicted step. A tick that does not follow the last one begins a rollback. */
  add(effects: readonly Effect[], tick: number): void {
    if (tick <= this.lastTick) {
      this.undone = this.undone.concat(this.standing.filter((entry) => entry.tick >= tick));
      this.standing = this.standing.filter((entry) => entry.tick < tick);
      this.waiting = this.waiting.filter((entry) => entry.tick < tick);
    }
    this.lastTick = tick;
    for (const effect of effects) this.waiting.push(this.entryOf(effect, tick));
  }

  /** Takes an effect that has been played ahead of its tick, so that it is not new when that comes. */
  addPlayed(effect: Effect, tick: number): void {
    this.undone.push(this.entryOf(effect, tick));
  }

  /** The effects to play. Call it when a rollback is over, so that strict pairs are all found before loose ones. */
  takeNew(confirmedTick: number): { readonly effect: Effect; readonly tick: number }[] {
    const { waiting } = this;
    if (waiting.length === 0) return waiting;
    let fresh = waiting;
    for (const key of this.keyMakers.keys()) fresh = fresh.filter((entry) => !this.pair(entry, key));
    const isRecent = ({ tick }: Entry<Effect>) => tick > confirmedTick - this.maxShiftTicks;
    this.standing = this.standing.concat(waiting).filter(isRecent);
    this.undone = this.undone.filter(isRecent);
    this.waiting = [];
    return fresh;
  }

  private entryOf(effect: Effect, tick: number): Entry<Effect> {
    return { effect, tick, keys: this.keyMakers.map((keyOf) => keyOf(effect)) };
  }

  private pair({ tick, keys }: Entry<Effect>, key: number): boolean {
    let nearest = -1;
    let nearestShift = this.maxShiftTicks + 1;
    for (const [at, other] of this.undone.entries()) {
      const shift = Math.abs(other.tick - tick);
      if (shift < nearestShift && other.keys[key] === keys[key]) [nearest, nearestShift] = [at, shift];
    }
    if (nearest >= 0) this.undone.splice(nearest, 1);
    return nearest >= 0;
  }
}

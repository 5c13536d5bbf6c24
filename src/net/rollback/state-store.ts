import type { AnySimulation } from '../game.ts';
import { type SavedState, saveState, sizeOf } from '../state/saved-state.ts';

/** What one store may hold, however large the state and however long the match. */
export const STORE_BYTES = 32 * 1024 * 1024;

/**
 * The states that a simulation had on its last `capacity` ticks, as far as they fit. A large state is kept only
 * on every 2nd, 4th or 8th tick and so on, so that the store still reaches `reachTicks` back.
 */
export class StateStore {
  bytes = 0;
  /** A power of two, so that peers whose states differ a little in size keep the same ticks. */
  stride = 1;
  private readonly states: (SavedState | undefined)[];
  private readonly ticks: Int32Array;
  /** Flat states that were let go. They are used again, so that a tick allocates nothing. */
  private readonly spares: SavedState[] = [];

  constructor(
    private readonly simulation: AnySimulation,
    capacity: number,
    private readonly reachTicks: number,
  ) {
    this.states = new Array(capacity).fill(undefined);
    this.ticks = new Int32Array(capacity);
  }

  /** Keeps the simulation's present state as that of `tick` and returns it, if that tick is one to keep. */
  save(tick: number): SavedState | undefined {
    const slot = tick % this.states.length;
    this.release(slot);
    if (tick % this.stride !== 0) return undefined;
    const saved = saveState(this.simulation, this.spares.pop());
    this.states[slot] = saved;
    this.ticks[slot] = tick;
    this.bytes += sizeOf(saved);
    for (let age = 1; this.bytes > STORE_BYTES; age++) this.release((slot + age) % this.states.length);
    this.stride = 1;
    while (sizeOf(saved) * this.reachTicks > STORE_BYTES * this.stride) this.stride *= 2;
    return saved;
  }

  /** Good until the store next changes. */
  at(tick: number): SavedState | null {
    const slot = tick % this.states.length;
    return (this.ticks[slot] === tick && this.states[slot]) || null;
  }

  /** The newest tick from `tick` down to `floor` that is kept, or else one less than `floor`. */
  latest(tick: number, floor: number): number {
    let found = tick;
    while (found >= floor && !this.at(found)) found--;
    return found;
  }

  forget(tick: number): void {
    if (this.at(tick)) this.release(tick % this.states.length);
  }

  clear(): void {
    for (let slot = 0; slot < this.states.length; slot++) this.release(slot);
  }

  private release(slot: number): void {
    const saved = this.states[slot];
    if (!saved) return;
    this.states[slot] = undefined;
    this.bytes -= sizeOf(saved);
    if (saved instanceof Int32Array) this.spares.push(saved);
  }
}

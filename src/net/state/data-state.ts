import { decode } from './decode.ts';
import { checksumOfEncoded, Encoder, explain } from './encode.ts';
import type { Kinds } from './kinds.ts';

export type Saved<State> = [tick: number, counter: number, state: State];

/** All that a game of ordinary data remembers, and the ways to keep it. */
export class DataState<State> {
  state = undefined as State;
  tick = 0;
  /** Of the random generator. */
  protected counter = 0;
  /** Whether the encoder has seen the state as it is now. */
  protected isEncoded = false;
  /** The same array each time, since the encoder knows a state by its objects. */
  private readonly saved = [0, 0, undefined] as Saved<State>;
  private readonly encoder: Encoder;

  constructor(private readonly kinds: Kinds) {
    this.encoder = new Encoder(kinds);
  }

  /** Throws, with its path, for any part of the state that would not come back. */
  save(): Uint8Array {
    return this.encode(null).slice();
  }

  /** Quicker, but it may take some ticks to find a getter or the like. */
  saveRoutinely(): Uint8Array {
    return this.encode(this.tick).slice();
  }

  load(bytes: Uint8Array): void {
    this.replace(decode(bytes, this.kinds) as Saved<State>);
  }

  /** Much quicker than `load`, above all if `other` has just been saved. */
  copyFrom(other: DataState<State>): void {
    if (!other.isEncoded) other.encode(other.tick);
    this.replace(other.encoder.copy() as Saved<State>);
  }

  checksum(saved = this.encode(this.tick)): number {
    return checksumOfEncoded(saved);
  }

  protected replace(saved: Saved<State>): void {
    [this.tick, this.counter, this.state] = saved;
    this.isEncoded = false;
    this.encoder.forget();
  }

  private encode(turn: number | null): Uint8Array {
    const { saved } = this;
    [saved[0], saved[1], saved[2]] = [this.tick, this.counter, this.state];
    this.isEncoded = false;
    try {
      const bytes = this.encoder.encode(saved, turn);
      this.isEncoded = true;
      return bytes;
    } catch (error) {
      throw explain(error, this.state);
    }
  }
}

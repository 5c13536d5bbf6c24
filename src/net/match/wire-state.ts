// A state as one message carries it. A small flat state goes as its words, and any other as compressed bytes.

import { type AnySimulation, isFlat } from '../game.ts';
import { bytesOf, loadBytes, type SavedState, sizeOf } from '../state/saved-state.ts';
import { MalformedMessage } from '../wire/bits.ts';
import { MAX_INLINE_BYTES } from '../wire/messages.ts';
import { compress, expand } from './large-messages.ts';

/** A message of more than a few datagrams seldom arrives whole on the lossy channel. */
const MAX_COMPRESSED_BYTES = 6000;

export const goesAsWords = (simulation: AnySimulation): boolean =>
  isFlat(simulation) && simulation.state.byteLength <= MAX_INLINE_BYTES;

/** Null if the state is too large for one message. */
export function inlineState(saved: SavedState): number[] | Uint8Array | null {
  if (sizeOf(saved) > MAX_INLINE_BYTES) return null;
  if (saved instanceof Int32Array) return Array.from(saved);
  const compressed = compress(saved.bytes);
  return compressed.length <= MAX_COMPRESSED_BYTES ? compressed : null;
}

export function inlineBytes(state: readonly number[] | Uint8Array): Uint8Array {
  return state instanceof Uint8Array ? expand(state, MAX_INLINE_BYTES) : bytesOf(Int32Array.from(state));
}

/** Runs a game's code on a stranger's state, and blames the stranger for whatever it throws. */
export function distrust<T>(work: () => T): T {
  try {
    return work();
  } catch (cause) {
    throw new MalformedMessage('the state does not fit the game', { cause });
  }
}

export function loadForeign<S extends AnySimulation>(simulation: S, bytes: Uint8Array): S {
  distrust(() => loadBytes(simulation, bytes));
  return simulation;
}

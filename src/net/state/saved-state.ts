// The only code that tells a flat simulation from an engine's. Everything else saves, loads and compares here.

import {
  type AnySimulation,
  type EngineSimulation,
  isFlat,
  MAX_STATE_BYTES,
  type Simulation,
} from '../game.ts';
import { showValue } from '../show-value.ts';
import { tooLarge } from './byte-writer.ts';
import { DataState } from './data-state.ts';
import { compareData, type FieldDifference, type FieldValue, listFields } from './fields.ts';
import { hashBytes } from './hash.ts';

/** A copy of a flat state's words, or an engine's bytes with their checksum. */
export type SavedState = Int32Array | { readonly bytes: Uint8Array; readonly checksum: number };

export const MAX_REPORTED_FIELDS = 64;

/** A flat state is copied into `spare` if there is one, so that it costs no allocation. */
export function saveState(simulation: AnySimulation, spare?: SavedState): SavedState {
  if (isFlat(simulation)) {
    const words = spare instanceof Int32Array ? spare : new Int32Array(simulation.state.length);
    words.set(simulation.state);
    return words;
  }
  if (!(simulation instanceof DataState)) return saveBytes(simulation);
  const bytes = simulation.saveRoutinely();
  return { bytes, checksum: simulation.checksum(bytes) };
}

/** The same, but it searches all of a state of ordinary data for what would not come back. */
export function saveStrictly(simulation: AnySimulation, spare?: SavedState): SavedState {
  return isFlat(simulation) ? saveState(simulation, spare) : saveBytes(simulation);
}

function saveBytes(simulation: EngineSimulation): SavedState {
  const saved = simulation.save();
  if (!(saved instanceof Uint8Array))
    throw new TypeError(`save() must return a Uint8Array, not ${showValue(saved)}.`);
  if (saved.length > MAX_STATE_BYTES) throw tooLarge();
  // An engine may hand out a view of its own memory, or take over the bytes that it is given to load.
  const bytes = new Uint8Array(saved);
  return { bytes, checksum: (simulation.checksum?.(saved) ?? hashBytes(bytes)) >>> 0 };
}

export function loadState(simulation: AnySimulation, saved: SavedState): void {
  if (saved instanceof Int32Array) (simulation as Simulation).state.set(saved);
  else loadBytes(simulation, saved.bytes);
}

/** `saved` spares an engine the work, if the present state of `from` has just been saved. */
export function copyState(to: AnySimulation, from: AnySimulation, saved?: SavedState): void {
  if (isFlat(to)) to.state.set((from as Simulation).state);
  else if (to instanceof DataState) to.copyFrom(from as typeof to);
  else loadState(to, saved ?? saveState(from));
}

/** Takes what `bytesOf` gave. Throws if the bytes are not of this game. */
export function loadBytes(simulation: AnySimulation, bytes: Uint8Array): void {
  if (!isFlat(simulation)) simulation.load(new Uint8Array(bytes));
  else if (bytes.length === simulation.state.byteLength) bytesOf(simulation.state).set(bytes);
  else throw new RangeError(`The state has ${simulation.state.byteLength} bytes, not ${bytes.length}.`);
}

export function bytesOf(saved: SavedState): Uint8Array {
  return saved instanceof Int32Array
    ? new Uint8Array(saved.buffer, saved.byteOffset, saved.byteLength)
    : saved.bytes;
}

export function sizeOf(saved: SavedState): number {
  return saved instanceof Int32Array ? saved.byteLength : saved.bytes.length;
}

/** Unsigned. `saved` spares an engine the work, if its present state has just been saved. */
export function checksumOf(simulation: AnySimulation, saved?: SavedState): number {
  if (isFlat(simulation)) return simulation.checksum() >>> 0;
  return ((saved ?? saveState(simulation)) as Exclude<SavedState, Int32Array>).checksum;
}

export function sameState(left: SavedState, right: SavedState): boolean {
  if (left instanceof Int32Array) return sameWords(left, right as Int32Array);
  return left.checksum === (right as typeof left).checksum;
}

export function sameWords(ours: Int32Array, theirs: Int32Array): boolean {
  for (let at = 0; at < ours.length; at++) if (ours[at] !== theirs[at]) return false;
  return true;
}

/** A simulation's state, by name. */
export function fieldsOf(simulation: AnySimulation): Record<string, FieldValue> {
  if (!isFlat(simulation)) return listFields(simulation.inspect?.() ?? { bytes: simulation.save() });
  return Object.fromEntries(Array.from(simulation.state, (word, at) => [simulation.describe(at), word]));
}

/** The first fields in which two simulations of one game differ. Bytes stand in for what `inspect` leaves out, if wanted. */
export function differingFields(
  left: AnySimulation,
  right: AnySimulation,
  limit = MAX_REPORTED_FIELDS,
  wantsBytes = true,
): FieldDifference[] {
  if (!isFlat(left)) {
    const other = right as typeof left;
    const named = compareData(left.inspect?.(), other.inspect?.(), limit);
    return named.length > 0 || (left.inspect && !wantsBytes)
      ? named
      : compareData({ bytes: left.save() }, { bytes: other.save() }, limit);
  }
  const [ours, theirs] = [left.state, (right as Simulation).state];
  const fields = [];
  for (let at = 0; at < ours.length && fields.length < limit; at++)
    if (ours[at] !== theirs[at]) fields.push({ field: left.describe(at), left: ours[at], right: theirs[at] });
  return fields;
}

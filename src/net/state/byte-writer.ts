// Writes the parts of the format that hold no other value. Each function returns a hash of what it wrote.

import { MAX_STATE_BYTES } from '../game.ts';
import { CHECKSUM_BYTES, Tag, TYPED_ARRAYS } from './data-format.ts';
import { addWord, hashBytes } from './hash.ts';
import type { Kind } from './kinds.ts';
import type { Entry } from './numbering.ts';

/** The high word of the one NaN that is written. Processors disagree on the bits of theirs. */
const NAN_HIGH_WORD = 0x7ff8_0000;
const NAN_32 = 0x7fc0_0000;
const { Reference: REFERENCE, Integer: INTEGER, Float: FLOAT } = Tag;
/** A reference to a key, and a float. */
const MAX_FIELD_BYTES = 15;
const hasOwn = Object.prototype.hasOwnProperty;
const FLOAT_HASH = addWord(0, Tag.Float);
const INTEGER_HASH = addWord(0, Tag.Integer);

/**
 * Shared by every save, which so allocates little but its result. Unused pages cost no memory.
 * A byte that is written past the end is dropped, and `finish` then refuses the state.
 */
const bytes = new Uint8Array(MAX_STATE_BYTES);
const view = new DataView(bytes.buffer);
const output = { at: 0 };

export function tooLarge(): RangeError {
  return new RangeError(`The state is larger than the limit of ${MAX_STATE_BYTES / 1024 / 1024} MB.`);
}

export function begin(): void {
  output.at = CHECKSUM_BYTES;
}

/** The result is good until the next `begin`. */
export function finish(checksum: number): Uint8Array {
  reserve(0);
  view.setInt32(0, checksum, true);
  return bytes.subarray(0, output.at);
}

export function reserve(length: number): void {
  if (output.at + length > MAX_STATE_BYTES) throw tooLarge();
}

export function writeTag(tag: number): number {
  bytes[output.at++] = tag;
  return addWord(0, tag);
}

export function writeHead(tag: number, count: number): number {
  writeCounted(tag, count);
  return addWord(addWord(0, tag), count);
}

export function writeCounted(tag: number, count: number): void {
  bytes[output.at] = tag;
  output.at = writeCount(count, output.at + 1);
}

function writeCount(count: number, start: number): number {
  let at = start;
  let rest = count;
  for (; rest >>> 7 !== 0; rest >>>= 7) bytes[at++] = rest | 0x80;
  bytes[at] = rest;
  return at + 1;
}

const isInteger = (value: number) => (value | 0) === value && (value !== 0 || 1 / value > 0);
const hashFloat = (at: number) =>
  addWord(addWord(FLOAT_HASH, view.getInt32(at, true)), view.getInt32(at + 4, true));

export function writeNumber(value: number): number {
  if (isInteger(value)) {
    const zigzag = (value << 1) ^ (value >> 31);
    writeCounted(Tag.Integer, zigzag);
    return addWord(INTEGER_HASH, zigzag);
  }
  reserve(9);
  const { at } = output;
  output.at = at + 9;
  bytes[at] = Tag.Float;
  if (Number.isNaN(value)) writeNan(at + 1, 8);
  else view.setFloat64(at + 1, value, true);
  return hashFloat(at + 1);
}

/**
 * Most of a state is objects that hold only numbers, and have the keys that they had before. This writes one
 * in a single loop, and sets its entry's hash. For any other it writes nothing and returns false.
 */
export function writeNumbersObject(
  object: Record<string, unknown>,
  entry: Entry,
  className?: Entry,
): boolean {
  const { keys, pass } = entry;
  if (output.at + (keys.length + 1) * MAX_FIELD_BYTES > MAX_STATE_BYTES) return false;
  const { tag } = entry.kind as Kind;
  bytes[output.at] = tag;
  let at = writeCount(keys.length, output.at + 1);
  let hash = addWord(addWord(0, tag), keys.length);
  if (className !== undefined) {
    if (className.pass !== pass) return false;
    bytes[at] = REFERENCE;
    at = writeCount(className.number, at + 1);
    hash = addWord(hash, className.hash);
  }
  let count = 0;
  for (const name in object) {
    if (count === keys.length || !hasOwn.call(object, name)) return false;
    const key = keys[count++];
    const value = object[name];
    if (key.value !== name || key.pass !== pass || typeof value !== 'number' || Number.isNaN(value))
      return false;
    bytes[at] = REFERENCE;
    at = writeCount(key.number, at + 1);
    hash = addWord(hash, key.hash);
    if (isInteger(value)) {
      const zigzag = (value << 1) ^ (value >> 31);
      bytes[at] = INTEGER;
      at = writeCount(zigzag, at + 1);
      hash = addWord(hash, addWord(INTEGER_HASH, zigzag));
    } else {
      bytes[at] = FLOAT;
      view.setFloat64(at + 1, value, true);
      hash = addWord(hash, hashFloat(at + 1));
      at += 9;
    }
  }
  if (count < keys.length) return false;
  output.at = at;
  entry.hash = hash;
  return true;
}

function writeNan(at: number, size: number): void {
  view.setInt32(at, 0);
  view.setInt32(at + size - 4, size === 4 ? NAN_32 : NAN_HIGH_WORD, true);
}

export function writeString(text: string): number {
  reserve(text.length);
  let hash = writeHead(Tag.String, text.length);
  let { at } = output;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    at = writeCount(unit, at);
    hash = addWord(hash, unit);
  }
  output.at = at;
  return hash;
}

export function writeTypedArray(array: Float64Array, tag: number): number {
  const { buffer, byteOffset, byteLength, BYTES_PER_ELEMENT: size } = array;
  const hash = writeHead(tag, byteLength);
  reserve(byteLength);
  const start = output.at;
  bytes.set(new Uint8Array(buffer, byteOffset, byteLength), start);
  output.at += byteLength;
  if (TYPED_ARRAYS[tag - Tag.TypedArray].name.startsWith('Float'))
    for (let index = 0; index < array.length; index++)
      if (Number.isNaN(array[index])) writeNan(start + index * size, size);
  return addWord(hash, hashBytes(bytes.subarray(start, output.at)));
}

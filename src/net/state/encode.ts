import { spell } from '../check.ts';
import { MAX_STATE_BYTES } from '../game.ts';
import { CHECKSUM_BYTES, MAX_DEPTH, Tag, TYPED_ARRAYS } from './data-format.ts';
import { pathTo } from './fields.ts';
import { addWord, hashBytes } from './hash.ts';
import { Numbering } from './numbering.ts';

/** The most that a tag and a count or a float take. */
const HEAD_BYTES = 9;
/** The high word of the one NaN that is written. Processors disagree on the bits of theirs. */
const NAN_HIGH_WORD = 0x7ff8_0000;
const NAN_64 = BigInt(NAN_HIGH_WORD) << 32n;
const NAN_32 = 0x7fc0_0000;
const KEY_SLOTS = 128;
/** V8 drops this check in a `for...in` loop, but not `Object.hasOwn`. */
const hasOwn = Object.prototype.hasOwnProperty;

/** Shared by every call, so that saving a state allocates little but its result. Unused pages cost no memory. */
const bytes = new Uint8Array(MAX_STATE_BYTES + HEAD_BYTES);
const view = new DataView(bytes.buffer);

/** Its `cause` is the value that cannot be encoded. */
class Refusal extends Error {}

/**
 * Each `write` returns a hash of the value, which takes no notice of which parts are shared. A state may point
 * to a constant of its module, and after a rollback it points to a copy; the two must still count as equal.
 */
class Encoder {
  at = CHECKSUM_BYTES;
  private readonly numbering: Numbering;
  private readonly hashes: number[] = [];
  /** Objects mostly have the keys of the last one at their depth, whose numbers then need no looking up. */
  private readonly lastKeys: string[] = new Array(KEY_SLOTS).fill('');
  private readonly lastKeyNumbers: number[] = new Array(KEY_SLOTS).fill(0);

  constructor(numbering: Numbering) {
    this.numbering = numbering;
  }

  write(value: unknown, depth: number): number {
    if (typeof value === 'number') return this.number(value);
    if (typeof value === 'boolean') return this.tag(value ? Tag.True : Tag.False);
    if (value === null || value === undefined) return this.tag(value === null ? Tag.Null : Tag.Undefined);
    if (typeof value === 'bigint') return addWord(this.tag(Tag.BigInt), this.write(String(value), depth));

    const number = this.numbering.numberOf(value, this.hashes.length);
    if (number < this.hashes.length) return this.reference(number);
    // Until a container is finished, its depth stands for it in any cycle that leads back to it.
    this.hashes.push(depth);
    const hash = typeof value === 'string' ? this.string(value) : this.container(value as object, depth + 1);
    this.hashes[number] = hash;
    return hash;
  }

  private reference(number: number): number {
    this.reserve(HEAD_BYTES);
    bytes[this.at++] = Tag.Reference;
    this.count(number);
    return this.hashes[number];
  }

  private key(key: string, slot: number): number {
    if (this.lastKeys[slot] === key && key !== '') return this.reference(this.lastKeyNumbers[slot]);
    this.lastKeys[slot] = key;
    this.lastKeyNumbers[slot] = this.numbering.numberOf(key, this.hashes.length);
    return this.write(key, 0);
  }

  private number(value: number): number {
    if ((value | 0) === value && (value !== 0 || 1 / value > 0))
      return this.head(Tag.Integer, (value << 1) ^ (value >> 31));
    const hash = this.tag(Tag.Float);
    const { at } = this;
    this.at += 8;
    if (Number.isNaN(value)) view.setBigInt64(at, NAN_64, true);
    else view.setFloat64(at, value, true);
    return addWord(addWord(hash, view.getInt32(at, true)), view.getInt32(at + 4, true));
  }

  private string(text: string): number {
    let hash = this.head(Tag.String, text.length);
    for (let index = 0; index < text.length; index++) {
      this.reserve(HEAD_BYTES);
      this.count(text.charCodeAt(index));
      hash = addWord(hash, text.charCodeAt(index));
    }
    return hash;
  }

  private container(value: object, depth: number): number {
    if (depth > MAX_DEPTH) throw new RangeError(`A state may be nested at most ${MAX_DEPTH} deep.`);
    if (Array.isArray(value)) return this.array(value, depth);
    const prototype = Object.getPrototypeOf(value);
    if (prototype === Object.prototype)
      return this.object(value as Record<string, unknown>, Tag.Object, depth);
    // A test runner may load the game in another realm, which has classes of its own.
    if (typeof value === 'object' && (prototype === null || Object.getPrototypeOf(prototype) === null))
      return this.object(value as Record<string, unknown>, prototype ? Tag.Object : Tag.BareObject, depth);
    const kind = prototype?.constructor?.name;
    if (kind === 'Map' || kind === 'Set') return this.collection(value as Map<unknown, unknown>, kind, depth);
    const type = TYPED_ARRAYS.findIndex(({ name }) => name === kind);
    if (type >= 0) return this.typedArray(value as Float64Array, type);
    throw new Refusal('', { cause: value });
  }

  private array(items: readonly unknown[], depth: number): number {
    let hash = this.head(Tag.Array, items.length);
    for (let index = 0; index < items.length; index++) {
      const item = items[index];
      hash = addWord(
        hash,
        item !== undefined || index in items ? this.write(item, depth) : this.tag(Tag.Hole),
      );
    }
    return hash;
  }

  private object(object: Record<string, unknown>, tag: number, depth: number): number {
    let hash = this.head(tag, Object.keys(object).length);
    let slot = 16 * depth;
    // V8 reads a field by its position in this form of loop, and in no other.
    for (const key in object) {
      if (!hasOwn.call(object, key)) continue;
      hash = addWord(hash, this.key(key, slot++ % KEY_SLOTS));
      const value = object[key];
      hash = addWord(hash, typeof value === 'number' ? this.number(value) : this.write(value, depth));
    }
    return hash;
  }

  private collection(items: Map<unknown, unknown>, kind: 'Map' | 'Set', depth: number): number {
    let hash = this.head(Tag[kind], items.size);
    items.forEach((value, key) => {
      hash = addWord(hash, this.write(key, depth));
      if (kind === 'Map') hash = addWord(hash, this.write(value, depth));
    });
    return hash;
  }

  private typedArray(array: Float64Array, type: number): number {
    const { buffer, byteOffset, byteLength, BYTES_PER_ELEMENT: size } = array;
    const hash = this.head(Tag.TypedArray + type, byteLength);
    this.reserve(byteLength);
    const start = this.at;
    bytes.set(new Uint8Array(buffer, byteOffset, byteLength), start);
    this.at += byteLength;
    if (TYPED_ARRAYS[type].name.startsWith('Float')) {
      for (let index = 0; index < array.length; index++) {
        if (!Number.isNaN(array[index])) continue;
        view.setInt32(start + index * size, 0);
        view.setInt32(start + (index + 1) * size - 4, size === 4 ? NAN_32 : NAN_HIGH_WORD, true);
      }
    }
    return addWord(hash, hashBytes(bytes.subarray(start, this.at)));
  }

  private tag(tag: number): number {
    this.reserve(HEAD_BYTES);
    bytes[this.at++] = tag;
    return addWord(0, tag);
  }

  private head(tag: number, count: number): number {
    const hash = this.tag(tag);
    this.count(count);
    return addWord(hash, count);
  }

  private count(count: number): void {
    let rest = count;
    for (; rest >>> 7 !== 0; rest >>>= 7) bytes[this.at++] = rest | 0x80;
    bytes[this.at++] = rest;
  }

  private reserve(length: number): void {
    if (this.at + length > MAX_STATE_BYTES + HEAD_BYTES) throw tooLarge();
  }
}

export function tooLarge(): RangeError {
  return new RangeError(`The state is larger than the limit of ${MAX_STATE_BYTES / 1024 / 1024} MB.`);
}

/** The same bytes on every engine. If part of `value` is not ordinary data, the error gives its path in `named`. */
export function encode(value: unknown, named: unknown = value, numbering = new Numbering()): Uint8Array {
  const encoder = new Encoder(numbering);
  try {
    const checksum = encoder.write(value, 0);
    view.setInt32(0, checksum, true);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new TypeError(
      `${pathTo(error.cause, named) || 'A part of the state'} is ${spell(error.cause)}, which a rollback cannot bring back. ` +
        'Use plain objects, arrays, Maps, Sets, typed arrays, strings and numbers.',
    );
  }
  return bytes.slice(0, encoder.at);
}

export function checksumOfEncoded(encoded: Uint8Array): number {
  return new DataView(encoded.buffer, encoded.byteOffset).getUint32(0, true);
}

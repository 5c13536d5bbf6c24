import { CHECKSUM_BYTES, MAX_DEPTH, Tag, TYPED_ARRAYS } from './data-format.ts';

const CONSTANTS = [undefined, null, false, true];
/** Parsing digits takes time that grows faster than their number. */
const MAX_BIGINT_DIGITS = 100_000;

const malformed = () => new RangeError('The bytes are not a saved state.');

/** The bytes may be a stranger's, so no length is believed that they are too short to hold. */
class Decoder {
  at = CHECKSUM_BYTES;
  private readonly bytes: Uint8Array;
  private readonly view: DataView;
  private readonly numbered: unknown[] = [];

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  read(depth: number): unknown {
    const tag = this.bytes[this.skip(1)];
    if (tag <= Tag.True) return CONSTANTS[tag];
    if (depth > MAX_DEPTH + 1) throw malformed();
    switch (tag) {
      case Tag.Integer: {
        const zigzag = this.count();
        return (zigzag >>> 1) ^ -(zigzag & 1);
      }
      case Tag.Float:
        return this.view.getFloat64(this.skip(8), true);
      case Tag.BigInt:
        return this.bigInt(depth + 1);
      case Tag.String:
        return this.string();
      case Tag.Reference:
        return this.numbered[this.count()];
      case Tag.Array:
        return this.array(depth + 1);
      case Tag.Object:
      case Tag.BareObject:
        return this.object(tag === Tag.Object ? {} : Object.create(null), depth + 1);
      case Tag.Map: {
        const map = this.keep(new Map());
        for (let left = this.count(); left > 0; left--) map.set(this.read(depth + 1), this.read(depth + 1));
        return map;
      }
      case Tag.Set: {
        const set = this.keep(new Set());
        for (let left = this.count(); left > 0; left--) set.add(this.read(depth + 1));
        return set;
      }
      default:
        return this.typedArray(tag - Tag.TypedArray);
    }
  }

  private bigInt(depth: number): bigint {
    const digits = this.read(depth);
    if (typeof digits !== 'string' || digits.length > MAX_BIGINT_DIGITS || !/^-?\d+$/.test(digits))
      throw malformed();
    return BigInt(digits);
  }

  private string(): string {
    let text = '';
    for (let left = this.count(); left > 0; left--) text += String.fromCharCode(this.count());
    return this.keep(text);
  }

  private array(depth: number): unknown[] {
    const items = this.keep<unknown[]>([]);
    for (let left = this.count(); left > 0; left--) {
      if (this.bytes[this.at] !== Tag.Hole) items.push(this.read(depth));
      else {
        this.skip(1);
        items.length++;
      }
    }
    return items;
  }

  private object(object: Record<string, unknown>, depth: number): object {
    this.keep(object);
    for (let left = this.count(); left > 0; left--) {
      const key = this.read(depth);
      if (typeof key !== 'string') throw malformed();
      const value = this.read(depth);
      if (key !== '__proto__') object[key] = value;
      else
        Object.defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true });
    }
    return object;
  }

  private typedArray(type: number): unknown {
    const Type = TYPED_ARRAYS[type];
    const length = this.count();
    if (!Type || length % Type.BYTES_PER_ELEMENT !== 0) throw malformed();
    const { buffer } = new Uint8Array(this.bytes.subarray(this.skip(length), this.at));
    return this.keep(new Type(buffer));
  }

  private keep<T>(value: T): T {
    this.numbered.push(value);
    return value;
  }

  private count(): number {
    let count = 0;
    for (let shift = 0; shift < 32; shift += 7) {
      const byte = this.bytes[this.skip(1)];
      count |= (byte & 0x7f) << shift;
      if (byte < 0x80) return count >>> 0;
    }
    throw malformed();
  }

  /** Returns where the skipped bytes begin. */
  private skip(length: number): number {
    const start = this.at;
    this.at += length;
    if (this.at > this.bytes.length) throw malformed();
    return start;
  }
}

/** The other half of `encode`. Throws a `RangeError` for bytes that it could not have written. */
export function decode(bytes: Uint8Array): unknown {
  const decoder = new Decoder(bytes);
  const value = decoder.read(0);
  if (decoder.at !== bytes.length) throw malformed();
  return value;
}

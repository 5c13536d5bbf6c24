import { showValue } from '../show-value.ts';
import { CHECKSUM_BYTES, Tag, TYPED_ARRAYS } from './data-format.ts';
import { isKeyed, type Kinds, NO_CLASSES } from './kinds.ts';

const CONSTANTS = [undefined, null, false, true];
/** Parsing digits takes time that grows faster than their number. */
const MAX_BIGINT_DIGITS = 100_000;

const malformed = () => new RangeError('The bytes are not a saved state.');

/** A container whose parts are still to be read. */
interface Frame {
  readonly container: object;
  readonly tag: number;
  left: number;
  /** In a Map, the key that waits for its value. */
  key: unknown;
}

/** The bytes may be a stranger's, so no length is believed that they are too short to hold. */
class Decoder {
  at = CHECKSUM_BYTES;
  private readonly view: DataView;
  private readonly numbered: unknown[] = [];
  /** In place of recursion, so that a state may be of any depth. */
  private readonly stack: Frame[] = [];

  constructor(
    private readonly bytes: Uint8Array,
    private readonly kinds: Kinds,
  ) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  readAll(): unknown {
    const { stack } = this;
    const root = this.read();
    while (stack.length > 0) {
      const frame = stack[stack.length - 1];
      if (frame.left === 0) stack.pop();
      else this.readPart(frame);
    }
    return root;
  }

  /** A container comes back empty, with its frame on the stack. */
  private read(): unknown {
    const tag = this.bytes[this.skip(1)];
    if (tag <= Tag.True) return CONSTANTS[tag];
    switch (tag) {
      case Tag.Integer: {
        const zigzag = this.count();
        return (zigzag >>> 1) ^ -(zigzag & 1);
      }
      case Tag.Float:
        return this.view.getFloat64(this.skip(8), true);
      case Tag.BigInt:
        return this.bigInt();
      case Tag.String:
        return this.string();
      case Tag.Reference:
        return this.numbered[this.count()];
      case Tag.Array:
        return this.open(this.keep([]), tag, this.count());
      case Tag.Object:
        return this.open(this.keep({}), tag, this.count());
      case Tag.BareObject:
        return this.open(this.keep(Object.create(null)), tag, this.count());
      case Tag.Instance:
        return this.instance();
      case Tag.Map:
        return this.open(this.keep(new Map()), tag, 2 * this.count());
      case Tag.Set:
        return this.open(this.keep(new Set()), tag, this.count());
      default:
        return this.typedArray(tag - Tag.TypedArray);
    }
  }

  private open(container: object, tag: number, left: number): object {
    if (left > 0) this.stack.push({ container, tag, left, key: undefined });
    return container;
  }

  private readPart(frame: Frame): void {
    const { container, tag } = frame;
    frame.left--;
    if (isKeyed(tag)) this.readField(container as Record<string, unknown>, tag);
    else if (tag === Tag.Set) (container as Set<unknown>).add(this.read());
    else if (tag === Tag.Map && frame.left % 2 === 1) frame.key = this.read();
    else if (tag === Tag.Map) (container as Map<unknown, unknown>).set(frame.key, this.read());
    else if (this.bytes[this.at] !== Tag.Hole) (container as unknown[]).push(this.read());
    else {
      this.skip(1);
      (container as unknown[]).length++;
    }
  }

  private readField(object: Record<string, unknown>, tag: number): void {
    const key = this.text();
    const value = this.read();
    // Assigning might call a setter.
    if (tag === Tag.Instance ? key in object : key === '__proto__')
      Object.defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true });
    else object[key] = value;
  }

  private instance(): object {
    const number = this.numbered.push(undefined) - 1;
    const left = this.count();
    const name = this.text();
    const kind = this.kinds.named(name);
    if (!kind)
      throw new RangeError(
        `The bytes hold an instance of ${showValue(name)}, which is not among the classes.`,
      );
    this.numbered[number] = Object.create(kind.prototype);
    return this.open(this.numbered[number] as object, Tag.Instance, left);
  }

  private bigInt(): bigint {
    const digits = this.text();
    if (digits.length > MAX_BIGINT_DIGITS || !/^-?\d+$/.test(digits)) throw malformed();
    return BigInt(digits);
  }

  /** A value that must be a string. */
  private text(): string {
    const tag = this.bytes[this.skip(1)];
    const text = tag === Tag.String ? this.string() : tag === Tag.Reference && this.numbered[this.count()];
    if (typeof text !== 'string') throw malformed();
    return text;
  }

  private string(): string {
    let text = '';
    for (let left = this.count(); left > 0; left--) text += String.fromCharCode(this.count());
    return this.keep(text);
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
export function decode(bytes: Uint8Array, kinds = NO_CLASSES): unknown {
  const decoder = new Decoder(bytes, kinds);
  const value = decoder.readAll();
  if (decoder.at !== bytes.length) throw malformed();
  return value;
}

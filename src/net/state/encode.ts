import { showValue } from '../show-value.ts';
import {
  begin,
  finish,
  reserve,
  writeCounted,
  writeHead,
  writeNumber,
  writeNumbersObject,
  writeString,
  writeTag,
  writeTypedArray,
} from './byte-writer.ts';
import { Links } from './copy.ts';
import { Tag } from './data-format.ts';
import { pathTo } from './fields.ts';
import { addWord } from './hash.ts';
import { isKeyed, type Kind, type Kinds, NO_CLASSES } from './kinds.ts';
import { type Entry, Numbering } from './numbering.ts';
import { Refusal, refuseHiddenParts, refuseOverlaps } from './refusal.ts';

/** Well within every engine's stack. What lies deeper is written without recursion. */
const MAX_RECURSION = 200;
/** A routine save searches one container in this many for hidden parts, and takes each in its turn. */
const SEARCH_INTERVAL = 64;
/** V8 drops this check in a `for...in` loop, but not `Object.hasOwn`. */
const hasOwn = Object.prototype.hasOwnProperty;
const HOLE = Symbol();

type Fields = Record<string, unknown>;

/** A container that is being written without recursion. */
interface Frame {
  readonly entry: Entry;
  /** An object's values, an array itself, or all that a collection holds. */
  readonly parts: readonly unknown[];
  at: number;
  hash: number;
}

/**
 * Writes one state again and again. Each `write` returns a hash of the value, which takes no notice of which parts
 * are shared: a state may point to a constant of its module, and after a rollback it points to a copy.
 */
export class Encoder {
  private numbering = new Numbering();
  private readonly links = new Links();
  /** By depth. A new object mostly has the keys of the one before it. */
  private recentKeys: (readonly Entry[])[] = [];
  private typedArrays: ArrayBufferView[] = [];
  /** Null to search every container. */
  private turn: number | null = null;

  constructor(private readonly kinds: Kinds) {}

  /**
   * The same bytes on every engine, good until anything is next encoded. Throws a `Refusal` for what would be lost.
   * A routine save gives a `turn` that counts up, and may take 64 turns to find a part that is hidden.
   */
  encode(value: unknown, turn: number | null = null): Uint8Array {
    if (this.numbering.isWasteful) this.forget();
    this.numbering.begin();
    this.links.clear();
    this.turn = turn;
    this.typedArrays = [];
    begin();
    const checksum = this.write(value, 0, -1, 0);
    if ((turn ?? 0) % SEARCH_INTERVAL === 0) refuseOverlaps(this.typedArrays);
    const bytes = finish(checksum);
    this.numbering.savedBytes += bytes.length;
    return bytes;
  }

  /** A copy of the container that was last encoded, which must not have changed since. */
  copy(): unknown {
    return this.links.copy(this.numbering);
  }

  forget(): void {
    if (this.numbering.pass === 0) return;
    this.numbering = new Numbering();
    this.recentKeys = [];
  }

  /** `owner` and `place` say where the value is, for `Links`. */
  private write(value: unknown, depth: number, owner: number, place: number): number {
    if (typeof value === 'string') return this.string(this.numbering.visit(value));
    if (typeof value !== 'object' || value === null) return this.primitive(value);
    const entry = this.numbering.visit(value);
    const isNew = this.open(entry, depth);
    if (owner >= 0) this.links.add(owner, place, entry.number);
    if (!isNew) return entry.hash;
    const { tag } = entry.kind as Kind;
    if (depth >= MAX_RECURSION) entry.hash = this.deep(entry, depth);
    else if (isKeyed(tag)) entry.hash = this.object(value as Fields, entry, depth + 1);
    else if (tag === Tag.Array) entry.hash = this.array(value as unknown[], entry.number, depth + 1);
    else if (tag === Tag.Map || tag === Tag.Set)
      entry.hash = this.collection(value as Set<unknown>, tag, depth + 1);
    else entry.hash = this.typedArray(value as Float64Array, tag);
    return entry.hash;
  }

  private primitive(value: unknown): number {
    if (typeof value === 'number') return writeNumber(value);
    if (typeof value === 'boolean') return writeTag(value ? Tag.True : Tag.False);
    if (value === null || value === undefined) return writeTag(value === null ? Tag.Null : Tag.Undefined);
    if (typeof value === 'bigint') return addWord(writeTag(Tag.BigInt), this.write(String(value), 0, -1, 0));
    if (value === HOLE) return writeTag(Tag.Hole);
    throw new Refusal(value, '', showValue(value));
  }

  private string(entry: Entry): number {
    if (entry.pass === this.numbering.pass) writeCounted(Tag.Reference, entry.number);
    else {
      this.numbering.giveNumber(entry);
      entry.hash = writeString(entry.value as string);
    }
    return entry.hash;
  }

  /** Numbers a container, or writes a reference and returns false if it has been met. */
  private open(entry: Entry, depth: number): boolean {
    if (entry.pass === this.numbering.pass) {
      writeCounted(Tag.Reference, entry.number);
      return false;
    }
    this.numbering.giveNumber(entry);
    // Until a container is finished, its depth stands for it in any cycle that leads back to it.
    entry.hash = depth;
    const isSearched = this.turn === null || (entry.number + this.turn) % SEARCH_INTERVAL === 0;
    if (entry.kind === undefined || isSearched) this.examine(entry, isSearched);
    return true;
  }

  private examine(entry: Entry, isSearched: boolean): void {
    const value = entry.value as object;
    reserve(0);
    entry.kind = this.kinds.of(value);
    if (!entry.kind) throw new Refusal(value, '', showValue(value));
    entry.className = entry.kind.tag === Tag.Instance ? this.numbering.entryOf(entry.kind.name) : undefined;
    if (isSearched) refuseHiddenParts(value, entry.kind.tag);
  }

  private object(object: Fields, entry: Entry, depth: number): number {
    if (entry.hadOnlyNumbers && writeNumbersObject(object, entry, entry.className)) return entry.hash;
    if (!hasKeys(object, entry.keys)) entry.keys = this.keysOf(object, depth);
    const { keys, number } = entry;
    let hash = this.objectHead(entry, keys.length);
    let at = 0;
    let numbers = 0;
    // V8 reads a field by its position in this form of loop, and in no other.
    for (const name in object) {
      if (!hasOwn.call(object, name)) continue;
      const key = keys[at++];
      const value = object[name];
      hash = addWord(hash, this.string(key));
      if (typeof value === 'number') numbers++;
      hash = addWord(
        hash,
        typeof value === 'number' ? writeNumber(value) : this.write(value, depth, number, key.number),
      );
    }
    entry.hadOnlyNumbers = numbers === keys.length;
    return hash;
  }

  private objectHead({ kind, className }: Entry, keyCount: number): number {
    const hash = writeHead((kind as Kind).tag, keyCount);
    return className === undefined ? hash : addWord(hash, this.string(className));
  }

  private keysOf(object: Fields, depth: number): readonly Entry[] {
    const recent = this.recentKeys[depth];
    if (recent && hasKeys(object, recent)) return recent;
    this.recentKeys[depth] = Object.keys(object).map((key) => this.numbering.entryOf(key));
    return this.recentKeys[depth];
  }

  private array(items: readonly unknown[], number: number, depth: number): number {
    reserve(items.length);
    let hash = writeHead(Tag.Array, items.length);
    for (let index = 0; index < items.length; index++) {
      const item = items[index];
      if (typeof item === 'number') hash = addWord(hash, writeNumber(item));
      else
        hash = addWord(
          hash,
          this.write(item !== undefined || index in items ? item : HOLE, depth, number, index),
        );
    }
    return hash;
  }

  private collection(items: Map<unknown, unknown> | Set<unknown>, tag: number, depth: number): number {
    let hash = writeHead(tag, items.size);
    items.forEach((value, key) => {
      hash = addWord(hash, this.write(key, depth, -1, 0));
      if (tag === Tag.Map) hash = addWord(hash, this.write(value, depth, -1, 0));
    });
    return hash;
  }

  private typedArray(array: Float64Array, tag: number): number {
    this.typedArrays.push(array);
    return writeTypedArray(array, tag);
  }

  /** Gives what `write` would, with a stack of its own. */
  private deep(root: Entry, depth: number): number {
    const stack = [this.frameOf(root)];
    for (;;) {
      const frame = stack[stack.length - 1];
      const inner = this.writeParts(frame, depth + stack.length);
      if (inner) stack.push(this.frameOf(inner));
      else {
        frame.entry.hash = frame.hash;
        stack.pop();
        if (stack.length === 0) return frame.hash;
        stack[stack.length - 1].hash = addWord(stack[stack.length - 1].hash, frame.hash);
      }
    }
  }

  /** Goes on until the container ends, or has a part that is new and must be entered. */
  private writeParts(frame: Frame, depth: number): Entry | undefined {
    const { parts, entry: owner } = frame;
    const { tag } = owner.kind as Kind;
    while (frame.at < parts.length) {
      let place = frame.at++;
      const part = parts[place] !== undefined || place in parts ? parts[place] : HOLE;
      if (isKeyed(tag)) {
        frame.hash = addWord(frame.hash, this.string(owner.keys[place]));
        place = owner.keys[place].number;
      }
      if (typeof part !== 'object' || part === null) {
        frame.hash = addWord(frame.hash, this.write(part, 0, -1, 0));
        continue;
      }
      const entry = this.numbering.visit(part);
      const isNew = this.open(entry, depth);
      if (tag !== Tag.Map && tag !== Tag.Set) this.links.add(owner.number, place, entry.number);
      if (isNew) return entry;
      frame.hash = addWord(frame.hash, entry.hash);
    }
    return undefined;
  }

  /** Writes a container's head, and lists what follows it. */
  private frameOf(entry: Entry): Frame {
    const { value } = entry;
    const { tag } = entry.kind as Kind;
    let parts: unknown[] = [];
    let hash: number;
    if (isKeyed(tag)) {
      if (!hasKeys(value as Fields, entry.keys)) entry.keys = this.keysOf(value as Fields, 0);
      entry.hadOnlyNumbers = false;
      parts = Object.values(value as Fields);
      hash = this.objectHead(entry, parts.length);
    } else if (tag === Tag.Array) {
      parts = value as unknown[];
      reserve(parts.length);
      hash = writeHead(tag, parts.length);
    } else if (tag === Tag.Map || tag === Tag.Set) {
      const items = [...(value as Set<unknown>)];
      parts = tag === Tag.Map ? items.flat() : items;
      hash = writeHead(tag, items.length);
    } else hash = this.typedArray(value as Float64Array, tag);
    return { entry, parts, at: 0, hash };
  }
}

function hasKeys(object: Fields, keys: readonly Entry[]): boolean {
  let at = 0;
  for (const name in object) {
    if (!hasOwn.call(object, name)) continue;
    if (at === keys.length || keys[at++].value !== name) return false;
  }
  return at === keys.length;
}

/** Makes a `Refusal` name its path in `data`. `name` is what the data is called, unless it is the state. */
export function explain(error: unknown, data: unknown, name = ''): unknown {
  if (!(error instanceof Refusal)) return error;
  const path = pathTo(error.holder, data, name, error.step) || 'The state';
  const refusal = `${path} is ${error.message}, which ${name ? 'cannot be sent' : 'a rollback cannot bring back'}.`;
  if (error.message !== showValue(error.holder)) return new TypeError(refusal);
  const orClasses =
    typeof error.holder === 'object' && !name ? ', or name a class of your own in `classes`' : '';
  return new TypeError(
    `${refusal} Use plain objects, arrays, Maps, Sets, typed arrays, strings and numbers${orClasses}.`,
  );
}

/** Encodes a value once. */
export function encode(value: unknown, name = '', kinds = NO_CLASSES): Uint8Array {
  try {
    return new Encoder(kinds).encode(value).slice();
  } catch (error) {
    throw explain(error, value, name);
  }
}

export function checksumOfEncoded(encoded: Uint8Array): number {
  return (encoded[0] | (encoded[1] << 8) | (encoded[2] << 16) | (encoded[3] << 24)) >>> 0;
}

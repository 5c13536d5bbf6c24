import { Tag, TYPED_ARRAYS } from './data-format.ts';
import { isKeyed, type Kind } from './kinds.ts';
import type { Entry, Numbering } from './numbering.ts';

type Fields = Record<string | number, unknown>;

/**
 * Where each container of a state is held, as its last save found. With that a copy needs no search and no bytes:
 * each container is cloned whole, which engines do quickly, and the clones are then pointed at each other.
 */
export class Links {
  /** For each link: the number of an object or array, an index or the number of a key, and the number of its part. */
  private words = new Int32Array(12);
  private length = 0;

  clear(): void {
    this.length = 0;
  }

  add(owner: number, place: number, part: number): void {
    if (this.length === this.words.length) this.grow();
    const { words, length } = this;
    words[length] = owner;
    words[length + 1] = place;
    words[length + 2] = part;
    this.length = length + 3;
  }

  copy(numbering: Numbering): unknown {
    const { numbered, count } = numbering;
    const copies = new Array<unknown>(count);
    const collections = [];
    // Assigning that key would set the prototype.
    const hasProtoKey = numbering.has('__proto__');
    for (let number = 0; number < count; number++) {
      const entry = numbered[number];
      const { kind } = entry;
      copies[number] = kind === undefined ? entry.value : clone(entry, kind, hasProtoKey);
      if (kind?.tag === Tag.Map || kind?.tag === Tag.Set) collections.push(number);
    }
    const { words, length } = this;
    for (let at = 0; at < length; at += 3) {
      const owner = copies[words[at]];
      if (Array.isArray(owner)) owner[words[at + 1]] = copies[words[at + 2]];
      else (owner as Fields)[copies[words[at + 1]] as string] = copies[words[at + 2]];
    }
    const copyOf = (part: unknown) =>
      typeof part === 'object' && part !== null ? copies[numbering.entryOf(part).number] : part;
    for (const number of collections) {
      const copy = copies[number] as Map<unknown, unknown> | Set<unknown>;
      (numbered[number].value as typeof copy).forEach((value, key) => {
        if (copy instanceof Map) copy.set(copyOf(key), copyOf(value));
        else copy.add(copyOf(key));
      });
    }
    return copies[0];
  }

  private grow(): void {
    const words = new Int32Array(2 * this.length);
    words.set(this.words);
    this.words = words;
  }
}

/** One level deep. A Map or a Set comes back empty. */
function clone(entry: Entry, { tag, prototype, hasAccessors }: Kind, hasProtoKey: boolean): unknown {
  const value = entry.value as Fields;
  if (isKeyed(tag)) {
    // A spread is quick, but Node 20 then keeps every number of the copy in a box, and the game's step pays for that.
    if (hasAccessors || hasProtoKey) return Object.setPrototypeOf({ ...value }, prototype);
    const copy = tag === Tag.Object ? {} : Object.create(prototype);
    return entry.hadOnlyNumbers ? copyNumbers(value, copy, entry.keys) : Object.assign(copy, value);
  }
  if (Array.isArray(value)) return value.slice();
  if (tag === Tag.Map) return new Map();
  if (tag === Tag.Set) return new Set();
  return new TYPED_ARRAYS[tag - Tag.TypedArray](value as never);
}

const SITES = 16;
const sitedKeys: unknown[] = [];

/**
 * Engines compile a line that only ever meets one key as if the key were written there. So the first keys that are
 * met in vectors, particles and the like each get a line of their own, which halves the cost of copying those.
 */
function copyNumbers(from: Fields, to: Fields, keys: readonly Entry[]): Fields {
  for (const entry of keys) {
    const key = entry.value as string;
    if (entry.site < 0) entry.site = siteOf(key);
    // biome-ignore format: the lines are alike on purpose
    switch (entry.site) {
      case 0: to[key] = from[key]; break;
      case 1: to[key] = from[key]; break;
      case 2: to[key] = from[key]; break;
      case 3: to[key] = from[key]; break;
      case 4: to[key] = from[key]; break;
      case 5: to[key] = from[key]; break;
      case 6: to[key] = from[key]; break;
      case 7: to[key] = from[key]; break;
      case 8: to[key] = from[key]; break;
      case 9: to[key] = from[key]; break;
      case 10: to[key] = from[key]; break;
      case 11: to[key] = from[key]; break;
      case 12: to[key] = from[key]; break;
      case 13: to[key] = from[key]; break;
      case 14: to[key] = from[key]; break;
      case 15: to[key] = from[key]; break;
      default: to[key] = from[key];
    }
  }
  return to;
}

function siteOf(key: string): number {
  if (sitedKeys.includes(key)) return sitedKeys.indexOf(key);
  return sitedKeys.length < SITES ? sitedKeys.push(key) - 1 : SITES;
}

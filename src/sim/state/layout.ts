import { hashText, mix } from '../math/hash.ts';
import { type Shape, wordNames } from './shape.ts';

/** A state by field name, without its zeros. It still loads after fields are added or moved. */
export type Snapshot = Record<string, number>;

export interface Difference {
  field: string;
  left: number;
  right: number;
}

/** Naming a state's words takes most of the time that making a match does, and few shapes are in use at once. */
const named = new Map<string, { names: readonly string[]; keys: Int32Array }>();
const MOST_NAMED = 16;

function nameWords(shape: Shape) {
  const id = JSON.stringify(shape);
  const known = named.get(id);
  if (known) return known;
  const names = wordNames(shape);
  const words = { names, keys: Int32Array.from(names, hashText) };
  if (named.size === MOST_NAMED) named.clear();
  named.set(id, words);
  return words;
}

/** Everything that follows a state's named fields rather than their places. */
export class Layout {
  readonly names: readonly string[];
  private readonly keys: Int32Array;
  private readonly implied: Int32Array;

  /** A field is left out of checksums and snapshots while it has its `implied` value, which is 0 unless given. */
  constructor(shape: Shape, implied: Snapshot = {}) {
    ({ names: this.names, keys: this.keys } = nameWords(shape));
    this.implied = new Int32Array(this.names.length);
    for (const name in implied) this.implied[this.names.indexOf(name)] = implied[name];
  }

  /** An unsigned 32-bit sum over the fields that are not zero, so a new, unused field leaves it alone. */
  checksum(words: Int32Array): number {
    const { keys, implied } = this;
    let sum = 0;
    for (let at = 0; at < keys.length; at++) {
      const word = words[at];
      if (word !== implied[at]) sum = (sum + mix(keys[at] ^ word)) | 0;
    }
    return sum >>> 0;
  }

  save(words: Int32Array): Snapshot {
    return Object.fromEntries(
      this.names.flatMap((name, at) => (words[at] === this.implied[at] ? [] : [[name, words[at]]])),
    );
  }

  /** Throws, leaving `words` alone, if the snapshot has a field or a value that does not fit. */
  load(words: Int32Array, snapshot: Snapshot): void {
    const known = new Set(this.names);
    for (const [name, value] of Object.entries(snapshot)) {
      const field = JSON.stringify(name.slice(0, 60));
      if (!known.has(name)) throw new RangeError(`the snapshot has an unknown field ${field}`);
      if ((value | 0) !== value) throw new RangeError(`the snapshot's ${field} is not a 32-bit integer`);
    }
    words.set(this.names.map((name, at) => snapshot[name] ?? this.implied[at]));
  }

  differences(left: Int32Array, right: Int32Array): Difference[] {
    return this.names.flatMap((field, at) =>
      left[at] === right[at] ? [] : [{ field, left: left[at], right: right[at] }],
    );
  }
}

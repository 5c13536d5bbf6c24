import { hashText, mix } from '../math/hash.ts';
import { type Shape, wordNames } from './shape.ts';

/** A state by field name, without its zeros. It still loads after fields are added or moved. */
export type Snapshot = Record<string, number>;

export interface Difference {
  field: string;
  left: number;
  right: number;
}

/** Everything that follows a state's named fields rather than their places. */
export class Layout {
  readonly names: readonly string[];
  private readonly keys: Int32Array;
  private readonly implied: Int32Array;

  /** A field is left out of checksums and snapshots while it has its `implied` value, which is 0 unless given. */
  constructor(shape: Shape, implied: Snapshot = {}) {
    this.names = wordNames(shape);
    this.keys = Int32Array.from(this.names, hashText);
    this.implied = Int32Array.from(this.names, (name) => implied[name] ?? 0);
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

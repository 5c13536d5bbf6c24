// Ordinary data as bytes. A rollback must bring back exactly what was there, so unlike JSON or MessagePack this
// keeps -0, the order of keys, holes, lone surrogates, and two references to one object. Replays store it.
//
// The bytes are a 32-bit checksum and one value. A value is a tag and what the tag's comment says. Counts are
// unsigned LEB128, and all else is little-endian. Strings and containers are numbered as they first appear.

export const Tag = {
  Undefined: 0,
  Null: 1,
  False: 2,
  True: 3,
  /** A 32-bit integer, zigzagged into a count. */
  Integer: 4,
  /** 8 bytes. */
  Float: 5,
  /** A value: its decimal digits. */
  BigInt: 6,
  /** A length, and a count for each UTF-16 unit. */
  String: 7,
  /** The number of an earlier string or container. */
  Reference: 8,
  /** A length, and that many values. */
  Array: 9,
  Hole: 10,
  /** A length, and that many keys, each followed by its value. */
  Object: 11,
  /** The same, for an object without a prototype. */
  BareObject: 12,
  Map: 13,
  Set: 14,
  /** The first of a tag for each of `TYPED_ARRAYS`: a length in bytes, and the bytes. */
  TypedArray: 15,
  /** A length, the name of a class, and then keys and values as for an object. */
  Instance: 26,
} as const;

export const TYPED_ARRAYS = [
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
  BigInt64Array,
  BigUint64Array,
] as const;

export const CHECKSUM_BYTES = 4;

import { Packr } from 'msgpackr';
import { MalformedMessage } from './bits.ts';

/** In one message. The most that peers send is a snapshot's receipts and last commands, or a full room state. */
const MAX_VALUES = 32_768;
/** Lists, maps, map entries, strings and binary fields, which each cost an allocation. A room state may have 5,000. */
const MAX_OBJECTS = 8192;

const codec = new Packr({ useRecords: false, variableMapSize: true, encodeUndefinedAsNil: true });

/** The result is a view into a shared buffer, whose bytes are never written again. */
export function pack(value: unknown): Uint8Array {
  return codec.pack(value);
}

/** Binary fields of the result alias `bytes`. */
export function unpack(bytes: Uint8Array, maxValues = MAX_VALUES): unknown {
  if (!isPlainMessagePack(bytes, maxValues)) throw new MalformedMessage('not plain MessagePack');
  try {
    return codec.unpack(bytes);
  } catch (cause) {
    throw new MalformedMessage('not plain MessagePack', { cause });
  }
}

/** What follows each type byte from 0xc0 on: a number's size, or the size of a length. -1 is refused. */
const HEADER_BYTES = [
  0, -1, 0, 0, 1, 2, 4, -1, -1, -1, 4, 8, 1, 2, 4, 8, 1, 2, 4, 8, -1, -1, -1, -1, -1, 1, 2, 4, 2, 4, 2, 4,
];

/**
 * A stranger's bytes must first prove to be exactly one value, whole and with no extension. No library call
 * does this. Whatever its options, msgpackr builds records, dates, sets and regular expressions, and its table
 * of extensions is shared with the whole program. @msgpack/msgpack can refuse them, but it limits each array
 * alone, so 3 kB of nested arrays that claim a state's length make it allocate over 100 MB. An empty
 * map is one byte, so what a message costs to build is limited by counting, before anything is built.
 */
function isPlainMessagePack(bytes: Uint8Array, maxValues: number): boolean {
  let at = 0;
  let values = 1;
  let objects = 0;
  for (let read = 0; read < values; read++) {
    if (values - read > bytes.length - at || values > maxValues) return false;
    const type = bytes[at++];
    if (type < 0x80 || type >= 0xe0) continue;
    let length = type & (type < 0xa0 ? 0x0f : 0x1f);
    if (type >= 0xc0) {
      const end = at + HEADER_BYTES[type - 0xc0];
      if (end < at || end > bytes.length) return false;
      for (length = 0; at < end; ) length = length * 256 + bytes[at++];
      const isScalar = type < 0xc4 || (type > 0xc6 && type < 0xd9);
      if (isScalar) continue;
    }
    const isMap = type < 0x90 || type >= 0xde;
    if (isMap) values += 2 * length;
    else if (type < 0xa0 || type >= 0xdc) values += length;
    else at += length;
    objects += isMap ? 1 + length : 1;
    if (objects > MAX_OBJECTS) return false;
  }
  return at === bytes.length;
}

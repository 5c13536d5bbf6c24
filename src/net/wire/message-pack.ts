import { Packr } from 'msgpackr';
import { MalformedMessage } from './bits.ts';

const codec = new Packr({ useRecords: false, variableMapSize: true, encodeUndefinedAsNil: true });

/** The result is a view into a shared buffer, whose bytes are never written again. */
export function pack(value: unknown): Uint8Array {
  return codec.pack(value);
}

/** Binary fields of the result alias `bytes`. */
export function unpack(bytes: Uint8Array): unknown {
  if (!isPlainMessagePack(bytes)) throw new MalformedMessage('not plain MessagePack');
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
 * alone, so 3 kB of nested arrays that claim a state's length make it allocate over 100 MB.
 */
function isPlainMessagePack(bytes: Uint8Array): boolean {
  let at = 0;
  for (let valuesLeft = 1; valuesLeft > 0; valuesLeft--) {
    if (valuesLeft > bytes.length - at) return false;
    const type = bytes[at++];
    if (type < 0x80 || type >= 0xe0) continue;
    if (type < 0x90) valuesLeft += 2 * (type & 0x0f);
    else if (type < 0xa0) valuesLeft += type & 0x0f;
    else if (type < 0xc0) at += type & 0x1f;
    else {
      const end = at + HEADER_BYTES[type - 0xc0];
      if (end < at || end > bytes.length) return false;
      let length = 0;
      while (at < end) length = length * 256 + bytes[at++];
      if (type >= 0xde) valuesLeft += 2 * length;
      else if (type >= 0xdc) valuesLeft += length;
      else if (type >= 0xd9 || type <= 0xc6) at += length;
    }
  }
  return at === bytes.length;
}

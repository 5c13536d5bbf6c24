// What the readers of maps and of replays share.

export const MEGABYTE = 1 << 20;

/** Eight tables of 256 entries, for a byte that has from none to seven more after it. */
const CRC_TABLES = new Int32Array(8 * 256);
for (let at = 0; at < CRC_TABLES.length; at++) {
  let crc = at < 256 ? at : CRC_TABLES[at - 256];
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  CRC_TABLES[at] = crc;
}

/** What four bytes add to a checksum, when `table` / 256 more bytes follow them. */
function crcOfWord(word: number, table: number): number {
  return (
    CRC_TABLES[table + 768 + (word & 0xff)] ^
    CRC_TABLES[table + 512 + ((word >>> 8) & 0xff)] ^
    CRC_TABLES[table + 256 + ((word >>> 16) & 0xff)] ^
    CRC_TABLES[table + (word >>> 24)]
  );
}

/** As in zip and PNG, eight bytes at a time. `before` is the checksum of what came before these bytes. */
export function crc32(bytes: Uint8Array, before = 0): number {
  const view = viewOf(bytes);
  const { length } = bytes;
  let crc = ~before;
  let at = 0;
  for (; at + 8 <= length; at += 8)
    crc = crcOfWord(crc ^ view.getInt32(at, true), 1024) ^ crcOfWord(view.getInt32(at + 4, true), 0);
  for (; at < length; at++) crc = (crc >>> 8) ^ CRC_TABLES[(crc ^ bytes[at]) & 0xff];
  return ~crc >>> 0;
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Copies parts that add up to `length` as they come, so they need not all be in memory at once. */
export function collectBytes(length: number, parts: Iterable<Uint8Array>): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(length);
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

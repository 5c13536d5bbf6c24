// What the readers of maps and of replays share.

import CRC32 from 'crc-32';

export const MEGABYTE = 1 << 20;

/** As in zip and PNG. `before` is the checksum of what came before these bytes. */
export const crc32 = (bytes: Uint8Array, before = 0): number => CRC32.buf(bytes, before) >>> 0;

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

export function joinBytes(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  return collectBytes(
    parts.reduce((sum, part) => sum + part.length, 0),
    parts,
  );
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

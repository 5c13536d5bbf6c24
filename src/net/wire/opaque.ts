// The lobby's settings and a match's setup belong to the game. The room carries them as bytes.

import { MalformedMessage } from './bits.ts';
import { pack, unpack } from './message-pack.ts';
import { MAX_OPAQUE_BYTES } from './messages.ts';

export function packOpaque(value: unknown, what: string): Uint8Array {
  const bytes = Uint8Array.from(pack(value));
  if (bytes.length > MAX_OPAQUE_BYTES)
    throw new RangeError(`The ${what} must fit in ${MAX_OPAQUE_BYTES} bytes.`);
  if (unpackOpaque(bytes) === undefined) throw new TypeError(`The ${what} must be plain data.`);
  return bytes;
}

/** Undefined for bytes that are not plain data. */
export function unpackOpaque(bytes: Uint8Array): unknown {
  try {
    return unpack(bytes);
  } catch (error) {
    if (error instanceof MalformedMessage) return undefined;
    throw error;
  }
}

// The lobby's settings and a match's setup belong to the game. The room carries them as bytes: as MessagePack, which
// is the shorter, where that brings them back as they were, and otherwise as a state is saved.

import { sameBytes, unpackValue } from '../extras.ts';
import { encode } from '../state/encode.ts';
import { MalformedMessage } from './bits.ts';
import { pack, unpack } from './message-pack.ts';
import { MAX_OPAQUE_BYTES } from './messages.ts';

/** Throws if the value would not arrive as it is. */
export function packOpaque(value: unknown, what: string): Uint8Array {
  const saved = encode(value ?? null, what);
  const bytes = Uint8Array.from(packPlainly(value, saved) ?? pack(saved));
  if (bytes.length > MAX_OPAQUE_BYTES)
    throw new RangeError(`The ${what} must fit in ${MAX_OPAQUE_BYTES} bytes.`);
  return bytes;
}

function packPlainly(value: unknown, saved: Uint8Array): Uint8Array | undefined {
  try {
    const bytes = pack(value);
    return sameBytes(encode(unpackOpaque(bytes)), saved) ? bytes : undefined;
  } catch {
    // A cycle, or a type that MessagePack lacks.
    return undefined;
  }
}

/** Undefined for bytes that are not plain data. */
export function unpackOpaque(bytes: Uint8Array): unknown {
  try {
    const value = unpack(bytes);
    return value instanceof Uint8Array ? unpackValue(value) : value;
  } catch (error) {
    if (error instanceof MalformedMessage) return undefined;
    throw error;
  }
}

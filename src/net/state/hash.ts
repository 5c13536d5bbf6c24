/** MurmurHash3's finaliser: near inputs give unrelated outputs. */
export function scramble(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85eb_ca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2_ae35);
  return bits ^ (bits >>> 16);
}

/** A random generator is a counter that is stepped by this, and read by `fractionOf`. */
export const nextCounter = (counter: number): number => (counter + 0x9e37_79b9) | 0;

/** In [0, 1). */
export const fractionOf = (counter: number): number => (scramble(counter) >>> 0) / 0x1_0000_0000;

/** One to one in each argument, so a change to one word always changes the final hash. */
export function addWord(hash: number, word: number): number {
  const product = Math.imul(((hash ^ word) + 1) | 0, 0x2c1b_3c6d);
  return product ^ (product >>> 15);
}

export function hashBytes(bytes: Uint8Array): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  // Four lanes, so that the processor can work on four words at once.
  let a = scramble(bytes.length);
  let b = 1;
  let c = 2;
  let d = 3;
  let at = 0;
  for (; at + 16 <= bytes.length; at += 16) {
    a = addWord(a, view.getInt32(at, true));
    b = addWord(b, view.getInt32(at + 4, true));
    c = addWord(c, view.getInt32(at + 8, true));
    d = addWord(d, view.getInt32(at + 12, true));
  }
  let hash = [a, b, c, d].reduce(addWord, 0);
  for (; at < bytes.length; at++) hash = addWord(hash, bytes[at]);
  return hash;
}

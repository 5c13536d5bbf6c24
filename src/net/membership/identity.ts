import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';

const SECRET_BYTES = 16;
/** Finding another secret with the same id would take 2^80 guesses. */
const ID_BYTES = 10;

export function createSecret(random: () => number): string {
  return bytesToHex(Uint8Array.from({ length: SECRET_BYTES }, () => random() * 256));
}

/** Every member sees every id, and only the coordinator that is knocked on sees a secret. */
export function memberIdOf(secret: string): string {
  return bytesToHex(sha256(utf8ToBytes(secret)).subarray(0, ID_BYTES));
}

/** From 1 to `max`. */
export function randomId(random: () => number, max = 0x3fff_ffff): number {
  return 1 + Math.floor(random() * max);
}

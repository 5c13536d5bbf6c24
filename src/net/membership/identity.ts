import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Simulation } from '../game.ts';
import type { RoomOptions } from '../types.ts';
import { MAX_ID_LENGTH, MAX_NAME_LENGTH } from '../wire/messages.ts';
import { cleanText } from './clean-text.ts';

const SECRET_BYTES = 16;
/** Finding another secret with the same id would take 2^80 guesses. */
const ID_BYTES = 10;

/** What this peer says of itself when it founds or joins a room. */
export interface Identity {
  readonly version: string;
  readonly spectate: boolean;
  /** It brought a secret from before a reload. */
  readonly isReturning: boolean;
  name: string;
  secret: string;
}

export function createIdentity(options: RoomOptions<Simulation>, random: () => number): Identity {
  const { version, spectate = false, name, secret } = options;
  if (version.length > MAX_ID_LENGTH)
    throw new RangeError(`A version has at most ${MAX_ID_LENGTH} characters.`);
  return {
    version,
    spectate,
    isReturning: Boolean(secret),
    name: cleanText(name, MAX_NAME_LENGTH),
    secret: secret?.slice(0, MAX_ID_LENGTH) || createSecret(random),
  };
}

export function createSecret(random: () => number): string {
  return bytesToHex(Uint8Array.from({ length: SECRET_BYTES }, () => random() * 256));
}

/** Every member sees every id, and only the coordinator that is asked to admit a peer sees its secret. */
export function memberIdOf(secret: string): string {
  return bytesToHex(sha256(utf8ToBytes(secret)).subarray(0, ID_BYTES));
}

/** From 1 to `max`. */
export function randomId(random: () => number, max = 0x3fff_ffff): number {
  return 1 + Math.floor(random() * max);
}

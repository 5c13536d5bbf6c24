// A member's secret is the seed of a signing key, and its id is a hash of the public key. A joiner signs a challenge
// that is new for each link, so whoever hears the proof cannot use it anywhere else.

import { getPublicKey, hashes, sign, verify } from '@noble/ed25519';
import { sha256, sha512 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { AnySimulation } from '../game.ts';
import { hashBytes } from '../state/hash.ts';
import type { RoomOptions } from '../types.ts';
import { MAX_ID_LENGTH, MAX_NAME_LENGTH, type Message, PROTOCOL } from '../wire/messages.ts';
import { cleanText } from './clean-text.ts';

// WebCrypto is missing on plain http, and a room needs its answers at once.
hashes.sha512 = (message) => Uint8Array.from(sha512(message));

const SECRET_BYTES = 16;
/** Finding another key with the same id would take 2^80 guesses. */
const ID_BYTES = 10;
/** The largest that is still a small integer to the engine. */
const MAX_ID = 0x3fff_ffff;

/** What this peer says of itself when it founds or joins a room. */
export interface Identity {
  /** A hash of the program's version and the protocol's. */
  readonly version: string;
  readonly spectate: boolean;
  /** It brought a secret from before a reload. */
  readonly isReturning: boolean;
  /** 0 keeps the number from before a reload. */
  localPlayers: number;
  name: string;
  secret: string;
}

export type Proof = Pick<Message<'join'>, 'challenge' | 'publicKey' | 'signature'>;

export function createIdentity(options: RoomOptions<AnySimulation>, random: () => number): Identity {
  const { version, spectate = false, localPlayers = 0, name, secret } = options;
  if (version.length > MAX_ID_LENGTH)
    throw new RangeError(`A version has at most ${MAX_ID_LENGTH} characters.`);
  return {
    version: bytesToHex(hashText(`${PROTOCOL} ${version}`)),
    spectate,
    localPlayers,
    isReturning: Boolean(secret),
    name: cleanText(name, MAX_NAME_LENGTH),
    secret: secret?.slice(0, MAX_ID_LENGTH) || createSecret(random),
  };
}

export function createSecret(random: () => number): string {
  return bytesToHex(Uint8Array.from({ length: SECRET_BYTES }, () => random() * 256));
}

export const publicKeyOf = (secret: string): Uint8Array => getPublicKey(hashText(secret));

export const memberIdOf = (publicKey: Uint8Array): string =>
  bytesToHex(sha256(publicKey).subarray(0, ID_BYTES));

/** A room for one proves nothing to anybody, and the first key takes tens of milliseconds to make. */
export const ownIdOf = (secret: string, isSolo: boolean): string =>
  memberIdOf(isSolo ? hashText(secret) : publicKeyOf(secret));

/** The peer ids are signed too, so the proof cannot be passed on over a link between any other two. */
export function prove(secret: string, challenge: string, joiner: string, hearer: string): Proof {
  const signature = sign(statement(challenge, joiner, hearer), hashText(secret));
  return { challenge, publicKey: publicKeyOf(secret), signature };
}

export function isProof({ challenge, publicKey, signature }: Proof, joiner: string, hearer: string): boolean {
  return verify(signature, statement(challenge, joiner, hearer), publicKey);
}

/** From 1 to `max`. */
export function randomId(random: () => number, max = MAX_ID): number {
  return 1 + Math.floor(random() * max);
}

/** An id that changes with some bytes. */
export const mixId = (id: number, bytes: Uint8Array): number =>
  1 + (((id ^ hashBytes(bytes)) >>> 0) % MAX_ID);

export function unusedId(random: () => number, used: readonly number[], max = MAX_ID): number {
  let id = randomId(random, max);
  while (used.includes(id)) id = 1 + (id % max);
  return id;
}

const hashText = (text: string) => sha256(utf8ToBytes(text));
const statement = (...parts: string[]) => utf8ToBytes(JSON.stringify(['coldsnap join', ...parts]));

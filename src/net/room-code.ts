/** Crockford's base 32: no I, L, O or U, so a code survives being read aloud or copied by eye. */
const ALPHABET = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
const ROOM_CODE_LENGTH = 6;
/** Far longer than any link to a room; a pasted novel is not searched. */
const MAX_INPUT_LENGTH = 2048;

/** `random` returns a number in [0, 1). Give it a cryptographic source, as the code is the room's key. */
export function createRoomCode(random: () => number): string {
  return Array.from(
    { length: ROOM_CODE_LENGTH },
    () => ALPHABET[Math.floor(random() * ALPHABET.length)],
  ).join('');
}

/** Reads a code as people type it, or from a whole pasted link. Returns null if there is none. */
export function parseRoomCode(input: string): string | null {
  if (input.length > MAX_INPUT_LENGTH) return null;
  const inLink = /[?&#]room=((?:[\w+-]|%20)*)/i.exec(input)?.[1]?.replace(/%20|\+/g, '');
  const code = (inLink ?? input)
    .normalize('NFKC')
    .replace(/[\s\p{Pd}\p{Cf}]/gu, '')
    .toUpperCase()
    .replace(/O/g, '0')
    .replace(/[IL]/g, '1');
  return code.length === ROOM_CODE_LENGTH && [...code].every((char) => ALPHABET.includes(char)) ? code : null;
}

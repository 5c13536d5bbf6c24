import { strFromU8 } from 'fflate';

/** Quake's files are older than UTF-8: each byte is a character, and a zero ends the text. */
export function readLatin1(bytes: Uint8Array): string {
  const end = bytes.indexOf(0);
  return strFromU8(end < 0 ? bytes : bytes.subarray(0, end), true);
}

/** Paths match in any letter case, and with either slash. */
export function normalPath(path: string): string {
  return path.toLowerCase().replaceAll('\\', '/').replace(/^\/+/, '');
}

export function withoutExtension(path: string): string {
  return path.replace(/\.[^./]*$/, '');
}

/** The number that `text` begins with, or `fallback`. */
export function numberOr(text: string | undefined, fallback: number): number {
  const value = Number.parseFloat(text ?? '');
  return Number.isFinite(value) ? value : fallback;
}

const LONGEST_ITEM = 80;

/** "a, b, c and 4 more", of a bounded length. */
export function someOf(items: readonly string[], shown = 3): string {
  const listed = items.slice(0, shown).map((item) => item.slice(0, LONGEST_ITEM));
  return listed.join(', ') + (items.length > shown ? ` and ${items.length - shown} more` : '');
}

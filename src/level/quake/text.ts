/** Paths match in any letter case, and with either slash. */
export function normalPath(path: string): string {
  return path
    .toLowerCase()
    .replaceAll('\\', '/')
    .replace(/^(\.?\/)+/, '')
    .replace(/\/(\.?\/)+/g, '/');
}

/** With its last slash, or empty. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

export function fileNameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Never cuts a character in two. */
export function clipText(text: string, length: number): string {
  return text.slice(0, length).replace(/\p{Surrogate}$/u, '');
}

export function withoutExtension(path: string): string {
  return path.replace(/\.[^./]*$/, '');
}

/** The number that `text` begins with, or `fallback`. */
export function numberOr(text: string | undefined, fallback: number): number {
  const value = Number.parseFloat(text ?? '');
  return Number.isFinite(value) ? value : fallback;
}

const LONGEST_ITEM = 160;

/** "a, b, c and 4 more", of a bounded length. */
export function someOf(items: readonly string[], shown = 3): string {
  const listed = items.slice(0, shown).map((item) => clipText(item, LONGEST_ITEM));
  return listed.join(', ') + (items.length > shown ? ` and ${items.length - shown} more` : '');
}

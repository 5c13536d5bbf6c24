/** Control characters, line separators, and the marks that reorder the text around them. */
const UNSAFE_IN_TERMINAL = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Spells out whatever could move the cursor or start a new line, so that users' text stays text. */
export function terminalSafe(text: string): string {
  return text.replace(UNSAFE_IN_TERMINAL, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

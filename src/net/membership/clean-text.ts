/** One trimmed line of at most `maxLength` characters, never cut inside a surrogate pair. */
export function cleanText(text: string, maxLength: number): string {
  const line = text.replace(/[\p{Cc}\u2028\u2029]/gu, ' ').trim();
  return [...line.slice(0, 2 * maxLength)].slice(0, maxLength).join('');
}

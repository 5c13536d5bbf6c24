const QUOTED_LENGTH = 40;

/** A value as a message should show it. */
export function showValue(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, QUOTED_LENGTH));
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  const name = Object.getPrototypeOf(value)?.constructor?.name || 'Object';
  return `${/^[AEIO]/.test(name) ? 'an' : 'a'} ${name}`;
}

// Checks on what a program passes to the library. An option that is left out passes them all.

const QUOTED_LENGTH = 40;

/** A value as a message should show it. */
export function spell(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, QUOTED_LENGTH));
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  const name = Object.getPrototypeOf(value)?.constructor?.name || 'Object';
  return `${/^[AEIO]/.test(name) ? 'an' : 'a'} ${name}`;
}

export function checkNumber(name: string, value: unknown, min: number, max: number): void {
  if (value === undefined || (typeof value === 'number' && value >= min && value <= max)) return;
  throw new RangeError(`${name} must be ${min} to ${max}, not ${spell(value)}.`);
}

export function checkWhole(name: string, value: unknown, min: number, max: number): void {
  checkNumber(name, value, min, max);
  if (value !== undefined && !Number.isInteger(value))
    throw new RangeError(`${name} must be a whole number, not ${value}.`);
}

export function checkChoice(name: string, value: unknown, choices: readonly string[]): void {
  if (value === undefined || choices.includes(value as string)) return;
  throw new RangeError(`${name} must be one of ${choices.join(', ')}, not ${spell(value)}.`);
}

export function checkFunctions<Owner>(owner: Owner, names: readonly (keyof Owner & string)[]): void {
  for (const name of names) if (owner[name] !== undefined) demandFunction(name, owner[name]);
}

export function demandFunction(name: string, value: unknown): void {
  if (typeof value !== 'function') throw new TypeError(`${name} must be a function, not ${spell(value)}.`);
}

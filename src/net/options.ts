// Checks on what a program passes to the library.

import * as v from 'valibot';
import { showValue } from './show-value.ts';

/** Each schema's message says what the value must be. */
export function check(values: object, schemas: Record<string, v.GenericSchema>, prefix = ''): void {
  for (const [name, schema] of Object.entries(schemas)) {
    const value = (values as Record<string, unknown>)[name];
    const issue = v.safeParse(schema, value).issues?.[0];
    if (!issue) continue;
    const Failure = issue.type === 'function' ? TypeError : RangeError;
    throw new Failure(`${prefix}${name} must be ${issue.message}, not ${showValue(value)}.`);
  }
}

export function range(min: number, max: number) {
  const message = `${min} to ${max}`;
  return v.pipe(v.number(message), v.minValue(min, message), v.maxValue(max, message));
}

export const whole = (min: number, max: number) => v.pipe(range(min, max), v.integer('a whole number'));
export const oneOf = (choices: readonly string[]) => v.picklist(choices, `one of ${choices.join(', ')}`);
export const FUNCTION = v.function('a function');
export const SEED = range(-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);

/** The same, for options that may be left out. */
export function checkOptions(options: object, schemas: Record<string, v.GenericSchema>, prefix = ''): void {
  check(options, v.partial(v.object(schemas)).entries, prefix);
}

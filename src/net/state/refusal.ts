// What an object can have that saving would silently lose. Looking for it costs more than saving does.

import { Tag } from './data-format.ts';
import { stepTo } from './fields.ts';
import { isKeyed } from './kinds.ts';

/** Listing a longer list's properties would take milliseconds. */
const MAX_SEARCHED_LENGTH = 65_536;

/** A part of a value that cannot be encoded. It is at the path of `holder`, followed by `step`. */
export class Refusal extends Error {
  constructor(
    readonly holder: unknown,
    readonly step: string,
    what: string,
  ) {
    super(what);
  }
}

export function refuseHiddenParts(value: object, tag: number): void {
  const [symbol] = Object.getOwnPropertySymbols(value);
  if (symbol) throw new Refusal(value, `[${String(symbol)}]`, 'a field with a symbol for its key');
  if (isKeyed(tag)) refuseOddFields(value);
  else refuseNamedProperties(value as unknown[], tag);
}

function refuseOddFields(object: object): void {
  for (const key of Object.getOwnPropertyNames(object)) {
    const field = Object.getOwnPropertyDescriptor(object, key) as PropertyDescriptor;
    if (field.get || field.set) throw new Refusal(object, stepTo(key), field.get ? 'a getter' : 'a setter');
    if (!field.enumerable) throw new Refusal(object, stepTo(key), 'a field that is not enumerable');
  }
}

function refuseNamedProperties(list: unknown[], tag: number): void {
  const isList = tag !== Tag.Map && tag !== Tag.Set;
  if (isList && list.length > MAX_SEARCHED_LENGTH) return;
  // Counting values is much quicker than spelling out every index.
  if (isList && Object.values(list).length === list.reduce((count: number) => count + 1, 0)) return;
  const key = Object.keys(list).at(-1);
  if (key !== undefined)
    throw new Refusal(list, stepTo(key), `a named property on ${isList ? 'an array' : 'a Map or Set'}`);
}

/** Their copies would no longer see each other's writes. */
export function refuseOverlaps(arrays: readonly ArrayBufferView[]): void {
  const ends = new Map<ArrayBufferLike, number>();
  for (const array of [...arrays].sort((a, b) => a.byteOffset - b.byteOffset)) {
    if (array.byteLength === 0) continue;
    if (array.byteOffset < (ends.get(array.buffer) ?? 0))
      throw new Refusal(array, '', 'a typed array that shares its bytes with another');
    ends.set(array.buffer, array.byteOffset + array.byteLength);
  }
}

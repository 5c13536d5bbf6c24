import { MAX_NAME_LENGTH } from '../../api/net.ts';
import { readStored, writeStored } from './storage.ts';

const KEY = 'coldsnap.suggested-name';

const MOODS =
  'Brave Bouncy Chilly Cosy Dapper Dizzy Fluffy Frosty Jolly Nippy Plucky Sleepy Sneaky Speedy Wobbly Zippy';
const THINGS =
  'Beak Biscuit Button Cocoa Dumpling Flipper Herring Icicle Kipper Mitten Noodle Pebble Sorbet Sprat Tux Waffle';

/** A name to start with, so that nobody has to think of one before playing. */
export function suggestName(): string {
  return [MOODS, THINGS]
    .map((list) => list.split(' '))
    .map((words) => words[Math.floor(Math.random() * words.length)])
    .join(' ');
}

/** This browser's suggested name, which is the same on every visit. */
export function keptSuggestion(): string {
  const kept = readStored('localStorage', KEY);
  const name = typeof kept === 'string' && /^\w{1,11} \w{1,11}$/.test(kept) ? kept : suggestName();
  writeStored('localStorage', KEY, name);
  return name;
}

/** Spaces, and characters that draw nothing. The last is the blank of Braille. */
const UNSEEN = /[\s\p{Cc}\p{Default_Ignorable_Code_Point}\u2800]/gu;

/** The same for names that differ only in case, spacing or what cannot be seen. */
export const lookOf = (name: string): string => name.normalize('NFKC').replace(UNSEEN, '').toLowerCase();

export const isBlank = (name: string): boolean => /^\p{M}*$/u.test(lookOf(name));

/** The name, with a number after it if that is needed to tell it from the others. */
export function distinctName(name: string, others: readonly string[]): string {
  const taken = new Set(others.map(lookOf));
  const stem = name.slice(0, MAX_NAME_LENGTH - ' 99'.length).replace(/\p{Cs}$/u, '');
  let distinct = name;
  for (let number = 2; taken.has(lookOf(distinct)); number++) distinct = `${stem.trimEnd()} ${number}`;
  return distinct;
}

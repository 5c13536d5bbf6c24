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

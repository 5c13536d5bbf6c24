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

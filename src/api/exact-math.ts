// Imported before anything else, this gives every module the same `Math` on every engine, packages included.

import { EXACT_MATH } from '../net/exact-math.ts';
import { gameRandom, IS_EXACT } from '../net/game-random.ts';

const replace = (name: string, exact: object, isExact: () => boolean) =>
  Object.defineProperty(Math, name, { value: Object.assign(exact, { [IS_EXACT]: isExact }) });

for (const [name, exact] of Object.entries(EXACT_MATH)) replace(name, exact, () => true);

const { random } = Math;
replace(
  'random',
  () => (gameRandom.next ?? random)(),
  () => gameRandom.next !== null,
);

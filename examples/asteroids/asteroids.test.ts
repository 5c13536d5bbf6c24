import 'coldsnap/vitest';
import { expect, test } from 'vitest';
import game from './asteroids.ts';

test('asteroids keeps nothing outside its state', () => {
  expect(game).toBeDeterministic({ ticks: 300 });
});

test('asteroids outlives crashes, partitions and pauses', () => {
  expect(game).toSurviveRollback({ runs: 1 });
});

import 'coldsnap/vitest';
import { expect, test } from 'vitest';
import game from './forts.ts';

/** Runs about, throws, and builds in front of itself, which made-up payloads seldom would. */
const input = (seat, random, player) => (command, simulation, tick) => {
  const hero = simulation.state.heroes.get(seat);
  const push = (turn) => 31 * (((((tick / 40) | 0) * turn + seat) % 3) - 1);
  command.set([push(1), push(2), Number(random() < 0.03)]);
  if (hero && random() < 0.03) player.act('build', { ...hero.target, isCannon: random() < 0.3 });
  if (random() < (simulation.state.pausedBy === null ? 0.002 : 0.05)) player.act('pause');
  if (random() < 0.005) player.setData({ character: random() < 0.5 ? 'fox' : 'bear' });
};

test('forts keeps nothing outside its state', () => {
  expect(game).toBeDeterministic({ ticks: 300, input });
});

test('forts outlives crashes, partitions and pauses', () => {
  expect(game).toSurviveRollback({ runs: 1, input });
});

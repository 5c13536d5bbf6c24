import { expect, test } from 'vitest';
import { Status } from '../../../src/sim/body.ts';
import { Button } from '../../../src/sim/command.ts';
import { seconds } from '../../../src/sim/math/fixed.ts';
import { Phase } from '../../../src/sim/world.ts';
import { REST, stage } from '../stage.ts';

const botsIn = (...seats) => Object.fromEntries(seats.map((seat) => [seat, { buttons: Button.Bot }]));

/** Plays each [ticks, bots] in turn, and freezes `loser`'s whole team for the last tick. */
function scoresAfter(spells, loser = 1) {
  const { world, run, put } = stage({}, { scoreLimit: 1 });
  for (const [at, [ticks, bots]] of spells.entries()) run(at === spells.length - 1 ? ticks - 1 : ticks, bots);
  for (const seat of [loser, loser + 2]) put(seat, [seat * 300, 0, REST], Status.Frozen);
  run(1, spells.at(-1)[1]);
  expect(world.game.phase).toBe(Phase.RoundEnd);
  run(world.rules.roundEndTicks, spells.at(-1)[1]);
  expect(world.game.phase).toBe(world.game.scores.includes(1) ? Phase.MatchEnd : Phase.Countdown);
  return [...world.game.scores];
}

const ONE_EACH = [10, botsIn(2, 3)];
const DROPPED = botsIn(1, 2, 3);

test("for 30 s after a side's only person drops, a round counts for neither side", () => {
  expect(scoresAfter([ONE_EACH, [1, DROPPED]])).toEqual([0, 0]);
  expect(scoresAfter([ONE_EACH, [1, DROPPED]], 0)).toEqual([0, 0]);
  expect(scoresAfter([ONE_EACH, [seconds(30), DROPPED]])).toEqual([0, 0]);
  expect(scoresAfter([ONE_EACH, [seconds(30) + 1, DROPPED]])).toEqual([1, 0]);
});

test('coming back does not cut the 30 s short', () => {
  expect(scoresAfter([ONE_EACH, [60, DROPPED], ONE_EACH])).toEqual([0, 0]);
});

test('a round counts if the side still has a person, or never had one', () => {
  expect(scoresAfter([[10, botsIn(2)], ONE_EACH])).toEqual([1, 0]);
  expect(scoresAfter([[10, DROPPED]])).toEqual([1, 0]);
});

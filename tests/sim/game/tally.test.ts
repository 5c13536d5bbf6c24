import { expect, test } from 'vitest';
import { Button } from '../../../src/sim/command.ts';
import { seconds } from '../../../src/sim/math/fixed.ts';
import { solo, stage } from '../stage.ts';

const TALLY = { freezes: 4, thaws: 2, timesFrozen: 1 };
const NOTHING = { freezes: 0, thaws: 0, timesFrozen: 0 };
const BOT = { buttons: Button.Bot };

const tallyOf = ({ freezes, thaws, timesFrozen }) => ({ freezes, thaws, timesFrozen });

test("a late joiner does not inherit the bot's tally", () => {
  const { world, run } = stage();
  Object.assign(world.players[0], TALLY);
  run(5, [BOT]);
  expect(tallyOf(world.players[0])).toEqual(TALLY);
  run(1);
  expect(tallyOf(world.players[0])).toEqual(NOTHING);
});

test.each([
  [119, TALLY],
  [120, NOTHING],
])('after a bot has stood in for %i s, a person has %j', (awaySeconds, tally) => {
  const { player, play } = solo(undefined, undefined, { teamSize: 1 });
  Object.assign(player, TALLY);
  play(seconds(awaySeconds), BOT);
  play(1);
  expect(tallyOf(player)).toEqual(tally);
});

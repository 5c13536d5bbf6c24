import { expect, test } from 'vitest';
import { Button } from '../../../src/sim/command.ts';
import { seconds } from '../../../src/sim/math/fixed.ts';
import { simulationVersion } from '../../../src/sim/versions.ts';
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
  [2, 119, TALLY],
  [2, 120, NOTHING],
  [3, 120, TALLY],
])('in simulation %i, after a bot has stood in for %i s, a person has %j', (version, awaySeconds, tally) => {
  const { world, player, play } = solo(undefined, undefined, { teamSize: 1 });
  Object.assign(world, { version: simulationVersion(version) });
  Object.assign(player, TALLY);
  play(seconds(awaySeconds), BOT);
  play(1);
  expect(tallyOf(player)).toEqual(tally);
});

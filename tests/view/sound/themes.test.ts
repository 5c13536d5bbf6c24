import { expect, test } from 'vitest';
import { Status } from '../../../src/sim/body.ts';
import { NONE } from '../../../src/sim/seats.ts';
import { createFrame } from '../../../src/view/frame.ts';
import { themeFor } from '../../../src/view/sound/themes.ts';
import { stage } from '../../sim/stage.ts';

const PLAYING = { ...createFrame(), camera: 'play' };

test('menus have the waltz, and a match is quiet until a team is down to its last penguin', () => {
  const { world } = stage();
  expect([themeFor(createFrame(), world, NONE), themeFor(PLAYING, world, 0)]).toEqual(['lobby', undefined]);
  world.players[2].status = Status.Frozen;
  expect([0, 1, NONE].map((team) => themeFor(PLAYING, world, team))).toEqual([
    'lastPenguin',
    undefined,
    'lastPenguin',
  ]);
  expect(themeFor({ ...PLAYING, speed: 0 }, world, 0)).toBeUndefined();
});

test('one against one, nobody is the last penguin', () => {
  expect(themeFor(PLAYING, stage({}, { teamSize: 1 }).world, 0)).toBeUndefined();
});

import { freezeOrKnockOut } from '../game/freeze.ts';
import { countFree, leaderOf } from '../game/teams.ts';
import { warmBlock } from '../game/thaw.ts';
import { Errand, type Mode, UNDECIDED } from './mode.ts';

export const classic: Mode = {
  name: 'classic',
  title: 'Classic',
  summary: 'The first rules: two hits or any tag freeze, and a thaw is slow.',
  rules: {},
  botRestraintPercent: 100,
  defeat: freezeOrKnockOut,
  recover: warmBlock,

  /** One rule covers a wipe-out, a double wipe-out and the clock: the team with more players free wins. */
  winner(world) {
    const first = countFree(world, 0);
    const second = countFree(world, 1);
    return first > 0 && second > 0 && world.game.ticksLeft > 0 ? UNDECIDED : leaderOf(first, second);
  },

  errand: () => Errand.Thaw,
};

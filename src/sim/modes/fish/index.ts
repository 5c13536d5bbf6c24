import { freezeOrKnockOut } from '../../game/freeze.ts';
import { leaderOf } from '../../game/teams.ts';
import { warmBlock } from '../../game/thaw.ts';
import { seconds } from '../../math/fixed.ts';
import { NONE } from '../../seats.ts';
import { freeze } from '../freeze.ts';
import { Errand, type Mode, UNDECIDED } from '../mode.ts';
import { dropFish, findCarrier, fishPoints, moveFish, resetFish } from './play.ts';

/** Ice melts by itself, so nobody needs a teammate and one against one works. */
export const fish: Mode = {
  name: 'fish',
  title: 'Fish',
  summary: 'Hold the fish to score. Its carrier is slow and cannot attack.',
  rules: { ...freeze.rules, warmth: 150, meltTicks: seconds(4), spawnProtectionTicks: seconds(1) },
  botRestraintPercent: freeze.botRestraintPercent,
  prepare: resetFish,
  play: moveFish,
  recover: warmBlock,

  defeat(world, player) {
    dropFish(world, player);
    freezeOrKnockOut(world, player);
  },

  winner(world) {
    const first = fishPoints(world, 0);
    const second = fishPoints(world, 1);
    const isOver = Math.max(first, second) >= world.rules.fishGoalSeconds || world.game.ticksLeft <= 0;
    return isOver ? leaderOf(first, second) : UNDECIDED;
  },

  speedPercent: ({ rules }, player) => (player.hasFish ? rules.fishSpeedPercent : 100),
  isUnarmed: (player) => player.hasFish === 1,

  errand(world, bot) {
    if (bot.hasFish) return Errand.Flee;
    const carrier = findCarrier(world);
    return carrier !== NONE && world.players[carrier].team === bot.team ? Errand.Thaw : Errand.Objective;
  },
  objective: { position: (world) => world.fish.position, holder: findCarrier },
};

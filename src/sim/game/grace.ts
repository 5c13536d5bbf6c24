// Nobody should win a round from the bot that stands in for a side's only person, before they can be back.

import { seconds } from '../math/fixed.ts';
import type { World } from '../world.ts';
import { seatCount } from './teams.ts';

const GRACE_TICKS = seconds(30);

/** Starts a team's grace on the tick that it is left to bots. It runs on if the person returns. */
export function watchForDrops(world: World): void {
  if (!world.version.dropGrace) return;
  const { game, players } = world;
  let teamsWithPeople = 0;
  for (let seat = 0; seat < seatCount(world); seat++) {
    if (!players[seat].bot) teamsWithPeople |= 1 << players[seat].team;
  }
  const deserted = game.teamsWithPeople & ~teamsWithPeople;
  game.teamsWithPeople = teamsWithPeople;
  for (let team = 0; team < game.graceTicks.length; team++) {
    if (deserted & (1 << team)) game.graceTicks[team] = GRACE_TICKS;
    else if (game.graceTicks[team] > 0) game.graceTicks[team]--;
  }
}

/** A bit for each team. */
export function teamsInGrace({ game }: World): number {
  return (game.graceTicks[0] > 0 ? 1 : 0) | (game.graceTicks[1] > 0 ? 2 : 0);
}

import { countFree } from '../sim/game/teams.ts';
import { Phase, type World } from '../sim/world.ts';

/** Whether a team's round hangs on the one of them who is still free. */
export function isLastPenguin(world: World, team: number): boolean {
  const { game, rules, fish } = world;
  return game.phase === Phase.Play && rules.teamSize > 1 && !fish.inPlay && countFree(world, team) === 1;
}

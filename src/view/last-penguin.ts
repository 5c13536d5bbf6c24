import { countFree } from '../sim/game/teams.ts';
import { modeOf } from '../sim/modes/index.ts';
import { Phase, type World } from '../sim/world.ts';

/** Whether a team's round hangs on the one of them who is still free. */
export function isLastPenguin(world: World, team: number): boolean {
  const { game, rules } = world;
  return (
    game.phase === Phase.Play &&
    rules.teamSize > 1 &&
    !modeOf(rules).objective &&
    countFree(world, team) === 1
  );
}

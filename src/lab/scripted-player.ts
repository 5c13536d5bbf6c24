import { NO_DATA, type PackedPlayer } from '../net/extras.ts';
import type { AnySimulation } from '../net/game.ts';
import type { MatchGame } from '../net/match-game.ts';
import type { Random } from './random.ts';
import { restlessInput } from './restless-input.ts';

const ACTION_PERCENT = 4;
const DATA_PERCENT = 0.3;

/** What a scripted player can do beside giving commands, as with a room's methods of these names. */
export interface ScriptedPlayer {
  act(name: string, payload?: unknown): void;
  setData(data: unknown): void;
}

/** Writes one seat's command for a tick, and may look at that player's predicted simulation to do so. */
export type InputSource<S> = (command: Int32Array, predicted: S, tick: number) => void;

export const strangerNumber = (number: number): PackedPlayer => ({
  id: `scripted-${number}`,
  name: `Player ${number}`,
  data: NO_DATA,
});

/** Restless commands, with some actions and changes of data for a game that has a use for them. */
export function restlessPlayer(
  game: MatchGame,
  random: Random,
  player: ScriptedPlayer,
  writeCommand = restlessInput(game.commandFields, random),
): InputSource<AnySimulation> {
  const { actions } = game;
  return (command) => {
    writeCommand(command);
    while (actions.length > 0 && random.chance(ACTION_PERCENT))
      player.act(actions[random.integer(0, actions.length - 1)], {
        x: random.integer(0, 3),
        y: random.integer(0, 3),
      });
    if (game.readsPlayers && random.chance(DATA_PERCENT)) player.setData({ ready: random.chance(50) });
  };
}

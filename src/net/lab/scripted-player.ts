import type { Simulation } from '../game.ts';
import type { MatchGame } from '../match-game.ts';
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

/** Restless commands. In a game with actions there are also some of those, and changes of data. */
export function restlessPlayer(
  { commandFields, actions }: MatchGame,
  random: Random,
  player: ScriptedPlayer,
): InputSource<Simulation> {
  const writeCommand = restlessInput(commandFields, random);
  if (actions.length === 0) return writeCommand;
  return (command) => {
    writeCommand(command);
    while (random.chance(ACTION_PERCENT))
      player.act(actions[random.integer(0, actions.length - 1)], {
        x: random.integer(0, 3),
        y: random.integer(0, 3),
      });
    if (random.chance(DATA_PERCENT)) player.setData({ ready: random.chance(50) });
  };
}

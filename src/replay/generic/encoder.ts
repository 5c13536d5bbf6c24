import type { AnySimulation } from '../../net/game.ts';
import { bytesOf, saveState } from '../../net/state/saved-state.ts';
import type { MatchView } from '../../net/types.ts';
import { toBase64 } from '../base64.ts';
import { LogWriter } from '../log-writer.ts';
import type { Encoder, Seating } from '../record-room.ts';
import { setupToJson } from '../to-json.ts';
import { layoutOf } from './codec.ts';

export function genericEncoder<S extends AnySimulation>(seating: Seating, match: MatchView<S>): Encoder<S> {
  const { seats, tickRate, start } = match.game;
  const commandFields = match.game.commandFields.map(({ name, kind, bits, presses, min, max }) => {
    return { name, kind, bits, presses, min, max };
  });
  const game = { commandFields, seats, tickRate };
  const layout = layoutOf(game);
  const row = new Int32Array(layout.rowWords);
  return {
    writer: new LogWriter({ ...seating, seed: start.seed }, { game, ...setupToJson(start.setup) }, layout),
    rowOf(commands, humans) {
      row[0] = humans;
      // A game may have written its bots' commands into the other seats. They will be worked out again.
      for (let at = 0; at < commands.length; at++)
        row[at + 1] = humans & (1 << (at / commandFields.length)) ? commands[at] : 0;
      return row;
    },
    checksumOf: (_simulation, tick) => match.checksumAt(tick) as number,
    snapshotOf: (simulation) => toBase64(bytesOf(saveState(simulation))),
  };
}

import type { Game, Simulation } from '../../net/game.ts';
import { MatchGame } from '../../net/match-game.ts';
import { compareData, type FieldValue } from '../../net/state/fields.ts';
import {
  bytesOf,
  checksumOf,
  differingFields,
  fieldsOf,
  loadBytes,
  MAX_REPORTED_FIELDS,
  sameState,
  saveState,
} from '../../net/state/saved-state.ts';
import { inOneGo } from '../../sim/in-one-go.ts';
import { diffLogs, type ReplayDiff } from '../diff-logs.ts';
import { ReplayError } from '../format.ts';
import { type Deck, Playhead } from '../playhead.ts';
import { type Verdict, verifyPlayback } from '../verify.ts';
import { type GameReplay, type GameShape, inputIn } from './format.ts';

/** What decides how recorded commands are played. Prediction does not, so `presses` may have changed since. */
function shapeOf({ commandFields, seats, tickRate }: GameShape) {
  return {
    seats,
    tickRate,
    commandFields: commandFields.map(({ name, kind, bits }) => ({ name, kind, bits })),
  };
}

function deckOf(game: MatchGame, simulation: Simulation): Deck {
  const save = () => bytesOf(saveState(simulation));
  const start = save();
  return {
    seats: game.seats,
    startOf({ state, firstTick }) {
      try {
        if (state) loadBytes(simulation, state);
      } catch (error) {
        throw new ReplayError('invalid', `the game cannot load the snapshot at tick ${firstTick}: ${error}`);
      }
      return state ?? start;
    },
    save,
    load: (state) => loadBytes(simulation, state),
    step: (row) => simulation.step(row.slice(1), row[0]),
    checksum: () => checksumOf(simulation),
    fields: () => fieldsOf(simulation),
  };
}

/** Resimulates another game's replay. */
export class GamePlayback<S extends Simulation> extends Playhead {
  readonly replay: GameReplay;
  /** The game at `tick`. */
  readonly simulation: S;

  /** Throws a `ReplayError` if the replay is not of this game. */
  constructor(replay: GameReplay, game: Game<S>) {
    const matchGame = MatchGame.of(game, replay.header);
    const [odd] = compareData(shapeOf(replay.header.game), shapeOf(matchGame), 1);
    if (odd)
      throw new ReplayError(
        'invalid',
        `it is of another game: its ${odd.field} is ${odd.left}, and this game's is ${odd.right}`,
      );
    const simulation = matchGame.create();
    super(replay, deckOf(matchGame, simulation));
    this.replay = replay;
    this.simulation = simulation;
  }

  /** Each seat's command for the step from `tick`, with null where no person plays. At the end there are none. */
  get inputs(): (Record<string, number> | null)[] {
    const { nextRow } = this;
    return nextRow ? inputsIn(this.replay.header.game, nextRow) : [];
  }
}

function inputsIn(game: GameShape, row: Int32Array) {
  return Array.from({ length: game.seats }, (_, seat) => inputIn(game, row, seat));
}

interface Options<S extends Simulation> {
  /** Called after every tick. */
  onTick?(playback: GamePlayback<S>): void;
}

/** Resimulates another game's replay to its end, and compares its checksums. */
export function verifyGameReplay<S extends Simulation>(
  replay: GameReplay,
  game: Game<S>,
  { onTick }: Options<S> = {},
): Verdict {
  return verifyPlayback(new GamePlayback(replay, game), onTick);
}

/** Finds where two logs of one match of another game part, over the ticks that both hold. */
export function diffGameReplays<S extends Simulation>(
  left: GameReplay,
  right: GameReplay,
  game: Game<S>,
  { onTick }: Options<S> = {},
): ReplayDiff<FieldValue> {
  const startOf = ({ header: { seed, setup } }: GameReplay) => ({ seed, setup });
  const commandsIn = (row: Int32Array) => ({ commands: inputsIn(left.header.game, row) });
  const steps = diffLogs(left, right, {
    settings: compareData(startOf(left), startOf(right), MAX_REPORTED_FIELDS),
    isComparable: true,
    open: (replay) => new GamePlayback(replay, game),
    compareStates: ({ simulation: one }, { simulation: other }) =>
      sameState(saveState(one), saveState(other)) ? [] : differingFields(one, other),
    compareRows: (one, other) => compareData(commandsIn(one), commandsIn(other), Infinity),
    onTick,
  });
  return inOneGo(steps);
}

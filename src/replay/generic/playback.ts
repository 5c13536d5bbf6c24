import { boundsOf, inputAt } from '../../net/command-fields.ts';
import type { AnySimulation, Game } from '../../net/game.ts';
import { MatchGame } from '../../net/match-game.ts';
import { compareData } from '../../net/state/fields.ts';
import { loadBytes } from '../../net/state/saved-state.ts';
import { fromBase64 } from '../base64.ts';
import { ReplayError } from '../format.ts';
import { LogPlayback, type PlayedGame } from '../playback.ts';
import type { GameReplay, GameShape } from './codec.ts';

/** What decides how recorded commands are played. Prediction does not, so `presses` may have changed since. */
function shapeOf({ commandFields, seats, tickRate }: GameShape) {
  return {
    seats,
    tickRate,
    commandFields: commandFields.map((field) => ({
      name: field.name,
      kind: field.kind,
      bits: field.bits,
      ...boundsOf(field),
    })),
  };
}

function playedGame({ seats, classes }: MatchGame, simulation: AnySimulation): PlayedGame {
  return {
    simulation,
    seats,
    classes,
    loadSnapshot(snapshot, tick) {
      try {
        loadBytes(simulation, fromBase64(snapshot as string));
      } catch (error) {
        throw new ReplayError('invalid', `the game cannot load the snapshot at tick ${tick}: ${error}`);
      }
    },
    step: (row, context) => simulation.step(row.slice(1), row[0], context),
  };
}

/** Resimulates another game's replay. */
export class GamePlayback<S extends AnySimulation> extends LogPlayback {
  /** The game at `tick`. */
  readonly simulation: S;

  /** Throws a `ReplayError` if the replay is not of this game. */
  constructor(
    readonly replay: GameReplay,
    game: Game<S>,
  ) {
    const matchGame = MatchGame.of(game, replay.header);
    const [odd] = compareData(shapeOf(replay.header.game), shapeOf(matchGame), 1);
    if (odd)
      throw new ReplayError(
        'invalid',
        `it is of another game: its ${odd.field} is ${odd.left}, and this game's is ${odd.right}`,
      );
    checkActions(replay, matchGame);
    const simulation = matchGame.create();
    super(replay, playedGame(matchGame, simulation));
    this.simulation = simulation;
  }

  /** Each seat's command for the step from `tick`, with null where no person plays. At the end there are none. */
  get inputs(): (Record<string, number> | null)[] {
    const { nextRow: row, replay } = this;
    if (!row) return [];
    const { seats, commandFields: fields } = replay.header.game;
    const inputOf = (seat: number) => inputAt(fields, row, 1 + seat * fields.length);
    return Array.from({ length: seats }, (_, seat) => (row[0] & (1 << seat) ? inputOf(seat) : null));
  }
}

function checkActions({ segments }: GameReplay, game: MatchGame): void {
  for (const [tick, { actions }] of segments.flatMap(({ extras }) => [...extras])) {
    const odd = actions?.find(({ name }) => !game.actions.includes(name));
    if (odd)
      throw new ReplayError(
        'invalid',
        `tick ${tick} has the action ${JSON.stringify(odd.name.slice(0, 40))}, which this game lacks`,
      );
  }
}

import { boundsOf } from '../../net/command-fields.ts';
import { UnpackedExtras } from '../../net/extras.ts';
import type { Action, AnySimulation, Game, Player, StepContext } from '../../net/game.ts';
import { MatchGame } from '../../net/match-game.ts';
import { compareData, type FieldValue } from '../../net/state/fields.ts';
import { Kinds } from '../../net/state/kinds.ts';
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
import { ExtrasReader } from './extras-reader.ts';
import { type GameReplay, type GameShape, inputIn } from './format.ts';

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

function deckOf(game: MatchGame, simulation: AnySimulation, extras: ExtrasReader): Deck {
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
    step: (row, segment, tick) => game.step(simulation, row.slice(1), row[0], extras.at(segment, tick)),
    checksum: () => checksumOf(simulation),
    fields: () => fieldsOf(simulation),
  };
}

/** Resimulates another game's replay. */
export class GamePlayback<S extends AnySimulation> extends Playhead {
  readonly replay: GameReplay;
  /** The game at `tick`. */
  readonly simulation: S;
  private readonly extras: ExtrasReader;
  private readonly context: UnpackedExtras;

  /** Throws a `ReplayError` if the replay is not of this game. */
  constructor(replay: GameReplay, game: Game<S>) {
    const matchGame = MatchGame.of(game, replay.header);
    const [odd] = compareData(shapeOf(replay.header.game), shapeOf(matchGame), 1);
    if (odd)
      throw new ReplayError(
        'invalid',
        `it is of another game: its ${odd.field} is ${odd.left}, and this game's is ${odd.right}`,
      );
    checkActions(replay, matchGame);
    const simulation = matchGame.create();
    const extras = new ExtrasReader(matchGame.start.seated);
    super(replay, deckOf(matchGame, simulation, extras));
    this.extras = extras;
    this.context = new UnpackedExtras(matchGame.seats, new Kinds(game.classes));
    this.replay = replay;
    this.simulation = simulation;
  }

  /** Each seat's command for the step from `tick`, with null where no person plays. At the end there are none. */
  get inputs(): (Record<string, number> | null)[] {
    const { nextRow } = this;
    return nextRow ? inputsIn(this.replay.header.game, nextRow) : [];
  }

  /** The actions that run before the step from `tick`. */
  get actions(): readonly Action[] {
    return this.readExtras().actions;
  }

  /** By seat, who holds it for the step from `tick`. */
  get players(): readonly (Player | null)[] {
    return this.readExtras().players;
  }

  private readExtras(): StepContext {
    return this.context.of(this.extras.at(this.segment, this.tick));
  }
}

function checkActions({ segments }: GameReplay, game: MatchGame): void {
  for (const [tick, { actions }] of segments.flatMap(({ extras = [] }) => [...extras])) {
    const odd = actions?.find(({ name }) => !game.actions.includes(name));
    if (odd)
      throw new ReplayError(
        'invalid',
        `tick ${tick} has the action ${JSON.stringify(odd.name.slice(0, 40))}, which this game lacks`,
      );
  }
}

function inputsIn(game: GameShape, row: Int32Array) {
  return Array.from({ length: game.seats }, (_, seat) => inputIn(game, row, seat));
}

interface Options<S extends AnySimulation> {
  /** Called after every tick. */
  onTick?(playback: GamePlayback<S>): void;
}

/** Resimulates another game's replay to its end, and compares its checksums. */
export function verifyGameReplay<S extends AnySimulation>(
  replay: GameReplay,
  game: Game<S>,
  { onTick }: Options<S> = {},
): Verdict {
  return verifyPlayback(new GamePlayback(replay, game), onTick);
}

/** Finds where two logs of one match of another game part, over the ticks that both hold. */
export function diffGameReplays<S extends AnySimulation>(
  left: GameReplay,
  right: GameReplay,
  game: Game<S>,
  { onTick }: Options<S> = {},
): ReplayDiff<FieldValue> {
  const startOf = ({ header: { seed, setup } }: GameReplay) => ({ seed, setup });
  const givenTo = ({ inputs, actions, players }: GamePlayback<S>) => ({ commands: inputs, actions, players });
  const steps = diffLogs(left, right, {
    settings: compareData(startOf(left), startOf(right), MAX_REPORTED_FIELDS),
    isComparable: true,
    open: (replay) => new GamePlayback(replay, game),
    compareStates: ({ simulation: one }, { simulation: other }) =>
      sameState(saveState(one), saveState(other)) ? [] : differingFields(one, other),
    compareRows: (_one, _other, [one, other]) => compareData(givenTo(one), givenTo(other), Infinity),
    onTick,
  });
  return inOneGo(steps);
}

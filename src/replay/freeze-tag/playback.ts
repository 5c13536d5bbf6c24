import type { Simulation } from '../../net/game.ts';
import type { CompiledLevel } from '../../sim/collision/compile.ts';
import { type Command, createCommands, ROW_WORDS } from '../../sim/command.ts';
import { MAX_SEATS } from '../../sim/seats.ts';
import type { Snapshot } from '../../sim/state/layout.ts';
import { createWorld, step } from '../../sim/step.ts';
import { simulationVersion } from '../../sim/versions.ts';
import type { World } from '../../sim/world.ts';
import { asFileError, withPlace } from '../errors.ts';
import { ReplayError } from '../format.ts';
import { LogPlayback, type PlayedGame } from '../playback.ts';
import { findLevel } from './find-level.ts';
import type { Replay } from './header.ts';

function loadSnapshot(world: World, snapshot: Snapshot, tick: number): void {
  asFileError(() => world.layout.load(world.words, snapshot));
  const stray = world.players.findIndex(({ team }) => team !== 0 && team !== 1);
  if (stray >= 0)
    throw new ReplayError('invalid', `its snapshot's "players[${stray}].team" is neither 0 nor 1`);
  if (world.game.tick !== tick) throw new ReplayError('invalid', 'its snapshot has another "game.tick"');
}

/** A world with no bots, since a replay holds their commands. */
function playedGame(world: World, commandWords: Int32Array, commands: readonly Command[]): PlayedGame {
  const simulation: Simulation = {
    state: world.words,
    checksum: () => world.checksum(),
    describe: (word) => world.layout.names[word],
    step(row) {
      commandWords.set(row);
      step(world, commands);
    },
  };
  return {
    simulation,
    seats: MAX_SEATS,
    loadSnapshot: (snapshot, tick) =>
      withPlace(`the segment at tick ${tick}`, () => loadSnapshot(world, snapshot as Snapshot, tick)),
    step(row, context, { snapshot, firstTick }) {
      try {
        simulation.step(row, 0, context);
      } catch (error) {
        // Any commands are safe to simulate, but a made-up state can name a seat that is not there.
        if (!snapshot) throw error;
        throw new ReplayError(
          'invalid',
          `the snapshot at tick ${firstTick} is not a state that the game can be in`,
        );
      }
    },
    clearOutput() {
      world.events.clear();
      commandWords.fill(0);
    },
  };
}

/** Resimulates a replay of freeze tag. */
export class Playback extends LogPlayback {
  /** The world at `tick`. Its `events` are those of the last step. */
  readonly world: World;
  /** What each seat did on the last step. */
  readonly commands: readonly Command[];

  /** `map` is needed for a replay of an imported map. Throws a `ReplayError` if the replay cannot be played. */
  constructor(
    readonly replay: Replay,
    map?: CompiledLevel,
  ) {
    const { simulation, rules, seed } = replay.header;
    const level = findLevel(replay.header, map);
    const world = createWorld(level, rules, seed, undefined, simulationVersion(simulation));
    const commandWords = new Int32Array(ROW_WORDS);
    const commands = createCommands(commandWords);
    super(replay, playedGame(world, commandWords, commands));
    this.world = world;
    this.commands = commands;
  }

  /** @internal Another playback of the same replay. What either has played makes the other's seeks quick. */
  fork(): Playback {
    const other = new Playback(this.replay, this.world.level);
    other.keyframes = this.keyframes;
    return other;
  }
}

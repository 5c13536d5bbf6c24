import type { CompiledLevel } from '../sim/collision/compile.ts';
import { type Command, createCommands } from '../sim/command.ts';
import { MAX_SEATS } from '../sim/seats.ts';
import { createWorld, step } from '../sim/step.ts';
import { simulationVersion } from '../sim/versions.ts';
import type { World } from '../sim/world.ts';
import { blameFile, located } from './blame.ts';
import { ROW_WORDS } from './block.ts';
import { findLevel } from './find-level.ts';
import { type Replay, ReplayError, type Segment } from './format.ts';
import { type Deck, Playhead } from './playhead.ts';

function startingWords(world: World, { snapshot, firstTick }: Segment): Int32Array {
  const words = world.words.slice();
  if (!snapshot) return words;
  return located(`the segment at tick ${firstTick}`, () => {
    blameFile(() => world.layout.load(words, snapshot));
    const stray = world.over(words).players.findIndex(({ team }) => team !== 0 && team !== 1);
    if (stray >= 0)
      throw new ReplayError('invalid', `its snapshot's "players[${stray}].team" is neither 0 nor 1`);
    if ((snapshot['game.tick'] ?? 0) === firstTick) return words;
    throw new ReplayError('invalid', 'its snapshot has another "game.tick"');
  });
}

function deckOf(world: World, commandWords: Int32Array, commands: readonly Command[]): Deck {
  const bytes = new Uint8Array(world.words.buffer, world.words.byteOffset, world.words.byteLength);
  return {
    seats: MAX_SEATS,
    startOf: (segment) => new Uint8Array(startingWords(world, segment).buffer),
    save: () => bytes.slice(),
    load(state, isSeek) {
      bytes.set(state);
      if (!isSeek) return;
      world.events.clear();
      commandWords.fill(0);
    },
    step(row, segment) {
      commandWords.set(row);
      try {
        step(world, commands);
      } catch (error) {
        // Any commands are safe to simulate, but a made-up state can name a seat that is not there.
        if (!segment.snapshot) throw error;
        throw new ReplayError(
          'invalid',
          `the snapshot at tick ${segment.firstTick} is not a state that the game can be in`,
        );
      }
    },
    checksum: () => world.checksum(),
    fields: () => Object.fromEntries(world.layout.names.map((name, at) => [name, world.words[at]])),
  };
}

/** Resimulates a replay of freeze tag. */
export class Playback extends Playhead {
  readonly replay: Replay;
  /** The world at `tick`. Its `events` are those of the last step. */
  readonly world: World;
  /** What each seat did on the last step. */
  readonly commands: readonly Command[];

  /** `map` is needed for a replay of an imported map. Throws a `ReplayError` if the replay cannot be played. */
  constructor(replay: Replay, map?: CompiledLevel) {
    const { simulation, rules, seed } = replay.header;
    const world = createWorld(
      findLevel(replay.header, map),
      rules,
      seed,
      undefined,
      simulationVersion(simulation),
    );
    const commandWords = new Int32Array(ROW_WORDS);
    const commands = createCommands(commandWords);
    super(replay, deckOf(world, commandWords, commands));
    this.replay = replay;
    this.world = world;
    this.commands = commands;
  }

  /** @internal Another playhead on the same replay. What either has played makes the other's seeks quick. */
  fork(): Playback {
    const { header } = this.replay;
    const { level } = this.world;
    const other = new Playback(
      { ...this.replay, header: { ...header, level: { name: header.level.name } } },
      level,
    );
    other.keyframes = this.keyframes;
    return other;
  }
}

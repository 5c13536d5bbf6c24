import { BODY, PLAYER } from './body.ts';
import type { CompiledLevel } from './collision/compile.ts';
import { Trace } from './collision/trace.ts';
import { Events } from './events.ts';
import { type Fixed, UNIT } from './math/fixed.ts';
import { MODE_WORLD } from './modes/state.ts';
import type { Rules } from './rules.ts';
import { MAX_SEATS, startingTeam } from './seats.ts';
import { Layout } from './state/layout.ts';
import { bind, type View, wordCount } from './state/shape.ts';
import { type SimulationVersion, simulationVersion } from './versions.ts';

export const Phase = {
  /** Free play: nobody freezes. */
  Warmup: 0,
  /** Everyone waits at a spawn point. */
  Countdown: 1,
  Play: 2,
  RoundEnd: 3,
  /** A rematch starts when time is up, or sooner once every human has pressed Jump. */
  MatchEnd: 4,
} as const;

const GAME = {
  /** How many ticks have been simulated. */
  tick: 'int',
  random: 'int',
  phase: 'int',
  ticksLeft: 'int',
  /** The round being played or counted down to, from 1. */
  round: 'int',
  /** The team that won the last round, or NONE. */
  winner: 'int',
  scores: 2,
  /** The teams that a person played for on the last tick, as a bit for each. */
  teamsWithPeople: 'int',
  /** For each team, for how much longer no round counts because its last person dropped. */
  graceTicks: 2,
  /** The teams whose grace kept the last round from counting, as a bit for each. */
  voidedFor: 'int',
} as const;

/** As many as the default rules keep in the air. With faster throws the oldest makes way. */
export const SNOWBALLS_PER_SEAT = 4;

const SNOWBALL = {
  /** Zero when this slot is free. */
  ticksLeft: 'int',
  owner: 'int',
  position: 'vector',
  velocity: 'vector',
} as const;
export type Snowball = View<typeof SNOWBALL>;

const MOVER = {
  offset: 'vector',
  /** Ticks along its course. */
  progress: 'int',
  /** While not zero, a shuttle heads for its second stop. */
  openTicks: 'int',
} as const;
export type MoverState = View<typeof MOVER>;

/** Simulation 1 had no field for the team, so its checksums and snapshots leave it out. */
const UNRECORDED_TEAMS = Object.fromEntries(
  Array.from({ length: MAX_SEATS }, (_, seat) => [`players[${seat}].team`, startingTeam(seat)]),
);

const FIRST_PLAYER_WORD = wordCount(GAME);
const PLAYER_WORDS = wordCount(PLAYER);
const BODY_WORDS = wordCount(BODY);

/** The table of the world's fields. */
export function worldShape(level: CompiledLevel) {
  return {
    game: GAME,
    players: [PLAYER, MAX_SEATS],
    snowballs: [SNOWBALL, MAX_SEATS * SNOWBALLS_PER_SEAT],
    movers: [MOVER, level.data.movers.length],
    ...MODE_WORLD,
    /** For each of the level's mugs, the ticks until it is back. */
    cocoa: level.data.cocoa?.length ?? 0,
  } as const;
}

export interface World extends View<ReturnType<typeof worldShape>> {}

/** Named views on one flat state, with the level, rules and version that it is played under. */
// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: the constructor binds every field of the shape
export class World {
  /** @internal */
  readonly version: SimulationVersion;
  /** @internal */
  readonly gravity: Fixed;
  /** @internal All of the state. Copy it to save, and `set` it to restore. */
  readonly words: Int32Array;
  /** @internal */
  readonly layout: Layout;
  /** @internal */
  readonly events = new Events();
  /** @internal One for each body, since a trace remembers the brushes around where it was last used. */
  readonly traces = Array.from({ length: MAX_SEATS }, () => new Trace());

  /** Views on `words` as they are. `createWorld` also sets up the first tick. */
  constructor(
    /** @internal */
    readonly level: CompiledLevel,
    readonly rules: Rules,
    words?: Int32Array,
    version = simulationVersion(),
  ) {
    const shape = worldShape(level);
    this.version = version;
    this.gravity = (level.data.gravity || rules.gravity) * UNIT;
    this.words = words?.subarray(0, wordCount(shape)) ?? new Int32Array(wordCount(shape));
    this.layout = new Layout(shape, version.recordsTeams ? {} : UNRECORDED_TEAMS);
    Object.assign(this, bind(shape, this.words));
  }

  /** @internal Views on another state of the same match. */
  over(words: Int32Array): World {
    return new World(this.level, this.rules, words, this.version);
  }

  /** @internal Exchanges the `BODY` fields of two seats. */
  swapBodies(seat: number, other: number): void {
    const { words } = this;
    for (let word = FIRST_PLAYER_WORD; word < FIRST_PLAYER_WORD + BODY_WORDS; word++) {
      const kept = words[word + seat * PLAYER_WORDS];
      words[word + seat * PLAYER_WORDS] = words[word + other * PLAYER_WORDS];
      words[word + other * PLAYER_WORDS] = kept;
    }
  }

  checksum(): number {
    return this.layout.checksum(this.words);
  }
}

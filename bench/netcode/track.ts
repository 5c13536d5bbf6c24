// What every library races on: the lab's clock, reference link, tiny game and restless players.

import { Path, REFERENCE_LINK } from '../../src/lab/path.ts';
import { Random } from '../../src/lab/random.ts';
import { restlessInput } from '../../src/lab/restless-input.ts';
import { associate, type Endpoint } from '../../src/lab/sctp/endpoint.ts';
import { tinyGame } from '../../src/lab/tiny-game.ts';
import { VirtualClock } from '../../src/lab/virtual-clock.ts';
import { DEFAULT_SEATS, TICK_MS } from '../../src/net/game.ts';

export const SEATS = [0, 1];
/** How far Coldsnap may predict, and so how far the others are allowed to. */
export const WINDOW_TICKS = 600;
const FIELDS = tinyGame.commandFields.length;

/** Two peers in a running match. */
export interface Pair {
  clock: VirtualClock;
  /** From each peer to the other. */
  paths: Path[];
  ticks(): number[];
}

/** Starts a library's match, which reports the depth of each rollback. */
export type Contender = (seed: number, onRollback: (depth: number) => void) => Promise<Pair>;

export class Track {
  readonly clock = new VirtualClock();
  readonly paths: Path[];
  readonly channels: Endpoint[];
  private readonly random: Random;

  constructor(seed: number) {
    this.random = new Random(seed);
    this.paths = SEATS.map(() => new Path(this.clock, this.random.fork(), REFERENCE_LINK));
    this.channels = associate(this.paths[0], this.paths[1]);
  }

  /** Gives a new command on each call. */
  createPlayer(): () => Int32Array {
    const read = restlessInput(tinyGame.commandFields, this.random.fork());
    return () => {
      const command = new Int32Array(FIELDS);
      read(command);
      return command;
    };
  }

  everyTick(action: () => void): void {
    const onTimer = (): void => {
      action();
      this.clock.after(TICK_MS, onTimer);
    };
    this.clock.after(this.random.between(0, TICK_MS), onTimer);
  }
}

/** The tiny game, stepped from one command for each of the two seats. */
export function createTinyGame() {
  const simulation = tinyGame.create({ setup: null, seed: 0, players: [] });
  const words = new Int32Array(DEFAULT_SEATS * FIELDS);
  const step = (commandOf: (seat: number) => ArrayLike<number>): void => {
    for (const seat of SEATS) words.set(commandOf(seat), seat * FIELDS);
    simulation.step(words, 0b11);
  };
  return { simulation, step };
}

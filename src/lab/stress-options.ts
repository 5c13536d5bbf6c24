import type { AnySimulation } from '../net/game.ts';
import { MatchGame } from '../net/match-game.ts';
import { checkOptions, FUNCTION, oneOf, range, SEED, whole } from '../net/options.ts';
import type { Room } from '../net/types.ts';
import { checkChecksum } from './checksum-check.ts';
import type { LabSetup } from './lab.ts';
import { checkLink } from './link-options.ts';
import { checkWeakLink, type WeakLink } from './weak-link.ts';

export const DEFAULT_SECONDS = 20;
export const MAX_RUNS = 1_000_000;
export const FAULT_KINDS = ['none', 'drop', 'minority', 'chaos'] as const;

export interface StressOptions<S extends AnySimulation> extends LabSetup<S>, WeakLink {
  /** From 2 to the game's seats. The default is 2, 3 with `drop` and 5 with `minority`; with `chaos` the seed picks. */
  readonly peers?: number;
  /** How long each run plays before the network is healed. */
  readonly seconds?: number;
  /** Each run takes the next seed. */
  readonly runs?: number;
  readonly faults?: (typeof FAULT_KINDS)[number];
  /** Hands over each room as it is made, to listen to. */
  onRoom?(room: Room<S>, seed: number): void;
  onRunEnd?(seed: number): void;
  /** `runsDone` has a fraction. */
  onProgress?(runsDone: number): void;
}

export function checkStressOptions<S extends AnySimulation>(options: StressOptions<S>): void {
  const game = MatchGame.of(options.game, { setup: options.setup });
  checkOptions(options, {
    peers: whole(2, Math.max(2, game.seats)),
    runs: whole(1, MAX_RUNS),
    seed: SEED,
    seconds: range(0.001, 86_400),
    faults: oneOf(FAULT_KINDS),
    input: FUNCTION,
    corrupt: FUNCTION,
    onRoom: FUNCTION,
    onRunEnd: FUNCTION,
    onProgress: FUNCTION,
  });
  if (options.faults === 'minority' && (options.peers ?? game.seats) < 3)
    throw new RangeError('A faulty minority needs at least 3 peers.');
  checkLink(options.link);
  checkWeakLink(options);
  checkChecksum(game);
}

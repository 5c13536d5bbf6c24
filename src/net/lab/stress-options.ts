import { checkChoice, checkFunctions, checkNumber, checkWhole } from '../check.ts';
import { MAX_SEATS, type Simulation } from '../game.ts';
import type { Room } from '../types.ts';
import type { LabSetup } from './lab.ts';
import { checkLink } from './link-options.ts';
import { checkWeakLink, type WeakLink } from './weak-link.ts';

export const DEFAULT_SECONDS = 20;
export const MAX_RUNS = 1_000_000;
export const FAULT_KINDS = ['none', 'drop', 'chaos'] as const;

export interface StressOptions<S extends Simulation> extends LabSetup<S>, WeakLink {
  /** 2 to 8. The default is 2, or 3 with `drop`; with `chaos` the seed picks. */
  readonly peers?: number;
  /** How long each run plays before the network is healed. */
  readonly seconds?: number;
  /** Each run takes the next seed. */
  readonly runs?: number;
  readonly faults?: 'none' | 'drop' | 'chaos';
  /** Hands over each room as it is made, to listen to. */
  onRoom?(room: Room<S>, seed: number): void;
  onRunEnd?(seed: number): void;
  /** `runsDone` has a fraction. */
  onProgress?(runsDone: number): void;
}

export function checkStressOptions<S extends Simulation>(options: StressOptions<S>): void {
  checkWhole('peers', options.peers, 2, MAX_SEATS);
  checkWhole('runs', options.runs, 1, MAX_RUNS);
  checkNumber('seed', options.seed, -Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
  checkNumber('seconds', options.seconds, 0.001, 86_400);
  checkChoice('faults', options.faults, FAULT_KINDS);
  checkFunctions(options, ['input', 'corrupt', 'onRoom', 'onRunEnd', 'onProgress']);
  checkLink(options.link);
  checkWeakLink(options);
}

import type { FAULT_KINDS } from '../../lab/stress-options.ts';

export interface StressFlags {
  peers?: number;
  rtt: number;
  jitter: number;
  loss: number;
  uplink?: number;
  trace?: string;
  seconds: number;
  seed: number;
  runs: number;
  faults: (typeof FAULT_KINDS)[number];
  game: string;
  setup?: unknown;
  /** `restless`, `fight`, `duel` or the path of a module. */
  input: string;
  /** False with `--no-claims`. */
  claims: boolean;
  map?: string;
  name?: string;
  jobs?: number;
  record?: string;
  report?: string;
  json?: boolean;
}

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
  faults: 'none' | 'drop' | 'chaos';
  game: string;
  setup?: unknown;
  input: 'restless' | 'fight' | 'duel';
  /** False with `--no-claims`. */
  claims: boolean;
  map?: string;
  name?: string;
  jobs?: number;
  record?: string;
  report?: string;
  json?: boolean;
}

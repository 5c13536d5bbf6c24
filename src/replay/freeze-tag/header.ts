import type { LevelData } from '../../sim/level-data.ts';
import type { Rules } from '../../sim/rules.ts';
import type { Log, LogHeader } from '../format.ts';

export interface ReplayLevel {
  name: string;
  title?: string;
  hash?: string;
  /** The version of the importer that read an imported map. Absent means 1. */
  importer?: number;
  /** A built-in arena's collision data, so that the replay outlives changes to the arena. */
  data?: LevelData;
}

export interface ReplayHeader extends LogHeader {
  simulation: number;
  rules: Rules;
  level: ReplayLevel;
}

/** A replay of freeze tag. */
export interface Replay extends Log<ReplayHeader> {}

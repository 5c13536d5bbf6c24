import type { Player } from '../body.ts';
import type { Trace } from '../collision/trace.ts';
import { randomBelow } from '../math/hash.ts';
import type { World } from '../world.ts';
import type { Glimpse, Memory } from './memory.ts';
import type { Graph } from './navigation/graph.ts';
import type { Routes } from './navigation/routes.ts';
import type { Skill } from './skill.ts';

/** What a bot decides with on one tick. It has the level and its own body, but no other player. */
export interface Mind {
  readonly graph: Graph;
  readonly routes: Routes;
  readonly memory: Memory;
  readonly trace: Trace;
  world: Pick<World, 'level' | 'rules' | 'gravity' | 'game'>;
  me: Player;
  skill: Skill;
  /** The newest look that is old enough to act on. */
  seen: Glimpse;
}

export function chance({ memory }: Mind, percent: number): boolean {
  return randomBelow(memory, 100) < percent;
}

export function between({ memory }: Mind, lowest: number, highest: number): number {
  return lowest + randomBelow(memory, highest - lowest + 1);
}

import { compileLevel } from '../../sim/collision/compile.ts';
import type { Level } from '../level.ts';
import { floes } from './floes.ts';
import { glacier } from './glacier.ts';
import { build } from './plan.ts';
import { station } from './station.ts';

const PLANS = { station, glacier, floes };

type ArenaName = keyof typeof PLANS;
export const ARENA_NAMES = Object.keys(PLANS) as readonly ArenaName[];

const built = new Map<ArenaName, Level>();

export function isArenaName(name: string): name is ArenaName {
  return Object.hasOwn(PLANS, name);
}

/** Builds an arena once, and from then on returns the same `Level`. Throws a RangeError for any other name. */
export function loadArena(name: string): Level {
  if (!isArenaName(name)) {
    throw new RangeError(
      `there is no arena ${JSON.stringify(name.slice(0, 60))}; try ${ARENA_NAMES.join(', ')}`,
    );
  }
  let level = built.get(name);
  if (!level) {
    const plan = PLANS[name]();
    const { data, scenery } = build(plan);
    level = { name, title: plan.title, physics: compileLevel(data), scenery, warnings: [] };
    built.set(name, level);
  }
  return level;
}

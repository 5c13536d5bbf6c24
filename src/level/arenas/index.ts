import { inOneGo } from '../../sim/in-one-go.ts';
import { SIMULATION_VERSION } from '../../sim/versions.ts';
import type { Level } from '../level.ts';
import { floes } from './floes.ts';
import { glacier } from './glacier.ts';
import { levelInSteps, type Plan } from './plan.ts';
import { rink } from './rink.ts';
import { station } from './station.ts';

const PLANS = { station, glacier, floes, rink };

type ArenaName = keyof typeof PLANS;
export const ARENA_NAMES = Object.keys(PLANS) as readonly ArenaName[];

const built = new Map<string, Level>();

export function isArenaName(name: string): name is ArenaName {
  return Object.hasOwn(PLANS, name);
}

/** Builds an arena once, and from then on returns the same `Level`. Throws a RangeError for any other name. */
export function loadArena(name: string): Level {
  return inOneGo(arenaInSteps(name));
}

/**
 * An arena as it stood in a version of the simulation, for logs that name it without its data. A plan is
 * given the version, and must put any change to what the simulation sees behind a test of it.
 */
export function arenaAsOf(name: ArenaName, simulation: number): Level {
  return inOneGo(arenaInSteps(name, simulation));
}

export function* arenaInSteps(name: string, simulation = SIMULATION_VERSION): Generator<void, Level> {
  if (!isArenaName(name)) {
    throw new RangeError(
      `there is no arena ${JSON.stringify(name.slice(0, 60))}; try ${ARENA_NAMES.join(', ')}`,
    );
  }
  const key = `${name} ${simulation}`;
  const planFor: (simulation: number) => Plan = PLANS[name];
  const level = built.get(key) ?? (yield* levelInSteps(name, planFor(simulation), simulation));
  // Another caller may have finished it between our steps.
  if (!built.has(key)) built.set(key, level);
  return built.get(key) as Level;
}

// What modes add to the core's tables. A mode's fields stay zero in any other mode, and so out of its checksums.

import { FISH } from './fish/state.ts';
import { TIME_TRIAL } from './time-trial/state.ts';

export const MODE_BODY = { ...FISH.body } as const;
export const MODE_TALLIES = { ...FISH.tallies } as const;
export const MODE_WORLD = { ...FISH.world, ...TIME_TRIAL.world } as const;
export const MODE_RULES = { ...FISH.rules } as const;
export const MODE_EVENTS = { ...FISH.events, ...TIME_TRIAL.events } as const;

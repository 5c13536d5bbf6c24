// The package's `coldsnap/sim`.

export { ARENA_NAMES, loadArena } from '../level/arenas/index.ts';
export type { Level } from '../level/level.ts';
export { type Player, Status } from '../sim/body.ts';
export { Button, COMMAND_WORDS, type Command, createCommands } from '../sim/command.ts';
export { freezeTag, Match } from '../sim/match.ts';
export { toUnits } from '../sim/math/fixed.ts';
export { MODE_NAMES, modeNumber } from '../sim/modes/index.ts';
export { createRules, type Rules } from '../sim/rules.ts';
export { MAX_SEATS } from '../sim/seats.ts';
export { SIMULATION_VERSION } from '../sim/versions.ts';
export { Phase, type World } from '../sim/world.ts';

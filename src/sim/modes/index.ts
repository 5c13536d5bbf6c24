import type { Player } from '../body.ts';
import { type Fixed, mulDiv, UNIT } from '../math/fixed.ts';
import type { World } from '../world.ts';
import { classic } from './classic.ts';
import { fish } from './fish/index.ts';
import { freeze } from './freeze.ts';
import type { Mode } from './mode.ts';
import { instafreeze, moon, pureTag, snowballFight } from './presets.ts';

/** By the rule `mode`. Replays store the number, so a new mode goes last. */
export const MODES: readonly Mode[] = [classic, freeze, fish, instafreeze, snowballFight, moon, pureTag];

export const MODE_NAMES: readonly string[] = MODES.map(({ name }) => name);

export function modeOf(rules: { readonly mode: number }): Mode {
  return MODES[rules.mode];
}

/** The value of the rule `mode`. Throws a RangeError for a name that is not in `MODE_NAMES`. */
export function modeNumber(name: string): number {
  if (MODE_NAMES.includes(name)) return MODE_NAMES.indexOf(name);
  throw new RangeError(`there is no mode ${JSON.stringify(name.slice(0, 60))}; try ${MODE_NAMES.join(', ')}`);
}

/** A speed from the rules, in fixed point, as the mode has it for this player. */
export function speedFor(world: World, player: Player, unitsPerSecond: number): Fixed {
  const percent = modeOf(world.rules).speedPercent?.(world, player) ?? 100;
  return percent === 100 ? unitsPerSecond * UNIT : mulDiv(unitsPerSecond * UNIT, percent, 100);
}

export function isUnarmed({ rules }: Pick<World, 'rules'>, player: Player): boolean {
  return modeOf(rules).isUnarmed?.(player) ?? false;
}

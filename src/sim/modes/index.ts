import type { Player } from '../body.ts';
import { type Fixed, mulDiv, UNIT } from '../math/fixed.ts';
import type { World } from '../world.ts';
import { classic } from './classic.ts';
import { fish } from './fish/index.ts';
import { freeze } from './freeze.ts';
import type { Mode } from './mode.ts';
import { instafreeze, moon, pureTag, snowballFight } from './presets.ts';
import { timeTrial } from './time-trial/index.ts';

/** By the rule `mode`. Replays store the number, so a new mode goes last. */
export const MODES: readonly Mode[] = [
  classic,
  freeze,
  fish,
  instafreeze,
  snowballFight,
  moon,
  pureTag,
  timeTrial,
];

/** The modes that a room can play. */
export const MODE_NAMES: readonly string[] = MODES.filter(({ isSolo }) => !isSolo).map(({ name }) => name);

export function modeOf(rules: { readonly mode: number }): Mode {
  return MODES[rules.mode];
}

/** The value of the rule `mode`. Throws a RangeError for an unknown name. */
export function modeNumber(name: string): number {
  const number = MODES.findIndex((mode) => mode.name === name);
  if (number >= 0) return number;
  throw new RangeError(`there is no mode ${JSON.stringify(name.slice(0, 60))}; try ${MODE_NAMES.join(', ')}`);
}

/** A speed from the rules, in fixed point, as the mode has it for this player. */
export function speedFor(world: World, player: Player, unitsPerSecond: number): Fixed {
  return mulDiv(unitsPerSecond * UNIT, modeOf(world.rules).speedPercent?.(world, player) ?? 100, 100);
}

export function isUnarmed({ rules }: Pick<World, 'rules'>, player: Player): boolean {
  return modeOf(rules).isUnarmed?.(player) ?? false;
}

import { ARENA_NAMES } from '../../level/arenas/index.ts';
import { MODE_NAMES, modeNumber } from '../../sim/modes/index.ts';
import { type Choices, SMALL_ARENA } from '../play/setup.ts';
import type { Card } from './series.ts';

const FREEZE = modeNumber('freeze');
const FISH = modeNumber('fish');
const CLASSIC = modeNumber('classic');

/**
 * The same again; a main mode somewhere else; and any other mode in a third place. The main mode is `fish` for
 * two people, and otherwise the one just played, or `freeze` after a preset.
 */
export function dealCards({ level, rules }: Choices, people: number, random: () => number): Card[] {
  const take = <Item>(items: Item[]) => items.splice(Math.floor(random() * items.length), 1)[0];
  const arenas = ARENA_NAMES.filter(
    (name) => (level.hash !== null || name !== level.name) && (name !== SMALL_ARENA || rules.teamSize <= 2),
  );
  const isFishGame = people === 2 || rules.teamSize === 1;
  const main = isFishGame ? FISH : [FISH, CLASSIC].includes(rules.mode) ? rules.mode : FREEZE;
  const others = MODE_NAMES.map(modeNumber).filter((mode) => ![rules.mode, main, CLASSIC].includes(mode));
  return [
    { arena: null, mode: rules.mode },
    { arena: take(arenas), mode: main },
    { arena: take(arenas), mode: take(others) },
  ];
}

/**
 * Of the first `choiceCount` choices, the one with most votes. The host's vote breaks a tie, and otherwise the
 * first card in it wins.
 */
export function leadingChoice(votes: readonly unknown[], hostsVote: unknown, choiceCount: number): number {
  const counts = Array.from(
    { length: choiceCount },
    (_, choice) => votes.filter((vote) => vote === choice).length + (hostsVote === choice ? 0.5 : 0),
  );
  return counts.indexOf(Math.max(...counts));
}

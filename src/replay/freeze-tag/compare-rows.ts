import { Button, COMMAND_FIELDS, COMMAND_WORDS, ROW_WORDS } from '../../sim/command.ts';

export const BUTTON_BITS = new Map(Object.entries(Button).map(([name, bit]) => [name.toLowerCase(), bit]));

/** By name, unless some bit has none. */
function spellButtons(bits: number): string[] | number {
  const held = [...BUTTON_BITS].filter(([, bit]) => bits & bit);
  return held.reduce((sum, [, bit]) => sum + bit, 0) === bits ? held.map(([name]) => name) : bits;
}

/** Calls back for each field of each seat in which two rows of commands differ. */
export function forEachDifference(
  left: Int32Array,
  right: Int32Array,
  found: (seat: number, field: string, left: string[] | number, right: string[] | number) => void,
): void {
  for (let at = 0; at < ROW_WORDS; at++) {
    if (left[at] === right[at]) continue;
    const { name, kind } = COMMAND_FIELDS[at % COMMAND_WORDS];
    const spell = kind === 'buttons' ? spellButtons : Number;
    found(Math.floor(at / COMMAND_WORDS), name, spell(left[at]), spell(right[at]));
  }
}

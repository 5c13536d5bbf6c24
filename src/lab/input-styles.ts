// Restless input presses everything, a pause button too. The calmer styles each leave some controls alone for a whole
// run, so that some runs get past whatever one control would block.

import type { CommandField } from '../net/game.ts';
import type { Random } from './random.ts';
import { restlessInput } from './restless-input.ts';

export const INPUT_STYLES = ['restless', 'held', 'idle'] as const;
export type InputStyle = (typeof INPUT_STYLES)[number];

/** How likely a player is to change keys on a tick, and then to let go of all of them. */
const CALM = { held: { changePercent: 2, restPercent: 0 }, idle: { changePercent: 5, restPercent: 85 } };

/** Returns what makes each player's input for one run. */
export function createStyle(
  style: InputStyle,
  fields: readonly CommandField[],
  runRandom: Random,
): (random: Random) => (command: Int32Array) => void {
  if (style === 'restless') return (random) => restlessInput(fields, random);
  const { changePercent, restPercent } = CALM[style];
  const usedBits = fields.map(({ kind }) => (kind === 'buttons' ? runRandom.integer(0, 0xffff) : -1));
  return (random) => {
    const writeRestless = restlessInput(fields, random);
    const [restless, held] = [new Int32Array(fields.length), new Int32Array(fields.length)];
    return (command) => {
      writeRestless(restless);
      const changes = random.chance(changePercent);
      const rests = random.chance(restPercent);
      for (const [at, { kind, presses = 0 }] of fields.entries()) {
        const staysPut = kind === 'angle' || kind === 'value';
        if (!changes) held[at] &= ~presses;
        else held[at] = !rests ? restless[at] & usedBits[at] : staysPut ? held[at] : 0;
      }
      command.set(held);
    };
  };
}

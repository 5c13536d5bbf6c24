import { wordRangeOf } from '../net/command-fields.ts';
import type { CommandField } from '../net/game.ts';
import type { Random } from './random.ts';

const KEY_CHANGE_PERCENT = 10;
/** How far the first two angles, taken to be yaw and pitch, move each tick. Further angles stay at 0. */
const ANGLE_STEPS = [200, 50];

/** A player who never holds still, so that every prediction is wrong. */
export function restlessInput(
  fields: readonly CommandField[],
  random: Random,
): (command: Int32Array) => void {
  const ranges = fields.map(wordRangeOf);
  const held = new Int32Array(fields.length);
  return (command) => {
    const changesKeys = random.chance(KEY_CHANGE_PERCENT);
    let angles = 0;
    for (let at = 0; at < fields.length; at++) {
      const { kind, bits, presses = 0 } = fields[at];
      if (kind === 'angle') {
        const step = ANGLE_STEPS[angles++] ?? 0;
        held[at] += random.integer(-step, step);
      } else if (!changesKeys) held[at] &= ~presses;
      else if (kind === 'axis') held[at] = random.integer(-1, 1) * ((1 << (bits - 1)) - 1);
      else if (kind === 'value') held[at] = random.integer(ranges[at].lowest, ranges[at].highest);
      else held[at] = random.integer(0, (1 << bits) - 1);
    }
    command.set(held);
  };
}

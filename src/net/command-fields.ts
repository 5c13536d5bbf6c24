// How a field's value becomes the word that is sent and simulated, and back.

import type { CommandField } from './game.ts';
import { showValue } from './show-value.ts';
import { signed } from './signed.ts';

/** The words that a field can have. */
export interface WordRange {
  readonly lowest: number;
  readonly highest: number;
}

/** A `value` field's words count steps from the value that is nearest to 0, so that a blank command is at rest. */
interface Scale extends WordRange {
  readonly min: number;
  readonly max: number;
}

const scales = new WeakMap<CommandField, Scale>();

export const boundsOf = ({ bits, min = 0, max = (1 << bits) - 1 }: CommandField) => ({ min, max });

const clamp = (value: number, lowest: number, highest: number) => Math.min(highest, Math.max(lowest, value));

function scaleOf(field: CommandField): Scale {
  const known = scales.get(field);
  if (known) return known;
  const { min, max } = boundsOf(field);
  const most = (1 << field.bits) - 1;
  // Where the bits allow it, every whole number falls on a step, and so does the middle of a stick.
  const isWhole = Number.isInteger(min) && Number.isInteger(max) && max - min <= most;
  const steps = most - (most % (isWhole ? max - min : min === -max && most > 1 ? 2 : 1));
  const lowest = 0 - Math.round(((clamp(0, min, max) - min) / (max - min)) * steps);
  const scale = { min, max, lowest, highest: lowest + steps };
  scales.set(field, scale);
  return scale;
}

export function wordRangeOf(field: CommandField): WordRange {
  const { kind, bits } = field;
  if (kind === 'value') return scaleOf(field);
  const lowest = kind === 'buttons' ? 0 : -(1 << (bits - 1));
  return { lowest, highest: lowest + (1 << bits) - 1 };
}

/** The word of a field that has these low bits. */
export function fitField(field: CommandField, word: number): number {
  const mask = (1 << field.bits) - 1;
  if (field.kind !== 'value') return field.kind === 'buttons' ? word & mask : signed(word, field.bits);
  const { lowest, highest } = scaleOf(field);
  return Math.min(highest, lowest + ((word - lowest) & mask));
}

/** Makes a command that a program wrote fit its fields: a `value` is clamped, and any other word wraps. */
export function fitCommand(fields: readonly CommandField[], command: Int32Array): void {
  for (let at = 0; at < fields.length; at++) {
    const field = fields[at];
    const scale = field.kind === 'value' && scaleOf(field);
    command[at] = scale ? clamp(command[at], scale.lowest, scale.highest) : fitField(field, command[at]);
  }
}

/** The word that stands for a value. A `value` and an `axis` are clamped, and NaN counts as 0. */
export function toWord(field: CommandField, value: number): number {
  const given = value || 0;
  if (field.kind === 'buttons' || field.kind === 'angle') return fitField(field, Math.round(given));
  const { lowest, highest } = wordRangeOf(field);
  if (field.kind === 'axis') return clamp(Math.round(given), lowest, highest) | 0;
  const { min, max } = scaleOf(field);
  return lowest + Math.round(((clamp(given, min, max) - min) / (max - min)) * (highest - lowest));
}

/** The value that a word stands for. Only for a `value` field do the two differ. */
export function fromWord(field: CommandField, word: number): number {
  if (field.kind !== 'value') return word;
  const { min, max, lowest, highest } = scaleOf(field);
  if (word === lowest || word === highest) return word === lowest ? min : max;
  return (min * (highest - word) + max * (word - lowest)) / (highest - lowest);
}

/** One seat's command, by the names of its fields. */
export function inputAt(
  fields: readonly CommandField[],
  words: Int32Array,
  start: number,
): Record<string, number> {
  const input: Record<string, number> = {};
  for (let at = 0; at < fields.length; at++) input[fields[at].name] = fromWord(fields[at], words[start + at]);
  return input;
}

/** The other half of `inputAt`. `true` is 1, and a field that is left out is 0. */
export function writeInput(
  fields: readonly CommandField[],
  input: object | undefined,
  command: Int32Array,
): void {
  for (const [name, value] of Object.entries(input ?? {})) {
    const at = fields.findIndex((field) => field.name === name);
    if (at < 0)
      throw new RangeError(
        `input gave ${showValue(name)}, but the fields are ${fields.map((field) => field.name).join(', ')}.`,
      );
    command[at] = toWord(fields[at], Number(value));
  }
}

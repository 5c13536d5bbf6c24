// Names the parts of ordinary data by their paths, such as `ships[2].vx` and `scores.get("Ada")`.

import { spell } from '../check.ts';

/** A field's value, fit for JSON. What JSON lacks is spelt out, as in `"NaN"` and `"(absent)"`. */
export type FieldValue = number | string | boolean | null;

export interface FieldDifference {
  readonly field: string;
  readonly left: FieldValue;
  readonly right: FieldValue;
}

const ABSENT = Symbol();
const MAX_TEXT_LENGTH = 200;

const isContainer = (value: unknown): value is object => typeof value === 'object' && value !== null;
const isList = (value: object): value is ArrayLike<unknown> =>
  Array.isArray(value) || ArrayBuffer.isView(value);
const clip = (text: string) =>
  text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH - 3)}...` : text;
const nameOf = (path: string) => clip(path.replace(/^\./, ''));

function fieldValue(value: unknown): FieldValue {
  if (value === ABSENT) return '(absent)';
  if (value === null || typeof value === 'boolean') return value;
  if (typeof value === 'string') return clip(value);
  if (typeof value === 'number')
    return Object.is(value, -0) ? '-0' : Number.isFinite(value) ? value : `${value}`;
  return typeof value === 'bigint' ? `${value}n` : `(${spell(value)})`;
}

/** Each part of a container, with what it adds to the path. */
function* partsOf(container: object): Generator<[step: string, part: unknown]> {
  if (isList(container)) {
    yield ['.length', container.length];
    for (let index = 0; index < container.length; index++) yield [`[${index}]`, container[index]];
  } else if (container instanceof Set) {
    yield ['.size', container.size];
    for (const [index, item] of [...container].entries()) yield [`[${index}]`, item];
  } else if (container instanceof Map) {
    yield ['.size', container.size];
    for (const [index, [key, value]] of [...container].entries()) {
      if (isContainer(key)) yield [`.keys[${index}]`, key];
      const literal = () => (typeof key === 'string' ? JSON.stringify(key) : String(key));
      yield [isContainer(key) ? `.values[${index}]` : `.get(${literal()})`, value];
    }
  } else {
    for (const [key, value] of Object.entries(container))
      yield [
        /^[A-Za-z_$][\w$]*$/.test(key) ? `.${key}` : `[${/^\d+$/.test(key) ? key : JSON.stringify(key)}]`,
        value,
      ];
  }
}

/** Every part of `value`, depth first. A container that was met before is named, and not entered again. */
function* walk(value: unknown, path: string, entered: Map<object, string>): Generator<[string, unknown]> {
  const earlier = isContainer(value) ? entered.get(value) : undefined;
  yield [path, earlier === undefined ? value : `(the same as ${nameOf(earlier) || 'the state'})`];
  if (!isContainer(value) || earlier !== undefined) return;
  entered.set(value, path);
  for (const [step, part] of partsOf(value)) yield* walk(part, path + step, entered);
}

export function listFields(data: unknown): Record<string, FieldValue> {
  const fields: [string, FieldValue][] = [];
  for (const [path, value] of walk(data, '', new Map()))
    if (!isContainer(value)) fields.push([nameOf(path), fieldValue(value)]);
  return Object.fromEntries(fields);
}

export function pathTo(wanted: unknown, data: unknown): string | undefined {
  for (const [path, value] of walk(data, '', new Map())) if (value === wanted) return nameOf(path);
  return undefined;
}

/** The first `limit` fields that differ. Keys in another order count, since a loop over them would differ. */
export function compareData(leftData: unknown, rightData: unknown, limit: number): FieldDifference[] {
  const found: FieldDifference[] = [];
  const compared = new Map<object, object>();
  const note = (path: string, left: unknown, right: unknown) =>
    found.length < limit &&
    found.push({ field: nameOf(path), left: fieldValue(left), right: fieldValue(right) });

  function compareLists(path: string, left: ArrayLike<unknown>, right: ArrayLike<unknown>): void {
    compare(`${path}.length`, left.length, right.length);
    for (let index = 0; index < Math.min(left.length, right.length) && found.length < limit; index++)
      if (!Object.is(left[index], right[index])) compare(`${path}[${index}]`, left[index], right[index]);
  }

  function compareByKey(path: string, left: Map<string, unknown>, right: Map<string, unknown>): void {
    for (const step of new Set([...left.keys(), ...right.keys()]))
      compare(
        path + step,
        left.has(step) ? left.get(step) : ABSENT,
        right.has(step) ? right.get(step) : ABSENT,
      );
    const order = (parts: typeof left) =>
      [...parts.keys()].filter((step) => left.has(step) && right.has(step) && step !== '.size');
    const [ours, theirs] = [order(left), order(right)];
    const moved = ours.findIndex((step, index) => step !== theirs[index]);
    if (moved >= 0)
      note(`${path} (order of keys)`, ours.slice(moved).join(' '), theirs.slice(moved).join(' '));
  }

  function compare(path: string, left: unknown, right: unknown): void {
    if (found.length >= limit || Object.is(left, right)) return;
    if (!isContainer(left) || !isContainer(right) || spell(left) !== spell(right)) note(path, left, right);
    else if (compared.get(left) !== right) {
      compared.set(left, right);
      if (isList(left) && isList(right)) compareLists(path, left, right);
      else compareByKey(path, new Map(partsOf(left)), new Map(partsOf(right)));
    }
  }

  compare('', leftData, rightData);
  return found;
}

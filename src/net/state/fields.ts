// Names the parts of ordinary data by their paths, such as `ships[2].vx` and `scores.get("Ada")`.

import { showValue } from '../show-value.ts';

/** A field's value, fit for JSON. What JSON lacks is spelt out, as in `"NaN"` and `"(absent)"`. */
export type FieldValue = number | string | boolean | null;

export interface FieldDifference {
  readonly field: string;
  readonly left: FieldValue;
  readonly right: FieldValue;
}

const ABSENT = Symbol();
const MAX_TEXT_LENGTH = 200;
/** What lies deeper is taken up after the rest, so that no chain of objects overflows the stack. */
const MAX_DEPTH = 24;

const isContainer = (value: unknown): value is object => typeof value === 'object' && value !== null;
const isList = (value: object): value is ArrayLike<unknown> =>
  Array.isArray(value) || ArrayBuffer.isView(value);
const clip = (text: string) =>
  text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH - 3)}...` : text;
/** A long path keeps both its ends. */
const shorten = (path: string) =>
  path.length > MAX_TEXT_LENGTH ? `${path.slice(0, 40)}...${path.slice(43 - MAX_TEXT_LENGTH)}` : path;
const nameOf = (path: string) => shorten(path.replace(/^\./, ''));

function fieldValue(value: unknown): FieldValue {
  if (value === ABSENT) return '(absent)';
  if (value === null || typeof value === 'boolean') return value;
  if (typeof value === 'string') return clip(value);
  if (typeof value === 'number')
    return Object.is(value, -0) ? '-0' : Number.isFinite(value) ? value : `${value}`;
  return typeof value === 'bigint' ? `${value}n` : `(${showValue(value)})`;
}

export const stepTo = (key: string): string =>
  /^[A-Za-z_$][\w$]*$/.test(key) ? `.${key}` : `[${/^\d+$/.test(key) ? key : JSON.stringify(key)}]`;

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
    for (const [key, value] of Object.entries(container)) yield [stepTo(key), value];
  }
}

/** Every field, depth first. A container that was met before is named, and not entered again. */
export function listFields(data: unknown): Record<string, FieldValue> {
  const fields: [string, FieldValue][] = [];
  const entered = new Map<object, string>();
  const later: [string, unknown][] = [['', data]];
  function list(path: string, value: unknown, depth: number): void {
    const earlier = isContainer(value) ? entered.get(value) : undefined;
    if (!isContainer(value)) fields.push([nameOf(path), fieldValue(value)]);
    else if (earlier !== undefined)
      fields.push([nameOf(path), fieldValue(`(the same as ${nameOf(earlier) || 'the state'})`)]);
    else if (depth === MAX_DEPTH) later.push([shorten(path), value]);
    else {
      entered.set(value, path);
      for (const [step, part] of partsOf(value)) list(path + step, part, depth + 1);
    }
  }
  for (const [path, value] of later) list(path, value, 0);
  return Object.fromEntries(fields);
}

/** The shortest path from `data`, which is called `name`, to `wanted` and then one `lastStep` on. */
export function pathTo(wanted: unknown, data: unknown, name: string, lastStep: string): string {
  const paths = new Map<unknown, string>([[data, name]]);
  for (const [value, path] of paths) {
    if (value === wanted) return nameOf(path + lastStep);
    if (!isContainer(value) || ArrayBuffer.isView(value)) continue;
    for (const [step, part] of partsOf(value))
      if ((part === wanted || isContainer(part)) && !paths.has(part)) paths.set(part, shorten(path + step));
  }
  return name;
}

/** The first `limit` fields that differ. Keys in another order count, since a loop over them would differ. */
export function compareData(leftData: unknown, rightData: unknown, limit: number): FieldDifference[] {
  const found: FieldDifference[] = [];
  const compared = new Map<object, object>();
  const later: [string, unknown, unknown][] = [['', leftData, rightData]];
  let depth = 0;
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
    if (!isContainer(left) || !isContainer(right) || showValue(left) !== showValue(right))
      note(path, left, right);
    else if (compared.get(left) === right) return;
    else if (depth === MAX_DEPTH) later.push([shorten(path), left, right]);
    else {
      compared.set(left, right);
      depth++;
      if (isList(left) && isList(right)) compareLists(path, left, right);
      else compareByKey(path, new Map(partsOf(left)), new Map(partsOf(right)));
      depth--;
    }
  }

  for (const [path, left, right] of later) compare(path, left, right);
  return found;
}

// A shape is a table of named fields. From one table come the views that make a flat Int32Array read
// like `player.velocity.z`, and the name of every word, for checksums, snapshots and differences.

import { Vector } from '../math/vector.ts';

/** One integer, three, a nested record, a list of records, or a run of that many plain integers. */
type Field = 'int' | 'vector' | Shape | readonly [Shape, number] | number;

export interface Shape {
  readonly [name: string]: Field;
}

type ViewOf<F> = F extends 'vector'
  ? Vector
  : F extends number
    ? Int32Array
    : F extends readonly [infer Item extends Shape, number]
      ? readonly View<Item>[]
      : F extends Shape
        ? View<F>
        : never;

export type View<S extends Shape> = { -readonly [K in keyof S as S[K] extends 'int' ? K : never]: number } & {
  readonly [K in keyof S as S[K] extends 'int' ? never : K]: ViewOf<S[K]>;
};

function isList(field: Field): field is readonly [Shape, number] {
  return Array.isArray(field);
}

function namesIn(field: Field, path: string): string[] {
  if (field === 'int') return [path];
  if (field === 'vector') return [`${path}.x`, `${path}.y`, `${path}.z`];
  if (typeof field === 'number') return namesInList('int', field, path);
  if (isList(field)) return namesInList(field[0], field[1], path);
  return Object.entries(field).flatMap(([name, inner]) => namesIn(inner, path ? `${path}.${name}` : name));
}

function namesInList(item: Field, count: number, path: string): string[] {
  return Array.from({ length: count }, (_, index) => namesIn(item, `${path}[${index}]`)).flat();
}

/** The name of each word in order, such as `players[2].velocity.z`. */
export function wordNames(shape: Shape): string[] {
  return namesIn(shape, '');
}

export function wordCount(field: Field): number {
  if (field === 'int') return 1;
  if (field === 'vector') return 3;
  if (typeof field === 'number') return field;
  if (isList(field)) return wordCount(field[0]) * field[1];
  return Object.values(field).reduce<number>((sum, inner) => sum + wordCount(inner), 0);
}

interface Window {
  readonly words: Int32Array;
  readonly at: number;
}
type ViewClass = new (words: Int32Array, at: number) => Window;

/** One class a shape, so that engines compile a field access to a single load. */
const viewClasses = new WeakMap<Shape, ViewClass>();

function defineViewClass(shape: Shape): ViewClass {
  const parts: { name: string; field: Exclude<Field, 'int'>; offset: number }[] = [];
  class Bound implements Window {
    declare readonly words: Int32Array;
    declare readonly at: number;
    constructor(words: Int32Array, at: number) {
      this.words = words;
      this.at = at;
      for (const { name, field, offset } of parts) {
        Object.defineProperty(this, name, { value: bindField(field, words, at + offset), enumerable: true });
      }
    }
  }
  let size = 0;
  for (const [name, field] of Object.entries(shape)) {
    if (field === 'int') Object.defineProperty(Bound.prototype, name, wordAccessor(size));
    else parts.push({ name, field, offset: size });
    size += wordCount(field);
  }
  viewClasses.set(shape, Bound);
  return Bound;
}

function wordAccessor(offset: number): PropertyDescriptor & ThisType<Window> {
  return {
    get() {
      return this.words[this.at + offset];
    },
    set(value: number) {
      this.words[this.at + offset] = value;
    },
  };
}

function bindField(field: Exclude<Field, 'int'>, words: Int32Array, at: number): unknown {
  if (field === 'vector') return new Vector(words, at);
  if (typeof field === 'number') return words.subarray(at, at + field);
  if (isList(field)) return bindList(field[0], field[1], words, at);
  return bind(field, words, at);
}

/** A view whose fields read and write `words`, from `at` on. Fields cannot be named `words` or `at`. */
export function bind<S extends Shape>(shape: S, words: Int32Array, at = 0): View<S> {
  const Bound = viewClasses.get(shape) ?? defineViewClass(shape);
  return new Bound(words, at) as unknown as View<S>;
}

export function bindList<S extends Shape>(shape: S, count: number, words: Int32Array, at = 0): View<S>[] {
  const size = wordCount(shape);
  return Array.from({ length: count }, (_, index) => bind(shape, words, at + index * size));
}

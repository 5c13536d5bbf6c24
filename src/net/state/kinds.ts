// Which objects a state may hold: plain ones, the standard containers, and instances of the game's classes.

import type { Classes } from '../game.ts';
import { showValue } from '../show-value.ts';
import { Tag, TYPED_ARRAYS } from './data-format.ts';

export interface Kind {
  readonly tag: number;
  /** Of a class. */
  readonly name: string;
  readonly prototype: object | null;
  /** A field may shadow one of the class's accessors, and assigning it would then call that. */
  readonly hasAccessors: boolean;
}

const BUILT_IN = new Map<string, Kind>(
  [
    { tag: Tag.Object, type: Object },
    { tag: Tag.Array, type: Array },
    { tag: Tag.Map, type: Map },
    { tag: Tag.Set, type: Set },
    ...TYPED_ARRAYS.map((type, at) => ({ tag: Tag.TypedArray + at, type })),
  ].map(({ tag, type: { name, prototype } }) => [name, { tag, name, prototype, hasAccessors: false }]),
);
const BARE: Kind = { tag: Tag.BareObject, name: '', prototype: null, hasAccessors: false };

const sourceOf = (type: unknown) =>
  typeof type === 'function' ? Function.prototype.toString.call(type) : '';

/** A test runner may load the game in another realm, so a built-in class is known by its name and not by `===`. */
function builtInName(prototype: object): string | undefined {
  const type = prototype.constructor;
  return type?.prototype === prototype && /\[native code\]\s*\}\s*$/.test(sourceOf(type))
    ? type.name
    : undefined;
}

function checkClass(name: string, type: Classes[string]): void {
  if (typeof type !== 'function' || !type.prototype)
    throw new TypeError(`classes.${name} must be a class, not ${showValue(type)}.`);
  for (let level = type.prototype; level; level = Object.getPrototypeOf(level)) {
    const builtIn = builtInName(level) ?? 'Object';
    if (builtIn !== 'Object')
      throw new TypeError(
        `classes.${name} is built on ${builtIn}, whose contents a rollback cannot bring back. Keep those in a field.`,
      );
    const hidden = /\bthis\.(#[\p{ID_Continue}$]+)/u.exec(sourceOf(level.constructor))?.[1];
    if (hidden)
      throw new TypeError(
        `classes.${name} has the private member ${hidden}, which a rollback cannot bring back. Take away its #.`,
      );
  }
}

function hasAccessors(prototype: object | null): boolean {
  if (!prototype || builtInName(prototype)) return false;
  const members = Object.values(Object.getOwnPropertyDescriptors(prototype));
  return members.some(({ get, set }) => get || set) || hasAccessors(Object.getPrototypeOf(prototype));
}

export class Kinds {
  private readonly byPrototype = new Map<object | null, Kind>([[null, BARE]]);
  private readonly byName = new Map<unknown, Kind>();

  constructor(classes: Classes = {}) {
    if (typeof classes !== 'object' || classes === null || Array.isArray(classes))
      throw new TypeError(`classes must be an object such as { Player, Bomb }, not ${showValue(classes)}.`);
    for (const [name, type] of Object.entries(classes)) {
      checkClass(name, type);
      const { prototype } = type;
      const kind = { tag: Tag.Instance, name, prototype, hasAccessors: hasAccessors(prototype) };
      this.byPrototype.set(kind.prototype, kind);
      this.byName.set(name, kind);
    }
  }

  /** Undefined for what a state cannot hold. */
  of(value: unknown): Kind | undefined {
    if (typeof value !== 'object') return undefined;
    const prototype = Object.getPrototypeOf(value);
    const known = this.byPrototype.get(prototype);
    if (known) return known;
    const kind = BUILT_IN.get(builtInName(prototype) ?? '');
    if (kind) this.byPrototype.set(prototype, kind);
    return kind;
  }

  named(name: unknown): Kind | undefined {
    return this.byName.get(name);
  }
}

export const NO_CLASSES = new Kinds();

export const isKeyed = (tag: number): boolean =>
  tag === Tag.Object || tag === Tag.Instance || tag === Tag.BareObject;

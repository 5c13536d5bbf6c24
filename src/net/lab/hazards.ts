// Traps the calls whose results differ between peers. The originals still run, so a trapped game plays as usual.

import { IS_EXACT } from '../dice.ts';

export interface Hazard {
  /** Such as `Math.random`. */
  readonly call: string;
  /** The caller, as `file:line:column`. */
  readonly at: string;
}

const INEXACT_MATHS =
  'sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp expm1 log log1p log2 log10 pow cbrt hypot';
const CLOCKS = [
  'Date.now',
  'Date',
  'performance.now',
  'process.hrtime.bigint',
  'process.hrtime',
  'process.uptime',
];
const CALLS = [
  'Math.random',
  ...INEXACT_MATHS.split(' ').map((name) => `Math.${name}`),
  ...CLOCKS,
  'crypto.getRandomValues',
  'crypto.randomUUID',
];
/** A stack trace is slow, so after this many calls of one function only a sample of them is traced. */
const TRACED_CALLS = 200;
/** A prime, so that the sample does not fall into step with a loop. */
const SAMPLE_INTERVAL = 101;
const MAX_HAZARDS = 100;

type Callable = ((...values: unknown[]) => unknown) & { [IS_EXACT]?(): boolean };

let watcher: HazardWatch | null = null;

/** The third frame of a trace is the caller of the trap that called `note`, on V8 and on the other engines. */
function callerIn(stack = ''): string {
  const frames = stack
    .split('\n')
    .filter((line) => /:\d+:\d+\)?$/.test(line) && !line.includes('exact-math-api'));
  const place =
    /^(?:.*? \(|\s*at (?:async )?|.*?@)(.*?)\)?$/.exec(frames[2] ?? '')?.[1] ?? 'an unknown place';
  if (!place.startsWith('file://')) return place;
  return decodeURIComponent(place.replace(/^file:\/\/(\/(?=[A-Za-z]:))?/, '').replace(/\?[^:]*/, ''));
}

function setTrap(call: string): () => void {
  const path = call.split('.');
  const key = path.pop() as string;
  // biome-ignore lint/style/noRestrictedGlobals: clocks and dice are wrapped here, and never read.
  const holder = path.reduce<unknown>((object, name) => Object(object)[name], globalThis);
  const owner = holder as Record<string, Callable>;
  if (typeof owner?.[key] !== 'function') return () => {};
  const original = Object.getOwnPropertyDescriptor(owner, key);
  const trap = new Proxy(owner[key], {
    apply(target, self, values) {
      if (!target[IS_EXACT]?.()) watcher?.note(call);
      return Reflect.apply(target, self, values);
    },
    construct(target, values, type) {
      if (values.length === 0) watcher?.note(`new ${call}`);
      return Reflect.construct(target, values, type);
    },
  });
  Object.defineProperty(owner, key, { value: trap, configurable: true, writable: true });
  return () => {
    // The game may since have imported `coldsnap/exact-math`.
    if (owner[key] !== trap) return;
    if (original) Object.defineProperty(owner, key, original);
    else delete owner[key];
  };
}

let areTrapsSet = false;

/**
 * Returns what takes the traps away again. Set before a game is imported, they also catch a module that keeps
 * its own copy, as in `const { sin } = Math`.
 */
export function setTraps(): () => void {
  if (areTrapsSet) return () => {};
  const removers = CALLS.map(setTrap);
  areTrapsSet = true;
  return () => {
    for (const remove of removers.reverse()) remove();
    areTrapsSet = false;
  };
}

/** Collects the trapped calls that are made inside `watch`. */
export class HazardWatch {
  private readonly found = new Map<string, Hazard>();
  private readonly counts = new Map<string, number>();

  get hazards(): Hazard[] {
    return [...this.found.values()];
  }

  watch<T>(work: () => T): T {
    watcher = this;
    try {
      return work();
    } finally {
      watcher = null;
    }
  }

  note(call: string): void {
    const count = (this.counts.get(call) ?? 0) + 1;
    this.counts.set(call, count);
    if ((count > TRACED_CALLS && count % SAMPLE_INTERVAL !== 0) || this.found.size === MAX_HAZARDS) return;
    // Whatever maps the trace to its source may read a clock too.
    watcher = null;
    const at = callerIn(new Error().stack);
    watcher = this;
    // Physics engines time themselves. If a package's clock does reach the state, that shows as a mismatch.
    const isProfiling = CLOCKS.includes(call) && at.includes('node_modules');
    if (!isProfiling && !at.startsWith('node:')) this.found.set(`${call} ${at}`, { call, at });
  }
}

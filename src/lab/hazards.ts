// Traps the calls whose results differ between peers. The originals still run, so a trapped game plays as usual.

import { callerIn } from '../net/caller.ts';
import { gameRandom, IS_EXACT } from '../net/game-random.ts';
import {
  FORMATTERS,
  HAZARDOUS_CALLS,
  type HazardKind,
  type HazardousCall,
  isLocalTime,
  LOGS,
  lacksLocaleOrZone,
  SORTS,
} from './hazardous-calls.ts';

export interface Hazard {
  /** Such as `Math.random`. */
  readonly call: string;
  /** The caller, as `file:line:column`. */
  readonly at: string;
}

/** A stack trace is slow, so after this many calls of one function only a sample of them is traced. */
const TRACED_CALLS = 200;
/** A prime, so that the sample does not fall into step with a loop. */
const SAMPLE_INTERVAL = 101;
const MAX_HAZARDS = 100;
const RANDOM_SORT = 'sort with a random comparator';
const LOCAL_DATE = 'new Date in local time';

type Callable = ((...values: unknown[]) => unknown) & { [IS_EXACT]?(): boolean };

let watcher: HazardWatch | null = null;

const nameOf = (path: string) => path.replace('.prototype', '');

export function kindOf({ call }: Hazard): HazardKind {
  if (call === RANDOM_SORT) return 'comparator';
  if (call === LOCAL_DATE) return 'zone';
  if (call.startsWith('Intl.')) return call.includes('Date') ? 'zone' : 'locale';
  return HAZARDOUS_CALLS.find(({ path }) => nameOf(path) === call)?.kind ?? 'clock';
}

/** Puts a proxy in place of the function at a path, if this engine has it. Returns what takes it away. */
function setTrap(fullPath: string, handler: ProxyHandler<Callable>): () => void {
  const path = fullPath.split('.');
  const key = path.pop() as string;
  // biome-ignore lint/style/noRestrictedGlobals: clocks and random numbers are wrapped here, and never read.
  const holder = path.reduce<unknown>((object, name) => Object(object)[name], globalThis);
  const owner = holder as Record<string, Callable>;
  if (typeof owner?.[key] !== 'function') return () => {};
  const original = Object.getOwnPropertyDescriptor(owner, key);
  const trap = new Proxy(owner[key], handler);
  const enumerable = original?.enumerable ?? false;
  Object.defineProperty(owner, key, { value: trap, enumerable, configurable: true, writable: true });
  return () => {
    // The game may since have imported `coldsnap/exact-math`.
    if (owner[key] !== trap) return;
    if (original) Object.defineProperty(owner, key, original);
    else delete owner[key];
  };
}

function watchCall({ path, when }: Pick<HazardousCall, 'path' | 'when'>): ProxyHandler<Callable> {
  const call = nameOf(path);
  return {
    apply(target, self, values) {
      if (watcher && !target[IS_EXACT]?.() && (when?.(values) ?? true)) watcher.note(call);
      return Reflect.apply(target, self, values);
    },
    construct(target, values, type) {
      if (values.length === 0) watcher?.note(`new ${call}`);
      else if (values.length > 1 || isLocalTime(values)) watcher?.note(LOCAL_DATE);
      return Reflect.construct(target, values, type);
    },
  };
}

function watchFormatter(name: string, method: string): ProxyHandler<Callable> {
  const watchUse = (made: Record<string, Callable>, values: unknown[]) => {
    if (name === 'DateTimeFormat' ? !lacksLocaleOrZone(values) : values[0] !== undefined) return made;
    const value = new Proxy(made[method], watchCall({ path: `Intl.${name}.${method}` }));
    return Object.defineProperty(made, method, { value, configurable: true, writable: true });
  };
  return {
    apply: (target, self, values) => watchUse(Reflect.apply(target, self, values) as never, values),
    construct: (target, values, type) => watchUse(Reflect.construct(target, values, type), values),
  };
}

const watchSort: ProxyHandler<Callable> = {
  apply(target, self, values) {
    const [watch, compare, outer] = [watcher, values[0] as Callable, gameRandom.onCall];
    if (!watch || typeof compare !== 'function') return Reflect.apply(target, self, values);
    let isRandom = false;
    // A generator of the game's own shows only if the same question is asked twice, which spoils the state.
    const askTwice = (left: unknown, right: unknown) => {
      const order = Math.sign(Number(compare(left, right)) || 0);
      isRandom ||= order !== Math.sign(Number(compare(left, right)) || 0);
      return order;
    };
    gameRandom.onCall = () => {
      isRandom = true;
    };
    try {
      return Reflect.apply(target, self, [watch.mayProbe ? askTwice : compare]);
    } finally {
      gameRandom.onCall = outer;
      if (isRandom) watch.note(RANDOM_SORT);
    }
  },
};

const unwatched: ProxyHandler<Callable> = {
  apply(target, self, values) {
    const outer = watcher;
    watcher = null;
    try {
      return Reflect.apply(target, self, values);
    } finally {
      watcher = outer;
    }
  },
};

let areTrapsSet = false;

/**
 * Returns what takes the traps away again. Set before a game is imported, they also catch a module that keeps
 * its own copy, as in `const { sin } = Math`.
 */
export function setTraps(): () => void {
  if (areTrapsSet) return () => {};
  const removers = [
    ...HAZARDOUS_CALLS.map((call) => setTrap(call.path, watchCall(call))),
    ...Object.entries(FORMATTERS).map(([name, method]) =>
      setTrap(`Intl.${name}`, watchFormatter(name, method)),
    ),
    ...SORTS.map((path) => setTrap(path, watchSort)),
    ...LOGS.map((path) => setTrap(path, unwatched)),
  ];
  areTrapsSet = true;
  return () => {
    for (const remove of removers.reverse()) remove();
    areTrapsSet = false;
  };
}

/** Collects the trapped calls that are made inside `watch`. */
export class HazardWatch {
  /** The state that the work leaves will be thrown away. */
  mayProbe = false;
  private readonly found = new Map<string, Hazard>();
  private readonly counts = new Map<string, number>();

  get hazards(): Hazard[] {
    return [...this.found.values()];
  }

  watch<T>(work: () => T, mayProbe = false): T {
    watcher = this;
    this.mayProbe = mayProbe;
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
    const hazard = { call, at: callerIn(new Error().stack) };
    watcher = this;
    // Physics engines time themselves. If a package's clock does reach the state, that shows as a mismatch.
    const isProfiling = kindOf(hazard) === 'clock' && hazard.at.includes('node_modules');
    if (!isProfiling && !hazard.at.startsWith('node:')) this.found.set(`${call} ${hazard.at}`, hazard);
  }
}

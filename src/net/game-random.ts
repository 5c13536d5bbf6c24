export const gameRandom = {
  /** While a game made by `defineGame` is in `init` or a step, this is its `context.random`. */
  next: null as (() => number) | null,
  /** For the tools that look for who calls it. */
  onCall: null as (() => void) | null,
};

/** Marks a replacement for one of `Math`'s functions. It says whether a call would now be the same on every peer. */
export const IS_EXACT = Symbol.for('coldsnap.isExact');

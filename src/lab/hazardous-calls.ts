// The calls whose results can differ between peers, by their paths from the global object.

export type HazardKind = 'random' | 'maths' | 'clock' | 'timer' | 'locale' | 'zone' | 'comparator';

export interface HazardousCall {
  readonly path: string;
  readonly kind: HazardKind;
  /** Whether a call with these arguments is a hazard. By default all are. */
  when?(values: readonly unknown[]): boolean;
}

const list = (
  kind: HazardKind,
  owner: string,
  names: string,
  when?: HazardousCall['when'],
): HazardousCall[] => names.split(/\s+/).map((name) => ({ path: owner + name, kind, when }));

const lacksLocale = (at: number) => (values: readonly unknown[]) => values[at] === undefined;
export const lacksLocaleOrZone = ([locale, options]: readonly unknown[]): boolean =>
  locale === undefined || Object(options).timeZone === undefined;

/** A date with no time is read as UTC, and one with a time as local unless it names its zone. */
export const isLocalTime = ([text]: readonly unknown[]): boolean =>
  typeof text === 'string' && !/^\d{4}(-\d\d){0,2}$|(Z|GMT|UTC|[\d ][+-]\d\d:?\d\d)$/.test(text);

export const HAZARDOUS_CALLS = [
  ...list('random', '', 'Math.random crypto.getRandomValues crypto.randomUUID'),
  ...list(
    'maths',
    'Math.',
    'sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp expm1 log log1p log2 log10 pow cbrt hypot',
  ),
  ...list('clock', '', 'Date.now Date performance.now process.hrtime.bigint process.hrtime process.uptime'),
  ...list(
    'timer',
    '',
    `setTimeout setInterval setImmediate requestAnimationFrame requestIdleCallback queueMicrotask process.nextTick
     Promise.prototype.then`,
  ),
  ...list('locale', 'String.prototype.', 'localeCompare', lacksLocale(1)),
  ...list('locale', 'String.prototype.', 'toLocaleLowerCase toLocaleUpperCase', lacksLocale(0)),
  ...list('locale', '', 'Number.prototype.toLocaleString BigInt.prototype.toLocaleString', lacksLocale(0)),
  ...list(
    'zone',
    'Date.prototype.',
    'toLocaleString toLocaleDateString toLocaleTimeString',
    lacksLocaleOrZone,
  ),
  ...list('zone', 'Date.', 'parse', isLocalTime),
  ...list(
    'zone',
    'Date.prototype.',
    `getFullYear getMonth getDate getDay getHours getMinutes getTimezoneOffset toString toDateString toTimeString
     setFullYear setMonth setDate setHours setMinutes`,
  ),
];

/** These are often made once, outside the step, so it is their use that is trapped. */
export const FORMATTERS = {
  Collator: 'compare',
  NumberFormat: 'format',
  DateTimeFormat: 'format',
  RelativeTimeFormat: 'format',
  ListFormat: 'format',
  PluralRules: 'select',
  Segmenter: 'segment',
  DisplayNames: 'of',
};

/** Engines sort by different steps, so a comparator must not draw random numbers. */
export const SORTS = ['Array.prototype', 'Int8Array.prototype.__proto__'].flatMap((owner) => [
  `${owner}.sort`,
  `${owner}.toSorted`,
]);

/** Logging changes no state, whatever clocks and timers it uses. */
export const LOGS = ['log', 'info', 'debug', 'warn', 'error'].map((name) => `console.${name}`);

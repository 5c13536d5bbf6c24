// What lets a player back into their seat. Each tab keeps its seat in sessionStorage for a reload, and a copy in
// localStorage for when the tab is closed and the link opened in another. Duplicating a tab copies sessionStorage
// too, so a seat counts only once its page has gone.

import * as v from 'valibot';
import type { AnySimulation } from '../game.ts';
import { Throttle } from '../rate-limit.ts';
import type { Room } from '../types.ts';

const TAB_KEY = 'coldsnap.seat';
const BROWSER_KEY = 'coldsnap.seats';
/** Where release 2's `openRoom` kept a bare secret, by code. */
const SECRET_KEY = 'coldsnap.secret.';
const MAX_SEATS_KEPT = 12;
const SEAT_LIFE_MS = 30 * 60_000;
/** A tab that is killed says no goodbye, so a living one keeps dating its seat. */
const RENEW_MS = 2000;
const DEAD_TAB_MS = 10_000;

/** A room as this page last saw it. */
export interface KeptSeat {
  readonly secret: string;
  readonly name?: string;
  /** Nobody else was there to keep the room open. */
  readonly alone: boolean;
  readonly wasHost: boolean;
  readonly wasInMatch: boolean;
  readonly locked: boolean;
  readonly otherIds: readonly string[];
  /** By member id. */
  readonly seats: Readonly<Record<string, number>>;
  /** What `SeatKeeper.notes` gave. It comes from storage: check it. */
  readonly notes?: unknown;
}

const StoredSeat = v.pipe(
  v.looseObject({
    code: v.string(),
    secret: v.string(),
    pageGone: v.boolean(),
    datedMs: v.optional(v.number(), 0),
    name: v.optional(v.string()),
    alone: v.optional(v.boolean(), false),
    wasHost: v.optional(v.boolean(), true),
    wasInMatch: v.optional(v.boolean(), false),
    locked: v.optional(v.boolean(), false),
    otherIds: v.optional(v.array(v.string()), []),
    seats: v.optional(v.record(v.string(), v.number()), {}),
  }),
  // Releases 1 and 2 kept freeze tag's notes among the other fields.
  v.transform((seat) => ({ notes: seat as unknown, ...seat })),
);

/** Where storage is forbidden or damaged, a player merely takes a new seat. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function browserSeats() {
  const seats = attempt(() =>
    v.parse(v.array(StoredSeat), JSON.parse(localStorage.getItem(BROWSER_KEY) ?? '')),
  );
  return seats?.filter(({ datedMs }) => Date.now() - datedMs < SEAT_LIFE_MS) ?? [];
}

function takeTabSeat(code: string) {
  const secret = sessionStorage.getItem(SECRET_KEY + code);
  const seat = secret ? { code, secret, pageGone: true } : JSON.parse(sessionStorage.getItem(TAB_KEY) ?? '');
  sessionStorage.removeItem(SECRET_KEY + code);
  sessionStorage.removeItem(TAB_KEY);
  return v.parse(StoredSeat, seat);
}

function findSeat(code: string): KeptSeat | undefined {
  const seats = browserSeats().filter((seat) => seat.code === code);
  const held = seats.filter(({ pageGone, datedMs }) => !pageGone && Date.now() - datedMs <= DEAD_TAB_MS);
  const own = attempt(() => takeTabSeat(code));
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  // Another tab may have taken the seat while this one showed some other page. A page that crashed never let go.
  // An older entry is only our own: tabs that go together overwrite each other's lists.
  const isOwnFree = own?.pageGone
    ? !held.some(({ secret, datedMs }) => secret === own.secret && datedMs >= own.datedMs)
    : navigation?.type === 'reload';
  if (own?.code === code && isOwnFree) return own;
  return seats.find(({ pageGone }) => pageGone) ?? seats.find((seat) => !held.includes(seat));
}

/** A page's seat in one room. `openRoom` makes one, unless it is given one. */
export class SeatKeeper {
  /** This tab's seat from before a reload, or else the one that a closed tab left last. No other tab gets it now. */
  readonly kept: KeptSeat | undefined;
  /** Asked every two seconds, and as the page goes, for JSON data to keep with the seat. */
  notes: () => unknown = () => null;
  #latest: KeptSeat | undefined;
  #isHeld = true;
  readonly #code: string;
  readonly #renewals = new Throttle();

  constructor(code: string) {
    this.#code = code;
    this.kept = this.#latest = findSeat(code);
    this.#store({ pageGone: false });
  }

  /** @internal To be called often, from a timer that a hidden tab does not slow down. */
  renew(room: Room<AnySimulation>): void {
    if (!this.#isHeld || !(room.me || this.#latest) || !this.#renewals.allows(performance.now(), RENEW_MS))
      return;
    this.#describe(room);
    this.#store({ pageGone: false });
  }

  /** @internal Leaves the seat for the next page to take. */
  release(room?: Room<AnySimulation>): void {
    if (!this.#isHeld) return;
    this.#isHeld = false;
    if (room) this.#describe(room);
    this.#store({ pageGone: true });
  }

  /** @internal */
  forget(): void {
    this.#isHeld = false;
    this.#store();
  }

  #describe({ me, members, secret, phase, isCoordinator, locked }: Room<AnySimulation>): void {
    if (!me || phase === 'closed') return;
    const others = members.filter(({ isMe }) => !isMe);
    this.#latest = {
      secret,
      name: me.name,
      alone: !others.some(({ present }) => present),
      wasHost: isCoordinator,
      wasInMatch: phase !== 'lobby',
      locked,
      otherIds: others.map(({ id }) => id),
      seats: Object.fromEntries(members.flatMap(({ id, seat }) => (seat === null ? [] : [[id, seat]]))),
      notes: this.notes() ?? null,
    };
  }

  /** Without a state, it deletes the seat. */
  #store(state?: { pageGone: boolean }): void {
    const latest = this.#latest;
    if (!latest) return;
    const seat = state && { ...latest, ...state, code: this.#code, datedMs: Date.now() };
    const others = browserSeats().filter(({ secret }) => secret !== latest.secret);
    const seats = (seat ? [seat, ...others] : others).slice(0, MAX_SEATS_KEPT);
    attempt(() =>
      seat ? sessionStorage.setItem(TAB_KEY, JSON.stringify(seat)) : sessionStorage.removeItem(TAB_KEY),
    );
    attempt(() => localStorage.setItem(BROWSER_KEY, JSON.stringify(seats)));
  }
}

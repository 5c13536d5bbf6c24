// What lets a player of `openRoom` back into their seat. A tab keeps its secret in sessionStorage for a reload,
// and a copy in localStorage for when it is closed and the link is opened in another. Duplicating a tab copies
// sessionStorage too, so a secret counts only once its page has gone.

import * as v from 'valibot';
import { Throttle } from '../rate-limit.ts';

const TAB_KEY = 'coldsnap.secret.';
const BROWSER_KEY = 'coldsnap.secrets';
const MAX_SEATS_KEPT = 12;
const SEAT_LIFE_MS = 30 * 60_000;
/** A tab that is killed says no goodbye, so a living one keeps dating its seat. */
const RENEW_MS = 2000;
const DEAD_TAB_MS = 10_000;

const Seat = v.object({ code: v.string(), secret: v.string(), datedMs: v.number(), isFree: v.boolean() });
type Seat = v.InferOutput<typeof Seat>;

/** Where storage is forbidden or damaged, a player merely takes a new seat. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function storedSeats(): Seat[] {
  const seats = attempt(() => v.parse(v.array(Seat), JSON.parse(localStorage.getItem(BROWSER_KEY) ?? '')));
  return seats?.filter(({ datedMs }) => Date.now() - datedMs < SEAT_LIFE_MS) ?? [];
}

export class SeatKeeper {
  /** This tab's, or else the one that a closed tab left last. No other tab gets it after this. */
  secret: string | undefined;
  #isHeld = true;
  #renewals = new Throttle();

  constructor(private readonly code: string) {
    const seats = storedSeats().filter((seat) => seat.code === code);
    const isVacant = ({ isFree, datedMs }: Seat) => isFree || Date.now() - datedMs > DEAD_TAB_MS;
    const own = attempt(() => sessionStorage.getItem(TAB_KEY + code));
    // Another tab may have taken the seat while this one showed some other page.
    const isOwnTaken = seats.some((seat) => seat.secret === own && !isVacant(seat));
    this.secret = own && !isOwnTaken ? own : seats.find(isVacant)?.secret;
    attempt(() => sessionStorage.removeItem(TAB_KEY + code));
    this.renew();
  }

  /** To be called often, from a timer that a hidden tab does not slow down. */
  renew(): void {
    if (this.secret && this.#isHeld && this.#renewals.allows(performance.now(), RENEW_MS))
      this.#store({ isFree: false });
  }

  /** Leaves the seat for the next page to take. */
  release(): void {
    const { code, secret } = this;
    if (!secret || !this.#isHeld) return;
    this.#isHeld = false;
    attempt(() => sessionStorage.setItem(TAB_KEY + code, secret));
    this.#store({ isFree: true });
  }

  forget(): void {
    this.#isHeld = false;
    this.#store();
  }

  #store(state?: { isFree: boolean }): void {
    const { code, secret } = this;
    const others = storedSeats().filter((seat) => seat.secret !== secret);
    const seats = state ? [{ code, secret, datedMs: Date.now(), ...state }, ...others] : others;
    attempt(() => localStorage.setItem(BROWSER_KEY, JSON.stringify(seats.slice(0, MAX_SEATS_KEPT))));
  }
}

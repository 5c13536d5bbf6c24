// What lets a player back into their seat. Each tab keeps its ticket in sessionStorage for a reload, and a copy
// in localStorage for when the tab is closed and the link opened in another. Duplicating a tab copies
// sessionStorage too, so a ticket counts only once its page has gone.

import * as v from 'valibot';
import { readStored, writeStored } from '../settings/storage.ts';
import type { RoomModel } from './room-model.ts';

const TAB_KEY = 'coldsnap.seat';
const BROWSER_KEY = 'coldsnap.seats';
const MAX_TICKETS = 12;
const TICKET_LIFE_MS = 30 * 60_000;
/** A tab that is killed says no goodbye, so a living one keeps dating its ticket. */
const RENEW_MS = 2000;
const DEAD_TAB_MS = 10_000;

const Ticket = v.object({
  code: v.string(),
  secret: v.string(),
  name: v.string(),
  /** Nobody else was there to keep the room open, so it has to be made again. */
  alone: v.boolean(),
  pageGone: v.boolean(),
  watches: v.optional(v.boolean(), false),
  mutedIds: v.optional(v.array(v.string()), []),
  datedMs: v.optional(v.number(), 0),
  // The rest is for making the room again as it was.
  wasHost: v.optional(v.boolean(), true),
  wasInMatch: v.optional(v.boolean(), false),
  locked: v.optional(v.boolean(), false),
  otherIds: v.optional(v.array(v.string()), []),
  /** By member id. */
  seats: v.optional(v.record(v.string(), v.number()), {}),
  choices: v.optional(v.unknown()),
});
export type Ticket = v.InferOutput<typeof Ticket>;

/** A reload after a crash finds its own ticket still marked as in use. That holds only for its first room. */
let mayHaveCrashed = true;

function browserTickets(): Ticket[] {
  const { success, output } = v.safeParse(v.array(Ticket), readStored('localStorage', BROWSER_KEY));
  return success ? output.filter(({ datedMs }) => Date.now() - datedMs < TICKET_LIFE_MS) : [];
}

/** Replaces the ticket that has this secret. Without another, it forgets it. */
function store(secret: string, ticket?: Ticket): void {
  const others = browserTickets().filter((other) => other.secret !== secret);
  writeStored('sessionStorage', TAB_KEY, ticket);
  writeStored('localStorage', BROWSER_KEY, [...(ticket ? [ticket] : []), ...others].slice(0, MAX_TICKETS));
}

/** This tab's ticket to the room, or else the one that a closed tab left last. No other tab gets it after this. */
export function claimTicket(code: string): Ticket | undefined {
  const { success, output: own } = v.safeParse(Ticket, readStored('sessionStorage', TAB_KEY));
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const isReload = mayHaveCrashed && navigation?.type === 'reload';
  mayHaveCrashed = false;
  const others = browserTickets().filter((other) => other.code === code);
  const ticket =
    success && own.code === code && (own.pageGone || isReload)
      ? own
      : (others.find(({ pageGone }) => pageGone) ??
        others.find(({ datedMs }) => Date.now() - datedMs > DEAD_TAB_MS));
  if (!ticket) {
    writeStored('sessionStorage', TAB_KEY, undefined);
    return undefined;
  }
  store(ticket.secret, { ...ticket, pageGone: false, datedMs: Date.now() });
  // Until the room has been entered, the ticket stays this tab's to try again with.
  writeStored('sessionStorage', TAB_KEY, { ...ticket, pageGone: true });
  return ticket;
}

function ticketOf({ room, facts, prefersToWatch, chat }: RoomModel, code: string): Ticket | undefined {
  const { me, members, phase, isHost, locked, choices } = facts;
  if (!me) return undefined;
  const others = members.filter(({ isMe }) => !isMe);
  return {
    code,
    secret: room.secret,
    name: me.name,
    alone: !others.some(({ present }) => present),
    pageGone: false,
    watches: prefersToWatch && me.seat === null,
    mutedIds: [...chat.muted.value],
    datedMs: 0,
    wasHost: isHost,
    wasInMatch: phase !== 'lobby',
    locked,
    otherIds: others.map(({ id }) => id),
    seats: Object.fromEntries(members.flatMap(({ id, seat }) => (seat === null ? [] : [[id, seat]]))),
    choices,
  };
}

/** Keeps this tab's ticket up to date for the whole stay. `ticket` is the one that it came with. */
export function keepSeat(model: RoomModel, code: string, ticket?: Ticket): void {
  const { room, signal } = model;
  let pageGone = false;
  const write = (changes: Partial<Ticket>) => {
    if (ticket) store(ticket.secret, { ...ticket, datedMs: Date.now(), ...changes });
  };
  const renew = () => {
    if (pageGone || signal.aborted) return;
    ticket = ticketOf(model, code) ?? ticket;
    if (model.facts.me) write({});
  };
  const letGo = (changes?: Partial<Ticket>) => {
    pageGone = true;
    write({ ...changes, pageGone });
  };
  const timer = setInterval(renew, RENEW_MS);
  room.on('joined', renew);
  room.on('change', renew);
  room.on('closed', (reason) => {
    clearInterval(timer);
    if (reason === 'left' || reason === 'removed') store(ticket?.secret ?? '');
    // After any other failure, trying again should still lead back to the seat.
    else letGo(reason === 'code-taken' ? { alone: false } : {});
  });
  addEventListener('pagehide', () => letGo(), { signal });
  // A page that comes back from the browser's history has lost its connections.
  addEventListener('pageshow', (event) => event.persisted && location.reload(), { signal });
}

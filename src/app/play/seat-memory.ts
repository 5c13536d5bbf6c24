// What lets a reloaded tab back into its seat. sessionStorage is the tab's own, but duplicating a tab copies
// it, so a ticket counts only once its page has gone, or in a reload of that page after a crash.

import * as v from 'valibot';
import type { Room } from '../../net/types.ts';
import { readStored, writeStored } from '../settings/storage.ts';

const KEY = 'coldsnap.seat';

const Ticket = v.object({
  code: v.string(),
  secret: v.string(),
  name: v.string(),
  /** Nobody else was there to keep the room open, so it has to be made again. */
  alone: v.boolean(),
  pageGone: v.boolean(),
});
type Ticket = v.InferOutput<typeof Ticket>;

function keepTicket(ticket: Ticket | undefined): void {
  writeStored('sessionStorage', KEY, ticket);
}

export function findTicket(code: string): Ticket | undefined {
  const { success, output: ticket } = v.safeParse(Ticket, readStored('sessionStorage', KEY));
  if (!success || ticket.code !== code) return undefined;
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (ticket.pageGone || navigation?.type === 'reload') return ticket;
  keepTicket(undefined);
  return undefined;
}

/** Keeps this tab's ticket to the room up to date, until the signal aborts. */
export function keepSeat(room: Room, code: string, signal: AbortSignal): void {
  let ticket: Ticket | undefined;
  let pageGone = false;
  const keep = () => {
    if (!room.me || pageGone) return;
    ticket = { code, secret: room.secret, name: room.me.name, alone: room.members.length === 1, pageGone };
    keepTicket(ticket);
  };
  const letGo = () => {
    pageGone = true;
    if (ticket) keepTicket({ ...ticket, pageGone });
  };
  room.on('joined', keep);
  room.on('change', keep);
  room.on('closed', (reason) => {
    // After any other failure, trying again should still lead back to the seat.
    if (reason === 'left' || reason === 'removed' || reason === 'code-taken') keepTicket(undefined);
    else letGo();
  });
  addEventListener('pagehide', letGo, { signal });
  // A page that comes back from the browser's history has lost its connections.
  addEventListener('pageshow', (event) => event.persisted && location.reload(), { signal });
}

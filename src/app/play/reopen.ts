// A room lives only in its players' pages. When the last of them reloads, it is made again from their ticket.

import type { Member } from '../../net/types.ts';
import { notify } from '../ui/notices.tsx';
import type { RoomModel } from './room-model.ts';
import type { Ticket } from './seat-memory.ts';
import { parseChoices } from './setup.ts';

/** How much longer than the old host a guest waits before making the room again. */
export const HEAD_START_MS = 3000;
/** The new room does not know who was in the old one, so it stays open this long for them. */
const RELOCK_MS = 30_000;

function relock({ room, chat, signal }: RoomModel, otherIds: readonly string[]): void {
  const isEveryoneBack = () => otherIds.every((id) => room.members.some((member) => member.id === id));
  if (isEveryoneBack()) {
    room.setLocked(true);
    return;
  }
  chat.announce(`The room locks again once everyone is back, or in ${RELOCK_MS / 1000} seconds.`);
  const lock = () => {
    stopWaiting();
    room.setLocked(true);
  };
  const timer = setTimeout(lock, RELOCK_MS);
  const stopListening = room.on('change', () => (room.locked || isEveryoneBack()) && lock());
  function stopWaiting(): void {
    clearTimeout(timer);
    stopListening();
  }
  signal.addEventListener('abort', stopWaiting);
}

/** Gives each who comes back to the lobby the seat that they had, once. Whoever is in it by then changes places. */
function reseat({ room }: RoomModel, seats: Ticket['seats']): void {
  const owed = new Map(Object.entries(seats));
  const seatAgain = ({ id }: Member) => {
    const seat = owed.get(id);
    owed.delete(id);
    if (seat !== undefined) room.assignSeat(id, seat);
  };
  room.members.forEach(seatAgain);
  room.on('member', (member, what) => what === 'joined' && seatAgain(member));
  room.on('matchStart', () => owed.clear());
}

/** Gives a room that has been made again its choices, its teams and its lock, and says what could not be kept. */
export function restoreRoom(model: RoomModel, ticket: Ticket): void {
  const { choices, seats, locked, otherIds, alone, wasInMatch } = ticket;
  model.choose(parseChoices(choices) ?? {});
  reseat(model, seats);
  if (wasInMatch)
    notify('Nobody was left to keep the match going, so it has ended. It is saved under Replays.');
  else if (!alone) notify('Nobody else was here, so the room has been opened again. Its link still works.');
  if (locked) relock(model, otherIds);
}

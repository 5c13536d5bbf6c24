// A room lives only in its players' pages. When the last of them reloads, it is made again from their kept seat.

import type { AnySimulation } from '../game.ts';
import type { Member, Room } from '../types.ts';
import type { KeptSeat } from './seat-keeper.ts';

/** The new room does not know who was in the old one, so it stays open this long for them. */
const RELOCK_MS = 30_000;

function relock(room: Room<AnySimulation>, otherIds: readonly string[]): void {
  const isEveryoneBack = () => otherIds.every((id) => room.members.some((member) => member.id === id));
  const lock = () => {
    clearTimeout(timer);
    stopListening();
    room.setLocked(true);
  };
  const timer = setTimeout(lock, RELOCK_MS);
  const stopListening = room.on(
    'change',
    () => (room.locked || room.closeReason || isEveryoneBack()) && lock(),
  );
  if (isEveryoneBack()) lock();
}

/** Gives a room that has been made again its lock, and each who comes back to its lobby the seat that they had. */
export function restoreRoom(room: Room<AnySimulation>, { seats, locked, otherIds }: KeptSeat): void {
  const owed = new Map(Object.entries(seats));
  const seatAgain = ({ id }: Member) => {
    const seat = owed.get(id);
    owed.delete(id);
    if (seat !== undefined) room.assignSeat(id, seat);
  };
  room.members.forEach(seatAgain);
  room.on('member', (member, what) => what === 'joined' && seatAgain(member));
  room.on('matchStart', () => owed.clear());
  if (locked) relock(room, otherIds);
}

// When a room splits, each part plays on under a coordinator of its own. When the parts meet, both apply the
// same rule to the two room states, and the members of the part that yields ask to join the other.

import { MAX_SEATS } from '../game.ts';
import type { MemberRecord, RoomState } from '../wire/records.ts';
import { isPresent, lists } from './room-state.ts';

/** Whether our part of the room should give up its history and join theirs. Never true both ways. */
export function yieldsTo(ours: RoomState, theirs: RoomState): boolean {
  if (ours.term === theirs.term) return theirs.revision > ours.revision;
  if (ours.lostMatch !== theirs.lostMatch) return ours.lostMatch;
  if (ours.stale !== theirs.stale) return ours.stale;
  // While both claim a member, one of them is about to lose it, and the count would mislead.
  if (ours.members.some((member) => isPresent(member) && lists(theirs, member))) return false;
  const theirRank = rank(theirs, ours);
  const margins = rank(ours, theirs).map((value, at) => value - theirRank[at]);
  return (margins.find((margin) => margin !== 0) ?? 0) < 0;
}

/** Neither part has the better claim to the points that were won apart. */
export function isEvenSplit(ours: RoomState, theirs: RoomState): boolean {
  const bothAwake = !ours.stale && !theirs.stale;
  return ours.term !== theirs.term && bothAwake && heldSeats(ours).length === heldSeats(theirs).length;
}

/** More players prevail, then the lowest seat. The last two only break ties. */
function rank(roomState: RoomState, other: RoomState): number[] {
  // A part behind a slow link can go on listing members for seconds after they have joined the other.
  const hasMoved = ({ peerId, visit }: MemberRecord) =>
    other.members.some((member) => member.peerId === peerId && member.visit > visit);
  const seats = heldSeats({ members: roomState.members.filter((member) => !hasMoved(member)) });
  return [seats.length, -Math.min(MAX_SEATS, ...seats), roomState.epoch, roomState.term];
}

function heldSeats({ members }: Pick<RoomState, 'members'>): number[] {
  return members.filter(isPresent).flatMap(({ seat }) => seat ?? []);
}

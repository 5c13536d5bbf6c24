// What the leader writes of its own accord: who is away, who hosts, who votes, and what has expired.

import { firstRevision } from '../consensus/consensus.ts';
import { KEEP_SEAT_MS } from '../durations.ts';
import { pack } from '../wire/message-pack.ts';
import type { MemberRecord, RoomState } from '../wire/records.ts';
import { setLocalPlayers } from './companions.ts';
import type { MatchSummary } from './decision.ts';
import { type Identity, randomId } from './identity.ts';
import { copyRoomState, createMember, isPresent, memberById, placeInLine, playersOf } from './room-state.ts';
import type { Roster } from './roster.ts';
import { pickSeat, type SeatingPolicy, seatMember } from './seating.ts';

export function foundRoom(
  identity: Identity,
  id: string,
  peerId: string,
  seatCount: number,
  random: () => number,
  policy: SeatingPolicy,
): RoomState {
  const founder = createMember({ id, peerId, visit: 0, name: identity.name }, randomId(random));
  const roomState = {
    ...firstRevision(founder.entry, 0),
    branch: randomId(random),
    forks: [],
    clockMs: 0,
    coordinator: id,
    locked: false,
    seatCount,
    settings: pack(null),
    configId: randomId(random),
    members: [founder],
    matchCount: 0,
    match: null,
  };
  seatMember(roomState, founder, identity.spectate ? null : 0);
  for (const companion of setLocalPlayers(founder, identity.localPlayers || 1))
    seatMember(roomState, companion, identity.spectate ? null : pickSeat(roomState, policy));
  return roomState;
}

/** A draft that deals with those who have gone, or null if nothing is due. */
export function sweep(roomState: RoomState, roster: Roster): RoomState | null {
  const isExpired = (atMs: number) => roster.clockMs - atMs > KEEP_SEAT_MS;
  const isSeatExpired = (member: MemberRecord) =>
    !isPresent(member) && isExpired(member.leftAtMs) && playersOf(member).some(({ seat }) => seat !== null);
  // Our own link may be the bad one, so a quorum must have lost the member too.
  const isGone = (member: MemberRecord) =>
    isPresent(member) &&
    roster.isLost(member) &&
    (roster.hasLeft(member) || roster.isAttested(({ heard }) => !(heard & roster.bitOf(member))));
  const { members, forks } = roomState;
  const isForkExpired = forks.length > 0 && isExpired(forks[0].clockMs);
  if (!isForkExpired && !members.some((member) => isGone(member) || isSeatExpired(member))) return null;

  const draft = copyRoomState(roomState);
  if (isForkExpired) draft.forks = forks.slice(1);
  // The member stays listed, so that a locked room still lets them back.
  for (const player of draft.members.filter(isSeatExpired).flatMap(playersOf))
    seatMember(draft, player, null);
  markAway(draft, roster, isGone);
  return draft;
}

/** Those who said goodbye are forgotten. If the host is among either, the first in line hosts. */
export function markAway(draft: RoomState, roster: Roster, isAway: (member: MemberRecord) => boolean): void {
  const gone = (roster.roomState as RoomState).members.filter(
    (member) => isPresent(member) && isAway(member),
  );
  for (const member of gone) {
    const leftAtMs = Math.max(0, Math.round(roster.clockMs - roster.silentMs(member)));
    if (roster.hasLeft(member)) draft.members = draft.members.filter(({ id }) => id !== member.id);
    else Object.assign(memberById(draft, member.id) as MemberRecord, { presence: 'away', leftAtMs });
  }
  if (gone.some(({ id }) => id === draft.coordinator))
    draft.coordinator = draft.members.filter(isPresent).sort((a, b) => placeInLine(a) - placeInLine(b))[0].id;
}

/** The present members who hold the match, if there is one. The host comes first, and so breaks ties. */
export function wantedVoters(draft: RoomState, roster: Roster, match: MatchSummary | null): number[] {
  const ready = roster.readyMask(match?.isReady ?? true, true);
  const mayVote = (member: MemberRecord) =>
    member.entry === roster.consensus.id ||
    (draft.voters.includes(member.entry)
      ? !match?.startsWithout(member)
      : (ready & roster.bitOf(member)) !== 0);
  return draft.members
    .filter((member) => isPresent(member) && mayVote(member))
    .sort((a, b) => Number(b.id === draft.coordinator) - Number(a.id === draft.coordinator))
    .map(({ entry }) => entry);
}

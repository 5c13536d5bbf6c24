// There is no election. When the coordinator falls silent, the first member in line declares a new term.
// By then the survivors have passed on all they hold, so its spans agree with what they have confirmed. Each
// checks that, and one that finds otherwise takes a snapshot. Those who still hear the old coordinator do
// not follow: the two are then parts of a split room, which `yieldsTo` brings together.
// A coordinator that is heard, but whose link is too poor to confirm anything, is relieved: it stays a member.

import { DARK_MS } from '../link/uptime.ts';
import { mark } from '../marks.ts';
import type { MemberRecord, RoomState } from '../wire/records.ts';
import type { MatchSummary } from './decision.ts';
import { coordinatorOf, lists, successors } from './room-state.ts';
import type { Roster } from './roster.ts';

/** How long each member waits for the one before it in line, beyond a round trip. */
const STAGGER_MS = 500;
/** A member that is waiting for a snapshot lets the others go first, and one with no state at all comes last. */
const RESYNCING_WAIT_MS = 2000;
const STATELESS_WAIT_MS = 5000;
/** More than a gap of 4 s leaves unconfirmed, and less than the 8 s after which a coordinator unseats the late. */
const STUCK_MS = 7000;
/** Statuses are not all of one moment. */
const STUCK_MARGIN_MS = 1000;
/** A new coordinator inherits a backlog, and gets this long to confirm it. */
const NEW_TERM_MS = 5000;
/** For this long after taking over, a coordinator stands down for a twin that it has only heard of. */
const FRESH_TWIN_MS = 2000;

export function shouldTakeOver(roster: Roster, roomState: RoomState, match: MatchSummary | null): boolean {
  const coordinator = coordinatorOf(roomState);
  if (!roster.isLost(coordinator)) return false;
  const line = successors(roomState);
  const ahead = line.slice(0, line.indexOf(roster.me as MemberRecord));
  const lost = [coordinator, ...ahead].filter((member) => roster.isLost(member));
  const sinceLastLossMs = Math.min(...lost.map((member) => roster.lostForMs(member)));
  const place = ahead.filter((member) => !lost.includes(member)).length;
  const unfitWaitMs = !match || match.holdsMatch ? 0 : match.hasState ? RESYNCING_WAIT_MS : STATELESS_WAIT_MS;
  if (sinceLastLossMs < place * STAGGER_MS + unfitWaitMs) return false;
  // A member ahead of us may notice the loss half a round trip after we do, and its news takes another half.
  if (sinceLastLossMs >= place * (STAGGER_MS + roster.worstRoundTripMs()) + unfitWaitMs) return true;
  mark('successorWaitsForRoundTrip');
  return false;
}

/** Whether most members are stuck behind the coordinator though they hear each other, and it is our turn. */
export function shouldRelieve(roster: Roster, roomState: RoomState, match: MatchSummary | null): boolean {
  if (!match?.holdsMatch || match.unconfirmedMs < STUCK_MS || roster.termAgeMs < NEW_TERM_MS) return false;
  const isStuck = (member: MemberRecord) => {
    const peer = roster.reach(member);
    if (!peer?.isPrompt || !peer.status || member.id === roomState.coordinator) return false;
    return match.unconfirmedMsOf(peer.status) > STUCK_MS - STUCK_MARGIN_MS;
  };
  const present = successors(roomState);
  const line = present.filter((member) => member === roster.me || isStuck(member));
  const waitMs = line.indexOf(roster.me as MemberRecord) * (STAGGER_MS + roster.worstRoundTripMs() / 2);
  if (2 * line.length <= present.length || match.unconfirmedMs < STUCK_MS + waitMs) return false;
  mark('coordinatorRelieved');
  return true;
}

/** Whether to adopt a room state: it lists us, and is a later revision of ours or the term of a successor. */
export function continues(
  roster: Roster,
  ours: RoomState,
  theirs: RoomState,
  match: MatchSummary | null,
): boolean {
  if (!lists(theirs, roster.me as MemberRecord)) return false;
  if (theirs.term === ours.term) return theirs.revision > ours.revision;
  if (roster.isCoordinator && isEarlierTwin(ours, theirs)) {
    // Late news, or late packets, may be of a twin that has died since, and our own history would be lost for nothing.
    const isCredible =
      roster.termAgeMs < FRESH_TWIN_MS || roster.mesh.find(coordinatorOf(theirs).peerId)?.isPrompt === true;
    mark(isCredible ? 'twinStandsDown' : 'silentTwinIgnored');
    return isCredible;
  }
  const isRelief = theirs.epoch > ours.epoch && lists(theirs, coordinatorOf(ours));
  if (theirs.epoch < ours.epoch || !(isRelief || hasLeftOffice(roster, ours))) return false;
  // A successor that lacks the match, or may have an old one, is followed only by peers that are no better off.
  if (theirs.lostMatch) return !match?.hasState;
  return !theirs.stale || match?.holdsMatch === false;
}

/** Two members can take over at once if the news of the first is lost. The one who is later in line stands down. */
function isEarlierTwin(ours: RoomState, theirs: RoomState): boolean {
  const line = successors(ours).map(({ id }) => id);
  const isTwin =
    theirs.epoch === ours.epoch && !theirs.stale && !theirs.lostMatch && lists(ours, coordinatorOf(theirs));
  return isTwin && line.indexOf(theirs.coordinator) < line.indexOf(ours.coordinator);
}

/** Whether the coordinator has gone quiet, or has joined another part of the room. */
export function hasLeftOffice(roster: Roster, roomState: RoomState): boolean {
  const coordinator = coordinatorOf(roomState);
  const term = roster.mesh.find(coordinator.peerId)?.status?.term;
  const hasYielded = term !== undefined && term !== roomState.term;
  return hasYielded || roster.time.awakeMs - roster.heardAtMs(coordinator) > DARK_MS / 2;
}

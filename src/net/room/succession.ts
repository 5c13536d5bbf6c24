// There is no election. When the coordinator falls silent, the first member in line declares a new reign.
// That is safe because nobody has to believe it: a peer follows only a charter that agrees with every tick
// it has confirmed, and otherwise the two are parts of a split room, which `yieldsTo` brings together.

import { type Charter, coordinatorOf, lists, type MemberRecord, successors } from './charter.ts';
import type { Roster } from './roster.ts';
import { LOST_MS } from './uptime.ts';

/** How long each member waits for the one before it in line, beyond a round trip. */
const STAGGER_MS = 500;
/** A member that does not hold the match lets all who do go first. */
const UNFIT_WAIT_MS = 3000;

export function shouldTakeOver(roster: Roster, charter: Charter, holdsMatch: boolean): boolean {
  const coordinator = coordinatorOf(charter);
  if (!roster.isLost(coordinator)) return false;
  const line = successors(charter);
  const ahead = line.slice(0, line.indexOf(roster.me as MemberRecord));
  const lost = [coordinator, ...ahead].filter((member) => roster.isLost(member));
  const sinceLastLossMs = Math.min(...lost.map((member) => roster.silentMs(member))) - LOST_MS;
  const place = ahead.filter((member) => !lost.includes(member)).length;
  return (
    sinceLastLossMs >= place * (STAGGER_MS + roster.worstRoundTripMs()) + (holdsMatch ? 0 : UNFIT_WAIT_MS)
  );
}

/** Whether a charter carries ours on, with us in it. A new reign must also agree with our confirmed ticks. */
export function continues(roster: Roster, ours: Charter, theirs: Charter): boolean {
  if (!lists(theirs, roster.me as MemberRecord)) return false;
  if (theirs.reign === ours.reign) return theirs.revision > ours.revision;
  const coordinator = coordinatorOf(ours);
  const isGone =
    !lists(theirs, coordinator) && roster.time.awakeMs - roster.heardAtMs(coordinator) > LOST_MS / 2;
  return isGone && !theirs.stale && theirs.epoch >= ours.epoch;
}

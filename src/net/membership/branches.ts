// A part of a room that has no quorum goes on alone, as a branch. When two branches meet, both apply one order, and
// the members of the lower ask to join the higher.

import { isNewer } from '../consensus/consensus.ts';
import type { Message } from '../wire/messages.ts';
import type { RoomState } from '../wire/records.ts';
import { isPresent } from './room-state.ts';

/** What a room state's place in the order depends on. It is all that a peer outside it is told. */
export type Standing = Omit<Message<'standing'>, 'type' | 'listsYou'>;

export function standingOf(roomState: RoomState): Standing {
  const { branch, forks, revisionTerm, revision, locked, match, members } = roomState;
  const people = members.filter(isPresent).length;
  return { branch, forks, revisionTerm, revision, locked, hasMatch: match !== null, people };
}

/** The branches that a history has been through, oldest first. */
export function lineageOf({ forks, branch }: Pick<Standing, 'forks' | 'branch'>): number[] {
  return [...forks.map(({ parent }) => parent), branch];
}

/** The last branch that both have been through. Rooms that were founded apart have none. */
export function commonBranch(one: Parameters<typeof lineageOf>[0], other: typeof one): number | undefined {
  return lineageOf(one).findLast((branch) => lineageOf(other).includes(branch));
}

/** The tick at which our history left the last branch that both have been through. */
export function partingTick(ours: Parameters<typeof lineageOf>[0], theirs: typeof ours): number {
  const common = commonBranch(ours, theirs);
  if (common === ours.branch) return Infinity;
  return ours.forks.find(({ parent }) => parent === common)?.tick ?? 0;
}

/** Whether we should give up our room state and join theirs. Never true both ways. */
export function yieldsTo(ours: Standing, theirs: Standing): boolean {
  if (ours.branch === theirs.branch) return isNewer(theirs, ours);
  const common = commonBranch(ours, theirs);
  const [ourRank, theirRank] = [ours, theirs].map((standing) => rank(standing, common));
  const at = ourRank.findIndex((value, index) => value !== theirRank[index]);
  return ourRank[at] < theirRank[at];
}

/** Whoever had confirmed more on the common branch prevails, so no tick that a quorum confirmed there is given up. */
function rank(standing: Standing, common: number | undefined): number[] {
  const { forks, locked, hasMatch, people, branch } = standing;
  if (common === undefined)
    return [locked, hasMatch, people, forks.at(-1)?.wasAwake ?? true, branch].map(Number);
  const at = forks.findIndex(({ parent }) => parent === common);
  if (at < 0) return [Infinity];
  const fork = forks[at];
  return [fork.matchCount, fork.tick, Number(fork.wasAwake), fork.people, lineageOf(standing)[at + 1]];
}

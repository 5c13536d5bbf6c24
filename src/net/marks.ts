// A mark says that a rare branch has run. A scripted scenario checks for its mark, so that it fails if a change
// in timing ever stops it from reaching the branch that it is meant to test.

export type Mark =
  | 'joinerAsksCaller'
  | 'sealedCommandsFetched'
  | 'sleeperSeesDefector'
  | 'followerHoldsBacklog'
  | 'successorWaitsForRoundTrip'
  | 'successorLacksCommands'
  | 'twinStandsDown'
  | 'silentTwinIgnored'
  | 'unsealedChecksumIgnored'
  | 'coordinatorBlamesItself'
  | 'coordinatorRelieved'
  | 'overdueFillEnds'
  | 'newcomerOvertaken'
  | 'followerGoesAlone'
  | 'strangerDoesNotHurry'
  | 'goBetweenDistrusted'
  | 'goBetweenTooNew'
  | 'successorLeavesLoyalists'
  | 'jumpStopsInWindow'
  | 'twinAfterTwoLosses'
  | 'crashNoticedLate'
  | 'earlierSpanEnded';

/** The marks that have been reached. Only tests read or clear it. */
export const reached = new Set<Mark>();

export function mark(name: Mark): void {
  reached.add(name);
}

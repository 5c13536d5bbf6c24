/** Whose word counts. Each set lists member entries, and its first breaks a tie. */
export interface Electorate {
  readonly voters: readonly number[];
  /** The set before, until a quorum of both has agreed to the change. Empty otherwise. */
  readonly previousVoters: readonly number[];
}

/**
 * Any two quorums share a voter, also across a change of voters. Changing them one at a time would not ensure that,
 * because of the tie-breaker: A alone is a quorum of A and B, and B and C are one of all three.
 */
export function isQuorum(
  { voters, previousVoters }: Electorate,
  agrees: (voter: number) => boolean,
): boolean {
  return isMajority(voters, agrees) && (previousVoters.length === 0 || isMajority(previousVoters, agrees));
}

/** More than half, or exactly half with the first. */
function isMajority(voters: readonly number[], agrees: (voter: number) => boolean): boolean {
  let weight = 0;
  for (let at = 0; at < voters.length; at++) if (agrees(voters[at])) weight += at === 0 ? 3 : 2;
  return weight > voters.length;
}

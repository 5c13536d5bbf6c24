// The least room that agreement can be checked in: one seat, and no network or game. A revision says of each tick
// whether it takes the seat's command ('c') or a fill ('f'), and a member has the commands of the first few ticks.

import { Consensus, isNewer } from '../../../src/net/consensus/consensus.ts';

export class Violation extends Error {}

export function firstOf(voters, ticks) {
  const leader = voters[0];
  return {
    revisionTerm: 1,
    revision: 0,
    leader,
    floor: 0,
    voters,
    previousVoters: [],
    inputs: 'c'.repeat(ticks),
  };
}

export class Member {
  commands = 0;

  constructor(id, first) {
    this.consensus = new Consensus(id, first);
    this.consensus.hold(0);
  }

  /** The first tick whose input it lacks. */
  get complete() {
    const { inputs } = this.consensus.current;
    const lacking = inputs.indexOf('c', this.commands);
    return lacking < 0 ? inputs.length : lacking;
  }

  get report() {
    const { term, vote, needsLeader, held, revisionTerm, revision } = this.consensus;
    return { term, vote, needsLeader, held, revisionTerm, revision };
  }

  /** As a room does, it at once holds all that it can below the floor. It may be slow to hold more. */
  adopt(revision) {
    this.consensus.adopt(revision);
    this.consensus.hold(Math.min(this.complete, revision.floor));
  }

  /** A leader may turn any tick that it has not said it holds from a command to a fill, or back. */
  publish(wanted, editedTick = -1) {
    const { consensus } = this;
    const inputs = [...consensus.current.inputs];
    if (editedTick >= consensus.held) inputs[editedTick] = inputs[editedTick] === 'c' ? 'f' : 'c';
    const revision = { ...consensus.revise(wanted), inputs: inputs.join('') };
    this.adopt(revision);
    return revision;
  }
}

/** No two revisions share a stamp, and none changes a tick that was confirmed under an earlier one. */
export function checkRevisions(revisions, confirmedUnder) {
  for (const one of revisions) {
    const confirmed = one.inputs.slice(0, confirmedUnder(one));
    for (const other of revisions) {
      if (other === one || isNewer(one, other)) continue;
      if (!isNewer(other, one)) throw new Violation(`term ${one.revisionTerm} has two leaders`);
      if (!other.inputs.startsWith(confirmed)) throw new Violation('a confirmed tick changed');
    }
  }
}

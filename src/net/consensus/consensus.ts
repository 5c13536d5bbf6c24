// Agreement on a room state and on the ticks under it, as a pure state machine. Reports from other members, newer
// revisions and ticks of a clock go in. This member's own report, and what it may decide, come out.
//
// It is Raft with no log. Commands never change, so a member need only say up to which tick it holds them. Reports
// are repeated until they arrive, so there are no requests or replies. docs/reference/protocol.md argues its safety.

import { LATE_MS, QUIET_MS } from '../durations.ts';
import { type Electorate, isQuorum } from './quorum.ts';

export const NOBODY = 0;
/** What a member holds while it lacks the match, or commands that it once had. It then counts for nothing. */
export const NOTHING = -1;

/** Orders the revisions of one room state. */
export interface Stamp {
  readonly revisionTerm: number;
  readonly revision: number;
}

/** What agreement needs of a room state. */
export interface Revision extends Stamp, Electorate {
  readonly leader: number;
  /** What the leader held when it made the revision. The revision changes no earlier tick. */
  readonly floor: number;
}

/** What a member says of itself. */
export interface Report extends Stamp {
  readonly term: number;
  /** The candidate or leader that it follows in that term. */
  readonly vote: number;
  /** It would follow another. This is Raft's pre-vote, given before anyone asks. */
  readonly needsLeader: boolean;
  /** Under its revision, it holds every command or fill of the ticks before this one. */
  readonly held: number;
}

/** The time, and the state of the links. */
export interface Conditions {
  readonly nowMs: number;
  readonly roundTripMs: number;
  readonly tickMs: number;
  /** This member should lead even if another does. */
  readonly wantsLead: boolean;
  readonly mayLead: boolean;
  isHeard(member: number): boolean;
  /** Heard, and soon enough to lead or be led. */
  isPrompt(member: number): boolean;
}

export const isNewer = (one: Stamp, other: Stamp): boolean =>
  (one.revisionTerm - other.revisionTerm || one.revision - other.revision) > 0;

export const isSameStamp = (one: Stamp, other: Stamp): boolean =>
  one.revision === other.revision && one.revisionTerm === other.revisionTerm;

/** The first revision of a room, or of a part that goes on alone. */
export function firstRevision(leader: number, floor: number): Revision {
  return { revisionTerm: 1, revision: 0, leader, floor, voters: [leader], previousVoters: [] };
}

export class Consensus implements Report {
  role: 'follower' | 'candidate' | 'leader' = 'follower';
  term = 0;
  vote = NOBODY;
  needsLeader = false;
  held = NOTHING;
  current: Revision;
  /** The newest from each member. */
  readonly reports = new Map<number, Report>();
  /** On the clock of `tick`. Infinity until its next call. */
  private termBeganAtMs = Infinity;
  private preVotedAtMs = Infinity;

  constructor(
    readonly id: number,
    first: Revision,
  ) {
    this.current = first;
    this.adopt(first);
  }

  get revisionTerm(): number {
    return this.current.revisionTerm;
  }

  get revision(): number {
    return this.current.revision;
  }

  /** Takes up a newer revision, from anyone. Call `hold` next. */
  adopt(revision: Revision): void {
    this.current = revision;
    this.held = NOTHING;
    if (revision.revisionTerm > this.term) this.becomeFollower(revision.revisionTerm);
    if (revision.revisionTerm < this.term) return;
    this.vote = revision.leader;
    this.role = revision.leader === this.id ? 'leader' : 'follower';
  }

  hold(tick: number): void {
    this.held = tick === NOTHING ? NOTHING : Math.max(this.held, tick);
  }

  hear(from: number, report: Report): void {
    this.reports.set(from, report);
    if (report.term > this.term) this.becomeFollower(report.term);
    if (report.term === this.term && report.vote === from && this.vote === NOBODY) this.vote = from;
  }

  tick(conditions: Conditions): void {
    this.termBeganAtMs = Math.min(this.termBeganAtMs, conditions.nowMs);
    this.needsLeader = !this.isLed(conditions);
    if (this.shouldStand(conditions)) this.becomeCandidate();
  }

  /** A vote counts once the candidate holds all that the voter does. The winner must then `revise`. */
  get hasWon(): boolean {
    return (
      this.role === 'candidate' &&
      this.isQuorumInStep(this.term, ({ vote, held }) => vote === this.id && held <= this.held)
    );
  }

  /** The ticks before this one can never change: the leader and a quorum hold them. */
  get confirmable(): number {
    const { leader, revisionTerm, voters, previousVoters } = this.current;
    const heldBy = (member: number) => this.reportInStep(member, revisionTerm)?.held ?? NOTHING;
    const limit = heldBy(leader);
    let best = 0;
    for (const set of [voters, previousVoters]) {
      for (const voter of set) {
        const tick = Math.min(limit, heldBy(voter));
        if (tick > best && this.isQuorum((other) => heldBy(other) >= tick)) best = tick;
      }
    }
    return best;
  }

  /** Whether `revise` would bring the voters nearer to these. */
  canChangeVoters(wanted: readonly number[]): boolean {
    const { voters, previousVoters, floor } = this.current;
    const isDone = previousVoters.length === 0 && isSameList(voters, wanted);
    return !isDone && this.role === 'leader' && this.isQuorumInStep(this.term, ({ held }) => held >= floor);
  }

  /** The next revision, for a leader or a winner to adopt. Its edits must spare every tick before `held`. */
  revise(wanted: readonly number[] = this.current.voters): Revision {
    const { revision, voters, previousVoters } = this.current;
    const electorate = this.canChangeVoters(wanted)
      ? { voters: wanted, previousVoters: isSameList(voters, wanted) ? [] : voters }
      : { voters, previousVoters };
    return {
      revisionTerm: this.term,
      revision: revision + 1,
      leader: this.id,
      floor: this.held,
      ...electorate,
    };
  }

  isQuorum(agrees: (voter: number) => boolean): boolean {
    return isQuorum(this.current, agrees);
  }

  becomeCandidate(): void {
    this.becomeFollower(this.term + 1);
    this.role = 'candidate';
    this.vote = this.id;
    this.needsLeader = false;
  }

  private becomeFollower(term: number): void {
    this.role = 'follower';
    this.term = term;
    this.vote = NOBODY;
    this.termBeganAtMs = this.preVotedAtMs = Infinity;
  }

  /** A leader that hears no quorum says so, and a follower repeats what the one that it follows says. */
  private isLed({ nowMs, roundTripMs, tickMs, mayLead, isPrompt }: Conditions): boolean {
    if (this.role === 'candidate') return nowMs - this.termBeganAtMs < QUIET_MS + 2 * roundTripMs;
    if (this.role === 'leader') return mayLead && this.isQuorum((voter) => this.isInTerm(voter, isPrompt));
    const theirs = this.reports.get(this.vote);
    if (!theirs || theirs.needsLeader || !this.isInTerm(this.vote, isPrompt)) return false;
    return !isSameStamp(theirs, this) || (this.held - theirs.held) * tickMs < LATE_MS + roundTripMs;
  }

  /** Only once a quorum would follow, so a deaf member disturbs nobody. Voters take turns, so votes seldom split. */
  private shouldStand({ nowMs, roundTripMs, wantsLead, mayLead, isHeard, isPrompt }: Conditions): boolean {
    const { voters } = this.current;
    if (!mayLead || this.held === NOTHING || !voters.includes(this.id)) return false;
    const hasPromptQuorum = () => this.isQuorum((voter) => this.isInTerm(voter, isPrompt));
    if (wantsLead && this.role === 'follower' && nowMs - this.termBeganAtMs > LATE_MS && hasPromptQuorum())
      return true;

    const wouldFollow = (voter: number) =>
      this.isInTerm(voter, isHeard) && this.reportOf(voter)?.needsLeader === true;
    const hasPreVote = this.needsLeader && this.isQuorum(wouldFollow);
    this.preVotedAtMs = hasPreVote ? Math.min(this.preVotedAtMs, nowMs) : Infinity;
    if (!hasPreVote) return false;
    const ahead = voters
      .slice(0, voters.indexOf(this.id))
      .filter((voter) => wouldFollow(voter) && isPrompt(voter));
    const waitMs =
      ahead.length * (roundTripMs + QUIET_MS / 5) + (hasPromptQuorum() ? 0 : LATE_MS + roundTripMs);
    return nowMs - this.preVotedAtMs >= waitMs;
  }

  private isInTerm(member: number, isLinked: (member: number) => boolean): boolean {
    return member === this.id || (this.reports.get(member)?.term === this.term && isLinked(member));
  }

  private isQuorumInStep(term: number, agrees: (report: Report) => boolean): boolean {
    return this.isQuorum((voter) => {
      const report = this.reportInStep(voter, term);
      return report !== undefined && agrees(report);
    });
  }

  /** A report that was made in `term` and under our revision, by a member who holds the match. */
  private reportInStep(member: number, term: number): Report | undefined {
    const report = this.reportOf(member);
    return report?.term === term && report.held !== NOTHING && isSameStamp(report, this) ? report : undefined;
  }

  private reportOf(member: number): Report | undefined {
    return member === this.id ? this : this.reports.get(member);
  }
}

function isSameList(one: readonly number[], other: readonly number[]): boolean {
  return one.length === other.length && one.every((item, at) => item === other[at]);
}

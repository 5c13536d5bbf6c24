// Visits every state within some bounds. Whatever was ever sent may arrive at any time, any number of times or never,
// and any voter may stand at any time, so this covers every loss, delay, partition, crash and timer.

import { createHash } from 'node:crypto';
import { Consensus, isNewer, NOBODY } from '../../../src/net/consensus/consensus.ts';
import { checkRevisions, firstOf, Member } from './model.ts';

const stampOf = ({ revisionTerm, revision }) => `${revisionTerm}.${revision}`;
const copyOf = (object, changes) =>
  Object.assign(Object.create(Object.getPrototypeOf(object)), object, changes);

/** `electorates` are the sets of voters that a leader may want, and the room begins with the first. */
export function explore({ members: count, electorates, ticks, terms, revisions }) {
  const first = firstOf(electorates[0], ticks);
  const members = Array.from({ length: count }, (_, index) => new Member(index + 1, first));
  const start = members.reduce(withMember, { members, revisions: [first], sent: new Map() });
  const seen = new Set([keyOf(start)]);
  for (const stack = [start]; stack.length > 0; ) {
    const state = stack.pop();
    checkRevisions(state.revisions, (revision) => confirmedUnder(state, revision));
    for (const next of successors(state, { electorates, ticks, terms, revisions })) {
      const key = keyOf(next);
      if (!seen.has(key)) stack.push(next);
      seen.add(key);
    }
  }
  return seen.size;
}

function* successors(state, bounds) {
  const mayPublish = state.revisions.length < bounds.revisions;
  for (const member of state.members) {
    const { id, role, term, held, current } = member.consensus;
    const after = (act) => {
      const next = copyOf(member, { consensus: copyOf(member.consensus, { reports: new Map() }) });
      const published = act(next, next.consensus);
      return withMember(published ? { ...state, revisions: [...state.revisions, published] } : state, next);
    };
    const informed = (act) =>
      after((next, consensus) => {
        hearAll(consensus, state, term, current);
        return act(next, consensus);
      });
    if (held < bounds.ticks)
      yield after((next, consensus) => {
        if (next.complete === held) next.commands = held + 1;
        consensus.hold(held + 1);
      });
    if (mayPublish && term < bounds.terms && current.voters.includes(id))
      yield after((_, consensus) => consensus.becomeCandidate());
    for (const revision of state.revisions)
      if (isNewer(revision, current)) yield after((next) => next.adopt(revision));
    // Any other report could only raise its term or waste its vote, which takes choices away and adds none.
    for (const { consensus: other, report } of state.members)
      if (other.role === 'candidate' && other.id !== id && other.term >= term && mayPublish)
        yield after((_, consensus) => consensus.hear(other.id, report));
    for (let tick = -1; mayPublish && role === 'candidate' && tick < bounds.ticks; tick++)
      yield informed((next, consensus) => consensus.hasWon && next.publish(undefined, tick));
    if (!mayPublish || role !== 'leader') continue;
    for (let tick = held; tick < bounds.ticks; tick++) yield after((next) => next.publish(undefined, tick));
    for (const wanted of bounds.electorates.filter((voters) => voters.includes(id)))
      yield informed((next, consensus) => consensus.canChangeVoters(wanted) && next.publish(wanted));
  }
}

/**
 * Puts a member in its place, and sends its report. Of the reports of one term and revision only the most permissive
 * is kept: the vote that holds least, or the acknowledgement that holds most.
 */
function withMember(state, member) {
  const { id } = member.consensus;
  const { report } = member;
  const key = `${id} ${report.term} ${stampOf(report)}`;
  const isNews = report.vote !== NOBODY && (report.term === report.revisionTerm || !state.sent.has(key));
  const members = state.members.with(id - 1, member);
  const sent = isNews ? new Map(state.sent).set(key, { from: id, report }) : state.sent;
  return {
    ...state,
    members,
    sent: new Map([...sent].filter(([, each]) => stillCounts(each.report, members))),
  };
}

/** A report that confirms no tick is of use only to the candidate or leader that it names, while that has not moved on. */
function stillCounts(report, members) {
  const { consensus } = members[report.vote - 1];
  if (report.term === report.revisionTerm && report.held > 0) return true;
  return consensus.role !== 'follower' && consensus.term === report.term && !isNewer(consensus, report);
}

function hearAll(consensus, state, term, revision) {
  for (const {
    consensus: { id },
  } of state.members) {
    const known = state.sent.get(`${id} ${term} ${stampOf(revision)}`);
    if (known && id !== consensus.id) consensus.hear(id, known.report);
  }
}

/** The most that anyone, with any of the reports that have been sent, could confirm under a revision. */
function confirmedUnder(state, revision) {
  const observer = new Consensus(-1, revision);
  hearAll(observer, state, revision.revisionTerm, revision);
  return observer.confirmable;
}

function keyOf({ members, revisions, sent }) {
  const parts = [
    ...members.map(({ commands, consensus: { role, term, vote, held, current } }) =>
      [commands, role[0], term, vote, held, stampOf(current)].join(''),
    ),
    ...revisions.map((each) => Object.values(each).join('/')).sort(),
    ...[...sent].map(([key, { report }]) => key + report.vote + report.held).sort(),
  ];
  return createHash('sha1').update(parts.join()).digest('latin1');
}

// Plays one random schedule for 2 to 9 members: messages come late, twice or never, links and timers misfire, and the
// voters change. Then the links are mended, but for one to the leader, and the room must settle under one leader.

import { Random } from '../../../src/lab/random.ts';
import { isNewer } from '../../../src/net/consensus/consensus.ts';
import { checkRevisions, firstOf, Member, Violation } from './model.ts';

const TICKS = 4;
const STEPS_PER_MEMBER = 25;
const ROUND_MS = 150;
const MAX_ROUNDS = 60;
const CALM_ROUNDS = 4;

export function playSchedule(seed) {
  const room = new ModelRoom(new Random(seed));
  for (let step = 0; step < STEPS_PER_MEMBER * room.members.length; step++) room.misbehave();
  room.settle();
  checkRevisions(room.revisions, (revision) => room.confirmed.get(revision) ?? 0);
  return { terms: room.members[0].consensus.term, revisions: room.revisions.length };
}

class ModelRoom {
  nowMs = 0;
  sent = [];
  /** The most that anyone has confirmed under each revision. */
  confirmed = new Map();

  constructor(random) {
    this.random = random;
    this.ids = Array.from({ length: random.integer(2, 9) }, (_, index) => index + 1);
    this.revisions = [firstOf(this.ids, TICKS)];
    this.members = this.ids.map((id) => new Member(id, this.revisions[0]));
    this.side = 0;
  }

  misbehave() {
    const { random } = this;
    const member = random.pick(this.members);
    const { consensus } = member;
    const draw = random.integer(0, 99);
    const isLinked = (other) => ((this.side >> consensus.id) & 1) === ((this.side >> other) & 1);
    if (draw < 4) this.side = random.integer(0, 1023);
    else if (draw < 14) member.commands = Math.min(TICKS, member.commands + 1);
    else if (draw < 26) consensus.hold(member.complete);
    else if (draw < 30 && consensus.current.voters.includes(consensus.id)) consensus.becomeCandidate();
    else if (draw < 36) this.tick(member, isLinked);
    else if (draw < 48 && this.sent.length > 0) this.deliver(member, random.pick(this.sent));
    else
      for (const other of this.members)
        if (isLinked(other.consensus.id)) this.deliver(member, this.send(other));

    const wanted = () => this.ids.filter((id) => id === consensus.id || random.chance(60));
    if (consensus.role === 'leader' && random.chance(35))
      this.revisions.push(
        member.publish(random.chance(50) ? wanted() : undefined, random.integer(0, TICKS - 1)),
      );
    this.decide(member);
    this.sent.push(this.send(member));
  }

  settle() {
    let rounds = 0;
    const isSettled = ({ consensus }) =>
      consensus.confirmable === TICKS && !consensus.needsLeader && consensus.term === consensus.revisionTerm;
    while (!this.members.every(isSettled)) {
      if (++rounds > MAX_ROUNDS) throw new Violation('a whole room elects no leader, or confirms nothing');
      this.round(() => true);
    }
    const { term, current } = this.members[0].consensus;
    const others = current.voters.filter((id) => id !== current.leader);
    if (others.length < 2 || current.previousVoters.length > 0) return;
    const isCut = (id) => id === current.leader || id === others.at(-1);
    for (let round = 0; round < CALM_ROUNDS; round++) this.round((a, b) => !(isCut(a) && isCut(b)));
    if (this.members.some(({ consensus }) => consensus.term !== term))
      throw new Violation('a member who could not hear the leader deposed it');
  }

  round(isLinked) {
    const messages = this.members.map((member) => this.send(member));
    for (const member of this.members) {
      const { id } = member.consensus;
      member.commands = TICKS;
      for (const message of messages) if (isLinked(id, message.from)) this.deliver(member, message);
      member.consensus.hold(member.complete);
      this.tick(member, (other) => isLinked(id, other), 0);
      this.decide(member);
    }
    this.nowMs += ROUND_MS / 2;
  }

  tick({ consensus }, isHeard, passedMs = this.random.between(0, 1000)) {
    this.nowMs += passedMs;
    const { nowMs } = this;
    consensus.tick({
      nowMs,
      roundTripMs: ROUND_MS,
      tickMs: 16,
      wantsLead: false,
      mayLead: true,
      isHeard,
      isPrompt: isHeard,
    });
  }

  decide(member) {
    const { consensus } = member;
    if (consensus.hasWon) this.revisions.push(member.publish());
    const tick = Math.min(consensus.confirmable, member.complete);
    if (tick > (this.confirmed.get(consensus.current) ?? 0)) this.confirmed.set(consensus.current, tick);
  }

  send({ consensus, report }) {
    return { from: consensus.id, report, revision: consensus.current };
  }

  deliver(member, { from, report, revision }) {
    if (from === member.consensus.id) return;
    if (isNewer(revision, member.consensus)) member.adopt(revision);
    member.consensus.hear(from, report);
  }
}

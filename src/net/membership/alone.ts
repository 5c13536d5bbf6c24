// When a peer gives up waiting for a quorum, and the branch that it then begins or follows.

import { firstRevision } from '../consensus/consensus.ts';
import { AWAY_MS, DARK_MS, GIVE_UP_MS, LATE_MS, QUIET_MS, WINDOW_MS } from '../durations.ts';
import type { Peer } from '../link/peer.ts';
import { MAX_FORKS } from '../wire/messages.ts';
import { Flag } from '../wire/packet.ts';
import type { MemberRecord, RoomState } from '../wire/records.ts';
import type { Decision, MatchSummary } from './decision.ts';
import { randomId } from './identity.ts';
import { markAway } from './leader.ts';
import { copyMatch, copyRoomState, isPresent, placeInLine } from './room-state.ts';
import type { Roster } from './roster.ts';

/** The last resort, whatever the cause. A little later the window would be full. */
const STUCK_MS = WINDOW_MS - 2 * QUIET_MS;

export class Alone {
  /** On the awake clock. */
  private cutOffAtMs = Infinity;
  private ledAtMs = Infinity;

  constructor(
    private readonly roster: Roster,
    private readonly random: () => number,
  ) {}

  update(roomState: RoomState, match: MatchSummary | null): Decision | null {
    const { roster } = this;
    const { consensus, time, mesh } = roster;
    // The others have gone on alone by now. What we confirmed by ourselves from here would outrank all that they did.
    const overslept = time.takePauseMs() > (roomState.match?.started ? AWAY_MS : GIVE_UP_MS);
    if (overslept && roomState.voters.length > 1 && consensus.isQuorum((voter) => voter === consensus.id))
      return this.branch(roomState, match, () => false, false);

    const hasLeader = (peer: Peer) => roster.isReached(peer) && !peer.status?.needsLeader;
    const isLed = !consensus.needsLeader || mesh.peers.some(hasLeader);
    this.ledAtMs = isLed ? time.awakeMs : Math.min(this.ledAtMs, time.awakeMs);
    if (Math.max(match?.unconfirmedMs ?? 0, time.awakeMs - this.ledAtMs) > STUCK_MS + this.graceMs(match))
      return this.branch(roomState, match, () => true, true);

    const isCutOff = consensus.needsLeader && !roster.hasQuorum(AWAY_MS);
    this.cutOffAtMs = isCutOff ? Math.min(this.cutOffAtMs, time.awakeMs) : Infinity;
    if (!isCutOff || time.awakeMs - this.cutOffAtMs < this.waitMs(match)) return null;
    return this.branch(roomState, match, (member) => roster.isLost(member, DARK_MS), true);
  }

  /** Whether to take up a branch that another has begun: we too lack a quorum, and it keeps all that we confirmed. */
  mayFollow(ours: RoomState, theirs: RoomState, match: MatchSummary | null): boolean {
    const fork = theirs.forks.at(-1);
    if (fork?.parent !== ours.branch || this.roster.hasQuorum(DARK_MS)) return false;
    return (fork.matchCount - ours.matchCount || fork.tick - (match?.confirmedTick ?? 0)) >= 0;
  }

  /** With no ticks running there is no window, and time to find that members who seemed busy have gone. */
  private graceMs(match: MatchSummary | null): number {
    return match?.unconfirmedMs ? 0 : AWAY_MS;
  }

  /** Whoever has confirmed most goes first, so that the rest can follow with no snapshot. */
  private waitMs(match: MatchSummary | null): number {
    const { roster } = this;
    const ourTick = match?.home?.match?.started ? match.confirmedTick : -1;
    const isAhead = (peer: Peer) => {
      // Its branch has begun, and the room state is on its way.
      if (!roster.isWithUs(peer)) return Boolean(peer.status?.branch);
      const tick = peer.has(Flag.InMatch) ? (peer.timing?.confirmed ?? 0) : -1;
      const places = placeInLine(roster.me as MemberRecord) - placeInLine(peer.member as MemberRecord);
      return (tick - ourTick || places) > 0;
    };
    const ahead = roster.mesh.peers.filter((peer) => peer.isPresent && peer.isWorking && isAhead(peer));
    return Math.min(ahead.length, 2) * (LATE_MS / 2 + roster.worstRoundTripMs());
  }

  private branch(
    roomState: RoomState,
    match: MatchSummary | null,
    isLeftBehind: (member: MemberRecord) => boolean,
    wasAwake: boolean,
  ): Decision {
    const { roster } = this;
    const draft = copyRoomState(roomState);
    markAway(draft, roster, (member) => member !== roster.me && isLeftBehind(member));
    const home = roomState.match?.started ? match?.home : roomState;
    const tick = match?.confirmedTick ?? 0;
    Object.assign(draft, firstRevision(roster.consensus.id, tick), { branch: randomId(this.random) });
    this.cutOffAtMs = this.ledAtMs = Infinity;
    // A latecomer who never got the match begins a new room, which yields to any that has it.
    if (!home) return { type: 'goAlone', draft: Object.assign(draft, { match: null, forks: [] }) };
    const { branch: parent, matchCount } = home;
    const people = draft.members.filter(isPresent).length;
    const fork = { parent, matchCount, tick, wasAwake, people, clockMs: roster.clockMs };
    // A follower may lack ticks that its branch began with, and must not outrank those who have them.
    const earlier = home.forks.map((each) =>
      home.match && each.matchCount === matchCount && each.tick > tick ? { ...each, tick } : each,
    );
    draft.forks = [...earlier, fork].slice(-MAX_FORKS);
    draft.matchCount = matchCount;
    draft.match = home.match && copyMatch(home.match);
    return { type: 'goAlone', draft };
  }
}

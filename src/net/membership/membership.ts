import { isNewer } from '../consensus/consensus.ts';
import { DARK_MS, UPKEEP_MS } from '../durations.ts';
import { TICK_MS } from '../game.ts';
import type { Peer } from '../link/peer.ts';
import { Throttle } from '../rate-limit.ts';
import type { Message, Request } from '../wire/messages.ts';
import type { RoomState } from '../wire/records.ts';
import { admit, Contact, isAdmitted } from './admission.ts';
import { Alone } from './alone.ts';
import { type Standing, standingOf, yieldsTo } from './branches.ts';
import type { Decision, MatchSummary } from './decision.ts';
import { type Identity, randomId, unusedId } from './identity.ts';
import { Introductions } from './introductions.ts';
import { Joiner } from './joiner.ts';
import { sweep, wantedVoters } from './leader.ts';
import { OwnPlayers } from './own-players.ts';
import { Requests } from './requests.ts';
import { copyRoomState, isPresent, lists, withConfigOf } from './room-state.ts';
import type { Roster } from './roster.ts';
import type { SeatingPolicy } from './seating.ts';
import { serve } from './serve.ts';

/** What is meant for the leader. */
type ForLeader = Message<'forward'>['message'];

/** Decides which room state this peer holds: another's, the next revision of its own, or a new branch. */
export class Membership {
  readonly joiner: Joiner;
  readonly contact: Contact;
  readonly introductions: Introductions;
  readonly requests: Requests;
  readonly ownPlayers: OwnPlayers;
  private readonly alone: Alone;
  private readonly upkeep = new Throttle();
  /** The term in which the host asked for this peer's removal, which another leader has to write. */
  private resignedInTerm = 0;

  constructor(
    private readonly roster: Roster,
    identity: Identity,
    private readonly random: () => number,
    private readonly policy: SeatingPolicy,
  ) {
    this.joiner = new Joiner(roster, identity, random);
    this.contact = new Contact(roster, identity.version, random);
    this.introductions = new Introductions(roster);
    this.requests = new Requests(roster);
    this.ownPlayers = new OwnPlayers(roster, identity);
    this.alone = new Alone(roster, random);
  }

  hold(roomState: RoomState): void {
    if (roomState.branch !== this.roster.roomState?.branch) this.resignedInTerm = 0;
    this.roster.set(roomState);
    this.joiner.holdCode(this.roster.isCoordinator);
  }

  update(match: MatchSummary | null): Decision | null {
    const { roster } = this;
    const { roomState, consensus } = roster;
    if (!roomState) return null;
    this.introductions.update();
    this.tickConsensus(roomState, match);
    if (consensus.hasWon) return publish(sweep(roomState, roster) ?? copyRoomState(roomState));
    return this.alone.update(roomState, match) ?? this.askForPlayers() ?? this.serveOwnRequests();
  }

  /** The leader's chores. They come last, since any other revision changes the voters too. */
  tidy(match: MatchSummary | null): Decision | null {
    const { roster } = this;
    const { roomState, consensus } = roster;
    if (!roomState || !roster.isLeader || !this.upkeep.allows(roster.time.nowMs, UPKEEP_MS / 2)) return null;
    const hasVotersToChange = consensus.canChangeVoters(wantedVoters(roomState, roster, match));
    return publish(sweep(roomState, roster) ?? (hasVotersToChange ? copyRoomState(roomState) : null));
  }

  ask(request: Request): Decision | null {
    if (!this.roster.roomState) return null;
    // A start or a choice of seat may count on the players.
    const players = this.ownPlayers.request;
    if (players) this.requests.add(players);
    this.requests.add(request);
    return this.serveOwnRequests();
  }

  /** Asks for what this page wants of its players, unless it has asked a moment ago. */
  askForPlayers(): Decision | null {
    const { ownPlayers, requests } = this;
    const { request } = ownPlayers;
    if (!request || requests.unserved.some((each) => each.request.type === 'players') || !ownPlayers.isDue())
      return null;
    requests.add(request);
    return this.serveOwnRequests();
  }

  /** Makes a draft the revision after the one that we hold. */
  finish(draft: RoomState, isNewBranch: boolean, match: MatchSummary | null): RoomState {
    const { roster } = this;
    const previous = roster.roomState as RoomState;
    const isNewMatch = draft.match?.id !== previous.match?.id;
    if (!isNewBranch) Object.assign(draft, roster.consensus.revise(wantedVoters(draft, roster, match)));
    if (isNewMatch) Object.assign(draft, { floor: 0 });
    if (isNewMatch || draft.settings !== previous.settings) draft.configId = randomId(this.random);
    draft.clockMs = roster.clockMs;
    return draft;
  }

  receive(peer: Peer, message: Message<MembershipMessage>, match: MatchSummary | null): Decision | null {
    const { roomState } = this.roster;
    switch (message.type) {
      case 'roomState':
        return this.consider(peer, message.roomState, match);
      case 'standing':
        // It may have been sent just before we joined that branch.
        if (!message.listsYou || message.branch !== roomState?.branch) this.compare(peer, message);
        return null;
      case 'challenge':
        this.joiner.challenged(peer, message);
        return null;
      case 'refusal':
        return this.joiner.refused(peer, message);
      case 'knock':
      case 'join': {
        const arrival = roomState && this.contact.answer(roomState, peer, message);
        return arrival && this.carry(this.roster.mesh.transport.id, arrival, true);
      }
      case 'introduce':
        this.introductions.introduced(peer, message);
        return null;
      default: {
        const isForwarded = message.type === 'forward';
        const author = isForwarded ? message.peerId : peer.link.peerId;
        if (peer.isPresent)
          return this.carry(author, isForwarded ? message.message : message, author === peer.link.peerId);
        if (message.type !== 'goodbye') this.roster.mesh.dropped.unauthorised++;
        return null;
      }
    }
  }

  /** The peer ids to keep links to. Only the leader goes looking for those who are away. */
  wantedPeers(): string[] {
    const { roomState, me, isLeader } = this.roster;
    const wanted = (roomState?.members ?? [])
      .filter((member) => member !== me && (isPresent(member) || (isLeader && member.presence === 'away')))
      .map((member) => member.peerId);
    return this.joiner.contact ? [...wanted, this.joiner.contact.link.peerId] : wanted;
  }

  /** While ticks run, a leader must be prompt. Otherwise it may be busy loading, and the host takes the lead back. */
  private tickConsensus(roomState: RoomState, match: MatchSummary | null): void {
    const { roster } = this;
    const isRunning = roomState.match?.started === true;
    const isHeard = (entry: number) => roster.reach(entry) !== undefined;
    roster.consensus.tick({
      nowMs: roster.time.awakeMs,
      roundTripMs: roster.worstRoundTripMs(),
      tickMs: match?.tickMs ?? TICK_MS,
      wantsLead: roster.isCoordinator && !isRunning && roster.isAttested(() => true),
      mayLead: this.resignedInTerm !== roomState.revisionTerm,
      isHeard,
      isPrompt: isRunning
        ? (entry) => roster.reach(entry)?.isPrompt === true
        : (entry) => roster.isAlive(entry),
    });
  }

  private serveOwnRequests(): Decision | null {
    const requests = this.requests.update();
    return requests && this.carry(this.roster.mesh.transport.id, requests, true);
  }

  /** The leader deals with what is meant for it. Anyone else passes it on, if it comes straight from its author. */
  private carry(peerId: string, request: ForLeader, isFirstHand: boolean): Decision | null {
    const { roster } = this;
    const roomState = roster.roomState as RoomState;
    const author = roomState.members.find((member) => member.peerId === peerId && isPresent(member));
    if (!author) return null;
    if (request.type === 'goodbye' && author !== roster.me) roster.hungUp(author, true);
    if (!roster.isLeader) {
      const next = author === roster.me ? roster.towardLeader() : isFirstHand && roster.reachLeader();
      if (next) next.sendAttempt({ type: 'forward', peerId, message: request });
      return null;
    }
    if (request.type === 'goodbye') return publish(sweep(roomState, roster));
    return publish(
      request.type === 'admit' ? this.admit(roomState, request) : this.serve(roomState, author.id, request),
    );
  }

  /** A leader that has no quorum, or is itself asking to join another branch, has no room to offer. */
  private admit(roomState: RoomState, arrival: Message<'admit'>): RoomState | null {
    const { roster } = this;
    const isOurs = arrival.id === roster.me?.id || arrival.peerId === roster.me?.peerId;
    if (isOurs || this.joiner.contact || !roster.hasQuorum(DARK_MS) || isAdmitted(roomState, arrival))
      return null;
    const draft = copyRoomState(roomState);
    const used = [...draft.members.map(({ entry }) => entry), ...draft.voters, ...draft.previousVoters];
    return admit(draft, arrival, unusedId(this.random, used), this.policy) ? null : draft;
  }

  private serve(
    roomState: RoomState,
    authorId: string,
    { after, list }: Message<'requests'>,
  ): RoomState | null {
    const draft = copyRoomState(roomState);
    const author = draft.members.find(({ id }) => id === authorId);
    // It counted on a revision that has been lost, and will ask again from further back.
    if (!author || author.served < after) return null;
    const fresh = list.filter(({ serial }) => serial > author.served);
    for (const { serial, request } of fresh) {
      serve(draft, author, request, this.policy);
      author.served = serial;
    }
    if (lists(draft, this.roster.consensus.id)) return fresh.length > 0 ? draft : null;
    this.resignedInTerm = roomState.revisionTerm;
    return null;
  }

  /** Another peer's room state may answer our request to join, come after ours, or be another branch's. */
  private consider(peer: Peer, offered: RoomState, match: MatchSummary | null): Decision | null {
    const { roster, joiner } = this;
    const ours = roster.roomState;
    const theirs = offered.configId === ours?.configId ? withConfigOf(offered, ours) : offered;
    if (theirs.settings.length === 0) return null;
    if (joiner.isAnsweredBy(theirs, peer) && (!ours || yieldsTo(standingOf(ours), standingOf(theirs)))) {
      joiner.entered();
      this.requests.forgetServed();
      return { type: 'adopt', roomState: theirs, wasAdmitted: true };
    }
    if (!ours) return null;
    // Only members know our entry, so a room state that lists it comes from one.
    const isOurs =
      peer.member?.presence !== 'removed' && lists(theirs, roster.consensus.id, roster.me?.peerId);
    if (isOurs && theirs.branch === ours.branch) {
      if (!isNewer(theirs, ours)) return null;
      const isSameLeader = theirs.revisionTerm === ours.revisionTerm;
      if (isSameLeader ? roster.speaksForLeader(peer) : theirs.leader !== roster.consensus.id)
        return { type: 'adopt', roomState: theirs, wasAdmitted: false };
      roster.mesh.dropped.unauthorised++;
    } else if (isOurs && this.alone.mayFollow(ours, theirs, match))
      return { type: 'adopt', roomState: theirs, wasAdmitted: false };
    else this.compare(peer, standingOf(theirs));
    return null;
  }

  /** Anyone may enter a room that is not locked, so there a stranger's word is as good as a member's. */
  private compare(peer: Peer, theirs: Standing): void {
    const ours = this.roster.roomState;
    if (!ours) return;
    const isTrusted = peer.member ? peer.member.presence !== 'removed' : peer.holdsCode || !ours.locked;
    if (!isTrusted) this.roster.mesh.dropped.unauthorised++;
    if (!isTrusted || peer.status?.branch !== theirs.branch || !yieldsTo(standingOf(ours), theirs)) return;
    this.joiner.yieldTo(peer);
  }
}

export type MembershipMessage =
  | 'roomState'
  | 'standing'
  | 'challenge'
  | 'refusal'
  | 'knock'
  | 'join'
  | 'introduce'
  | 'forward'
  | 'requests'
  | 'goodbye';

const publish = (draft: RoomState | null): Decision | null => draft && { type: 'publish', draft };
